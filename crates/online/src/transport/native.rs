//! A native program's sockets and randomness. web.rs offers the same items.

use std::error::Error;
use std::io::ErrorKind;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;
use tungstenite::client::{IntoClientRequest, uri_mode};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::{MaybeTlsStream, Mode};
use tungstenite::{ClientRequestBuilder, Message};

/// The most bytes in one WebSocket message, and the most that may wait to be sent.
const MAX_BUFFER: usize = 256 << 10;
/// How long each of a host's addresses has to answer.
const PATIENCE: Duration = Duration::from_secs(2);

type WebSocket = tungstenite::WebSocket<MaybeTlsStream<TcpStream>>;

pub fn fill_randomly(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("the system has random numbers");
}

/// A WebSocket that never blocks. A thread connects it, and then hands it over.
pub struct Socket {
    progress: Receiver<Progress>,
    line: Option<Line>,
    open: Option<Box<WebSocket>>,
    problem: Option<String>,
}

enum Progress {
    Dialled(Line),
    Open(Box<WebSocket>),
    Failed(String),
}

/// Hangs up when dropped, which also frees a thread that is waiting for a silent server.
struct Line(TcpStream);

impl Drop for Line {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

impl Socket {
    /// Starts to connect, and sends `first` once that is done.
    pub fn open(url: &str, first: &[u8]) -> Self {
        let (report, progress) = mpsc::channel();
        let (url, first) = (url.to_owned(), first.to_vec());
        thread::spawn(move || {
            let _ = report.send(match connect(&url, first, &report) {
                Ok(socket) => Progress::Open(socket.into()),
                Err(error) => Progress::Failed(error.to_string()),
            });
        });
        Self {
            progress,
            line: None,
            open: None,
            problem: None,
        }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(socket) = &mut self.open
            && let Err(problem) = unless_busy(socket.send(Message::binary(bytes.to_vec())))
        {
            self.problem = Some(problem);
        }
    }

    /// Only a page is ever away.
    pub fn send_when_away(&mut self, _bytes: &[u8]) {}

    /// The next message if one has come, or why no more will.
    pub fn receive(&mut self) -> Result<Option<Vec<u8>>, String> {
        for progress in self.progress.try_iter() {
            match progress {
                Progress::Dialled(line) => self.line = Some(line),
                Progress::Open(socket) => self.open = Some(socket),
                Progress::Failed(problem) => self.problem = Some(problem),
            }
        }
        if let Some(problem) = self.problem.take() {
            return Err(problem);
        }
        let Some(socket) = &mut self.open else {
            return Ok(None);
        };
        unless_busy(socket.flush())?;
        Ok(unless_busy(socket.read())?.map(|message| match message {
            Message::Binary(bytes) => bytes.into(),
            _ => Vec::new(),
        }))
    }
}

/// What could not be written yet stays in the socket's buffer, so that is no error.
fn unless_busy<T>(result: tungstenite::Result<T>) -> Result<Option<T>, String> {
    match result {
        Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        result => result.map(Some).map_err(|error| error.to_string()),
    }
}

fn connect(
    url: &str,
    first: Vec<u8>,
    report: &Sender<Progress>,
) -> Result<WebSocket, Box<dyn Error>> {
    let request = ClientRequestBuilder::new(url.parse()?).with_sub_protocol("mqtt");
    let request = request.into_client_request()?;
    let port = match uri_mode(request.uri())? {
        Mode::Plain => 80,
        Mode::Tls => 443,
    };
    let host = request.uri().host().unwrap_or_default();
    let port = request.uri().port_u16().unwrap_or(port);
    let mut stream = Err(ErrorKind::NotFound.into());
    for address in (host.trim_matches(['[', ']']), port).to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE));
    }
    let stream = stream?;
    // Otherwise a small packet waits until the one before it is acknowledged.
    stream.set_nodelay(true)?;
    report.send(Progress::Dialled(Line(stream.try_clone()?)))?;

    // rustls panics rather than choose, if another of the game's crates brings a second provider.
    #[cfg(not(any(windows, target_os = "macos")))]
    #[allow(deprecated)] // For lacking post-quantum keys. The alternative is a large C library.
    let _ = rustls::crypto::ring::default_provider().install_default();
    let limits = WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .max_write_buffer_size(MAX_BUFFER)
        .max_frame_size(Some(MAX_BUFFER))
        .max_message_size(Some(MAX_BUFFER));
    let (mut socket, _) = tungstenite::client_tls_with_config(request, stream, Some(limits), None)?;
    socket.send(Message::binary(first))?;
    let stream = match socket.get_ref() {
        MaybeTlsStream::Plain(stream) => stream,
        #[cfg(any(windows, target_os = "macos"))]
        MaybeTlsStream::NativeTls(stream) => stream.get_ref(),
        #[cfg(not(any(windows, target_os = "macos")))]
        MaybeTlsStream::Rustls(stream) => stream.get_ref(),
        _ => return Err("another crate has changed tungstenite's kind of TLS".into()),
    };
    stream.set_nonblocking(true)?;
    Ok(socket)
}

/// A native program has no WebRTC, so there never is one of these.
pub enum Call {}

impl Call {
    pub fn new(_ice_servers: &str) -> Option<Self> {
        None
    }

    pub fn dial(&self) {}

    pub fn take_signal(&self, _bytes: &[u8]) {}

    pub fn next_signal(&self) -> Option<Vec<u8>> {
        None
    }

    pub fn send(&self, _bytes: &[u8]) {}

    pub fn receive(&self) -> Option<Vec<u8>> {
        None
    }
}
