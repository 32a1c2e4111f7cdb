//! A page's sockets, calls and randomness, from web/online.js. native.rs offers the same items.

use tickquad_base::platform::staged;

/// What `tickquad_receive` gives for a socket that has closed.
const BROKEN: i32 = -2;

// A line is a socket or a call. Those marked "staged" put bytes aside and return their length.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn tickquad_random(into: *mut u8, len: usize);
    // These only read the memory that they are shown.
    safe fn tickquad_socket(url: *const u8, len: usize, first: *const u8, first_len: usize) -> u32;
    safe fn tickquad_call(ice_servers: *const u8, len: usize) -> u32;
    safe fn tickquad_send(line: u32, bytes: *const u8, len: usize);
    safe fn tickquad_send_when_away(line: u32, bytes: *const u8, len: usize);
    safe fn tickquad_receive(line: u32) -> i32; // staged
    safe fn tickquad_dial(line: u32);
    safe fn tickquad_take_signal(line: u32, bytes: *const u8, len: usize);
    safe fn tickquad_next_signal(line: u32) -> i32; // staged
    safe fn tickquad_hang_up(line: u32);
}

pub fn fill_randomly(bytes: &mut [u8]) {
    // SAFETY: the page writes exactly that many bytes.
    unsafe { tickquad_random(bytes.as_mut_ptr(), bytes.len()) };
}

struct Line(u32);

impl Drop for Line {
    fn drop(&mut self) {
        tickquad_hang_up(self.0);
    }
}

/// A WebSocket.
pub struct Socket(Line);

impl Socket {
    /// Starts to connect, and sends `first` once that is done.
    pub fn open(url: &str, first: &[u8]) -> Self {
        let line = tickquad_socket(url.as_ptr(), url.len(), first.as_ptr(), first.len());
        Self(Line(line))
    }

    pub fn send(&mut self, bytes: &[u8]) {
        tickquad_send(self.0.0, bytes.as_ptr(), bytes.len());
    }

    /// The page sends this about once a second, for as long as the game does not poll.
    pub fn send_when_away(&mut self, bytes: &[u8]) {
        tickquad_send_when_away(self.0.0, bytes.as_ptr(), bytes.len());
    }

    /// The next message if one has come, or why no more will.
    pub fn receive(&mut self) -> Result<Option<Vec<u8>>, String> {
        match tickquad_receive(self.0.0) {
            BROKEN => Err("the connection failed".into()),
            len => Ok(staged(len)),
        }
    }
}

/// A WebRTC data channel to one peer. It may lose and reorder messages, but never holds one up.
pub struct Call(Line);

impl Call {
    /// Gives `None` in a browser that has WebRTC turned off.
    pub fn new(ice_servers: &str) -> Option<Self> {
        let line = tickquad_call(ice_servers.as_ptr(), ice_servers.len());
        (line != 0).then(|| Self(Line(line)))
    }

    /// One side dials, and then each passes its signals to the other.
    pub fn dial(&self) {
        tickquad_dial(self.0.0);
    }

    pub fn take_signal(&self, bytes: &[u8]) {
        tickquad_take_signal(self.0.0, bytes.as_ptr(), bytes.len());
    }

    pub fn next_signal(&self) -> Option<Vec<u8>> {
        staged(tickquad_next_signal(self.0.0))
    }

    pub fn send(&self, bytes: &[u8]) {
        tickquad_send(self.0.0, bytes.as_ptr(), bytes.len());
    }

    pub fn receive(&self) -> Option<Vec<u8>> {
        staged(tickquad_receive(self.0.0))
    }
}
