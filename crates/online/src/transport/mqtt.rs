//! The connection to one broker, in MQTT 3.1.1. It is made again whenever it breaks.

use super::{MAX_ARRIVALS, secret, system::Socket};
use bytes::{Bytes, BytesMut};
use mqttbytes::v4::{self, ConnectReturnCode, Packet};
use mqttbytes::{Error, QoS};
use percent_encoding::percent_decode_str;
use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

/// The longest MQTT packet that is read. Our longest is a WebRTC offer, of about 1 kB.
const MAX_MQTT_PACKET: usize = 16 << 10;
/// The most bytes that one poll reads, so that a flood cannot hold up a frame.
const MAX_READ: usize = 256 << 10;
/// A broker returns our own greeting each second, so this much silence means a dead connection.
const SILENCE: Duration = Duration::from_secs(4);
const SHORTEST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_millis(750);
/// In seconds. A tab that has long been hidden gets one timer a minute.
const KEEP_ALIVE: u16 = 90;

pub struct Broker {
    /// Its address, without the name and password.
    url: String,
    login: Option<v4::Login>,
    connection: Option<Connection>,
    /// When it was last heard, dialled or lost.
    since: Duration,
    /// How long after that to dial again.
    wait: Duration,
    problem: String,
}

struct Connection {
    socket: Socket,
    is_accepted: bool,
    /// WebSocket messages and MQTT packets need not end in the same places.
    unread: BytesMut,
    topics: BTreeSet<String>,
    requests: u16,
}

impl Broker {
    pub fn new(address: &str) -> Self {
        let (url, login) = split_login(address);
        Self {
            url,
            login,
            connection: None,
            since: Duration::ZERO,
            wait: Duration::ZERO,
            problem: "it did not answer, or does not pass on the topics tq/#".into(),
        }
    }

    /// Why it is not working, for the game's author.
    pub fn problem(&self) -> String {
        format!("cannot use the broker {}: {}", self.url, self.problem)
    }

    pub fn is_up(&self) -> bool {
        self.connection.as_ref().is_some_and(|it| it.is_accepted)
    }

    /// Keeps the connection going, and gives the messages that came.
    pub fn poll(&mut self, now: Duration) -> VecDeque<Bytes> {
        let mut messages = VecDeque::new();
        let Some(connection) = &mut self.connection else {
            if now >= self.since + self.wait {
                self.connection = Some(Connection::new(&self.url, self.login.clone()));
                self.since = now;
            }
            return messages;
        };
        let result = connection.read(&mut messages);
        if !messages.is_empty() {
            (self.since, self.wait) = (now, Duration::ZERO);
        }
        if result.is_err() || now > self.since + SILENCE {
            self.wait = (self.wait * 2).clamp(SHORTEST_WAIT, LONGEST_WAIT);
            (self.connection, self.since) = (None, now);
        }
        if let Err(problem) = result {
            self.problem = problem;
        }
        messages
    }

    /// Subscribes to these topics, and to no others.
    pub fn listen_to(&mut self, topics: &[&String]) {
        let Some(connection) = self.accepted() else {
            return;
        };
        for &topic in topics {
            if !connection.topics.contains(topic) {
                connection.topics.insert(topic.clone());
                let mut request = v4::Subscribe::new(topic, QoS::AtMostOnce);
                request.pkid = connection.number_request();
                connection.socket.send(&written(|out| request.write(out)));
            }
        }
        let unwanted = connection.topics.iter().find(|it| !topics.contains(it));
        if let Some(topic) = unwanted.cloned() {
            connection.topics.remove(&topic);
            let mut request = v4::Unsubscribe::new(topic);
            request.pkid = connection.number_request();
            connection.socket.send(&written(|out| request.write(out)));
        }
    }

    pub fn publish(&mut self, topic: &str, message: &[u8]) {
        if let Some(connection) = self.accepted() {
            connection.socket.send(&publication(topic, message));
        }
    }

    /// Leaves a message for the page to publish while its tab is hidden.
    pub fn publish_when_away(&mut self, topic: &str, message: &[u8]) {
        if let Some(connection) = self.accepted() {
            (connection.socket).send_when_away(&publication(topic, message));
        }
    }

    fn accepted(&mut self) -> Option<&mut Connection> {
        self.connection.as_mut().filter(|it| it.is_accepted)
    }
}

impl Connection {
    fn new(url: &str, login: Option<v4::Login>) -> Self {
        let name = format!("tq{:016x}", u64::from_le_bytes(secret::random()));
        let mut connect = v4::Connect::new(name);
        (connect.keep_alive, connect.login) = (KEEP_ALIVE, login);
        Self {
            socket: Socket::open(url, &written(|out| connect.write(out))),
            is_accepted: false,
            unread: BytesMut::new(),
            topics: BTreeSet::new(),
            requests: 0,
        }
    }

    /// MQTT allows any number but 0.
    fn number_request(&mut self) -> u16 {
        self.requests = self.requests % u16::MAX + 1;
        self.requests
    }

    fn read(&mut self, messages: &mut VecDeque<Bytes>) -> Result<(), String> {
        let mut received = 0;
        loop {
            match v4::read(&mut self.unread, MAX_MQTT_PACKET) {
                Ok(Packet::Publish(publish)) => {
                    if messages.len() == MAX_ARRIVALS {
                        messages.pop_front();
                    }
                    messages.push_back(publish.payload);
                }
                Ok(Packet::ConnAck(answer)) => match answer.code {
                    ConnectReturnCode::Success => self.is_accepted = true,
                    ConnectReturnCode::BadUserNamePassword | ConnectReturnCode::NotAuthorized => {
                        return Err("it wants another name or password".into());
                    }
                    code => return Err(format!("it refused, with MQTT's code {}", code as u8)),
                },
                Ok(_) => {}
                Err(Error::InsufficientBytes(_)) if received > MAX_READ => return Ok(()),
                Err(Error::InsufficientBytes(_)) => match self.socket.receive()? {
                    Some(bytes) => {
                        received += bytes.len() + 1;
                        self.unread.extend_from_slice(&bytes);
                    }
                    None => return Ok(()),
                },
                Err(_) => return Err("it sent a packet that is too long, or is not MQTT".into()),
            }
        }
    }
}

fn publication(topic: &str, message: &[u8]) -> BytesMut {
    written(|out| v4::Publish::new(topic, QoS::AtMostOnce, message).write(out))
}

fn written(write: impl FnOnce(&mut BytesMut) -> Result<usize, Error>) -> BytesMut {
    let mut bytes = BytesMut::new();
    assert!(write(&mut bytes).is_ok(), "our own packets are valid");
    bytes
}

/// Takes `NAME:PASSWORD@` out of an address. They go to MQTT, not to the web server.
fn split_login(address: &str) -> (String, Option<v4::Login>) {
    let parts = address.split_once("://");
    let Some((scheme, (login, host))) = parts.and_then(|(a, b)| Some((a, b.rsplit_once('@')?)))
    else {
        return (address.into(), None);
    };
    let (name, password) = login.split_once(':').unwrap_or((login, ""));
    let decode = |text| percent_decode_str(text).decode_utf8_lossy();
    let login = v4::Login::new(decode(name), decode(password));
    (format!("{scheme}://{host}"), Some(login))
}

#[test]
fn a_login_leaves_the_address_and_its_messages() {
    let broker = Broker::new("wss://team:a%20b:c@d@broker.test:8884/mqtt");
    assert_eq!(broker.url, "wss://broker.test:8884/mqtt");
    assert_eq!(broker.login, Some(v4::Login::new("team", "a b:c@d")));
    assert!(!broker.problem().contains("team"));
    assert_eq!(Broker::new("ws://broker.test").login, None);
}

#[test]
fn no_bytes_from_a_broker_do_harm() {
    let greeting = b"\x20\x02\0\0\x90\x03\0\x01\0";
    let stream = [greeting, &publication("tq/a", b"jump").repeat(3)[..]].concat();
    let mut connection = Connection::new("", None);
    let mut read = |bytes: &[u8]| {
        connection.unread = bytes.into();
        let mut messages = VecDeque::new();
        let problem = connection.read(&mut messages).err().unwrap_or_default();
        (messages.len(), problem.contains("too long"))
    };
    assert_eq!(read(&stream), (3, false));
    assert_eq!(read(&stream.repeat(100)), (MAX_ARRIVALS, false));
    // It is refused by its header, before the rest is waited for.
    let long = publication("tq/a", &[0; MAX_MQTT_PACKET]);
    assert_eq!(read(&long[..8]), (0, true));

    let (mut rng, mut counts) = (tickquad_base::rng::Rng::new(1), BTreeSet::new());
    for _ in 0..50_000 {
        let mut bytes = stream.clone();
        for _ in 0..=rng.next_u32() % 3 {
            let at = rng.next_u32() as usize % bytes.len();
            bytes[at] = [rng.next_u32() % 6, rng.next_u32()][rng.next_u32() as usize % 2] as u8;
        }
        counts.insert(read(&bytes).0);
    }
    assert!(counts.is_superset(&BTreeSet::from([0, 1, 2, 3])));
}
