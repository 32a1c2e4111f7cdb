//! An MQTT broker for development. It listens on loopback, and does only what tickquad's games ask
//! of one: WebSocket, no wildcards, and each message at most once.

use bytes::BytesMut;
use mqttbytes::QoS;
use mqttbytes::v4::{self, ConnAck, ConnectReturnCode, Packet, SubAck, SubscribeReasonCode};
use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};
use tungstenite::handshake::server::{ErrorResponse, Request, Response};
use tungstenite::http::{HeaderValue, StatusCode, Uri};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

const MAX_PACKET: usize = 16 << 10;
/// The most messages that wait for one client. It loses any more.
const MAX_QUEUE: usize = 4096;

type Clients = Arc<Mutex<BTreeMap<SocketAddr, Client>>>;

struct Client {
    stream: TcpStream,
    topics: BTreeSet<String>,
    /// Packets for it, each with the time at which to send it.
    outbox: SyncSender<(Instant, BytesMut)>,
}

/// A running broker, which stops when it is dropped.
pub struct Broker {
    url: String,
    clients: Clients,
    /// The listening thread ends at the first connection after this is gone.
    _running: Arc<()>,
}

impl Broker {
    /// Listens on any free port. Each message is passed on after `delay`.
    pub fn start(delay: Duration) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let url = format!("ws://{}", listener.local_addr()?);
        let (clients, running) = (Clients::default(), Arc::new(()));
        let (shared, alive) = (clients.clone(), Arc::downgrade(&running));
        thread::spawn(move || {
            while let Ok((stream, address)) = listener.accept()
                && alive.strong_count() > 0
            {
                let clients = shared.clone();
                thread::spawn(move || {
                    serve(stream, address, &clients, delay);
                    clients.lock().unwrap().remove(&address);
                });
            }
        });
        Ok(Self {
            url,
            clients,
            _running: running,
        })
    }

    /// The address to give to games.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Drops every client, as a restart would.
    pub fn hang_up(&self) {
        for client in self.clients.lock().unwrap().values() {
            let _ = client.stream.shutdown(Shutdown::Both);
        }
    }
}

impl Drop for Broker {
    fn drop(&mut self) {
        self.hang_up();
    }
}

/// Reads one client's packets, until it leaves or sends something wrong.
fn serve(stream: TcpStream, address: SocketAddr, clients: &Clients, delay: Duration) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let limits = WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .max_frame_size(Some(MAX_PACKET))
        .max_message_size(Some(MAX_PACKET));
    let mut reader = tungstenite::accept_hdr_with_config(&stream, admit, Some(limits)).ok()?;
    let mut writer = WebSocket::from_raw_socket(stream.try_clone().ok()?, Role::Server, None);
    let (outbox, queue) = mpsc::sync_channel::<(Instant, BytesMut)>(MAX_QUEUE);
    thread::spawn(move || {
        queue.iter().all(|(due, bytes)| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            writer.send(Message::binary(bytes)).is_ok()
        })
    });
    let client = Client {
        stream: stream.try_clone().ok()?,
        topics: BTreeSet::new(),
        outbox,
    };
    clients.lock().unwrap().insert(address, client);

    let mut unread = BytesMut::new();
    loop {
        match v4::read(&mut unread, MAX_PACKET) {
            Err(mqttbytes::Error::InsufficientBytes(_)) => match reader.read().ok()? {
                Message::Binary(bytes) => unread.extend_from_slice(&bytes),
                _ => continue,
            },
            packet => obey(packet.ok()?, address, clients, delay)?,
        }
    }
}

fn obey(packet: Packet, from: SocketAddr, clients: &Clients, delay: Duration) -> Option<()> {
    let mut clients = clients.lock().unwrap();
    let (client, mut bytes) = (clients.get_mut(&from)?, BytesMut::new());
    let written = match packet {
        Packet::Publish(publish) => {
            publish.write(&mut bytes).ok()?;
            for client in clients.values() {
                if client.topics.contains(&publish.topic) {
                    let _ = (client.outbox).try_send((Instant::now() + delay, bytes.clone()));
                }
            }
            return Some(());
        }
        Packet::Connect(_) => ConnAck::new(ConnectReturnCode::Success, false).write(&mut bytes),
        Packet::Subscribe(request) => {
            let granted = SubscribeReasonCode::Success(QoS::AtMostOnce);
            let answer = SubAck::new(request.pkid, vec![granted; request.filters.len()]);
            (client.topics).extend(request.filters.into_iter().map(|filter| filter.path));
            answer.write(&mut bytes)
        }
        Packet::Unsubscribe(request) => {
            client.topics.retain(|it| !request.topics.contains(it));
            v4::UnsubAck::new(request.pkid).write(&mut bytes)
        }
        _ => return None,
    };
    written.ok()?;
    client.outbox.try_send((Instant::now(), bytes)).ok()
}

/// A browser lets a page of any site connect to loopback, but says which site that is.
#[allow(clippy::result_large_err)] // tungstenite chooses the type.
fn admit(request: &Request, mut response: Response) -> Result<Response, ErrorResponse> {
    let is_local = |origin: &HeaderValue| {
        let site = Uri::try_from(origin.as_bytes());
        site.is_ok_and(|site| matches!(site.host(), Some("127.0.0.1" | "localhost")))
    };
    if !request.headers().get("Origin").is_none_or(is_local) {
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        return Err(refusal);
    }
    let protocol = HeaderValue::from_static("mqtt");
    (response.headers_mut()).insert("Sec-WebSocket-Protocol", protocol);
    Ok(response)
}

#[cfg(test)]
mod tests {
    use super::*;
    use tungstenite::ClientRequestBuilder;

    fn request(broker: &Broker) -> ClientRequestBuilder {
        ClientRequestBuilder::new(broker.url().parse().unwrap()).with_sub_protocol("mqtt")
    }

    #[test]
    fn only_pages_of_this_machine_get_in() {
        let broker = Broker::start(Duration::ZERO).unwrap();
        let gets_in = |site| tungstenite::connect(request(&broker).with_header("Origin", site));
        assert!(gets_in("http://localhost:8000").is_ok());
        assert!(gets_in("http://127.0.0.1:8000").is_ok());
        assert!(gets_in("https://localhost.example").is_err());
        assert!(gets_in("null").is_err());
    }

    #[test]
    fn a_message_is_held_back_for_the_delay() {
        let delay = Duration::from_millis(60);
        let broker = Broker::start(delay).unwrap();
        let (mut socket, _) = tungstenite::connect(request(&broker)).unwrap();
        let (subscribe, publish) = (b"\x82\x06\0\x01\0\x01t\0", b"\x30\x05\0\x01thi");
        socket.send(Message::binary(&subscribe[..])).unwrap();
        assert_eq!(socket.read().unwrap().into_data(), &b"\x90\x03\0\x01\0"[..]);
        let sent = Instant::now();
        socket.send(Message::binary(&publish[..])).unwrap();
        assert_eq!(socket.read().unwrap().into_data(), &publish[..]);
        assert!(sent.elapsed() >= delay);
    }
}
