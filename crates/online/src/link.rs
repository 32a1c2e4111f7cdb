//! What passes between the game, inside `update`, and the transport outside it.

use serde::{Deserialize, Serialize};

/// The name under which commands leave a tick, and arrivals enter it.
pub const CHANNEL: &str = "online";

/// The most bytes in a packet. With its wrapping it then fits in one datagram.
pub const MAX_PACKET: usize = 1100;

/// One machine in a room. It is random, never 0, and new each time that a room is opened.
pub type PeerId = u32;

/// What the game asks of the transport.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Leaves any open room, and enters this one, or else one with a fresh code. Any text names a
    /// room. In a code, letter case, spaces and punctuation do not count.
    Open { room: Option<String> },
    /// Sends a packet to one peer, or else to all the others. It may be lost or overtaken.
    Send { to: Option<PeerId>, bytes: Vec<u8> },
    /// Leaves the room.
    Close,
}

/// What the transport tells the game. Replays hold these, so add new kinds at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrival {
    /// The game has a broker. This comes once, at the start, and nothing has been contacted.
    Available,
    /// A broker has answered. `version` comes from the game's code and data.
    Opened {
        me: PeerId,
        room: String,
        version: u32,
    },
    /// No broker has answered, and the room is closed.
    Unreachable,
    /// A packet from someone who knows the room's code.
    Packet { from: PeerId, bytes: Vec<u8> },
    /// This peer is in the room, but its tab is hidden, so it cannot answer for now.
    Away { from: PeerId },
    /// The game sent a packet while no room was open, as it does after a resume.
    Closed,
    /// The broker was lost, or is back. Meanwhile the others' silence does not mean that they left.
    Broker { is_up: bool },
}

impl Command {
    /// As it leaves a tick.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

impl Arrival {
    /// As it enters a tick.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::new()).expect("plain data can be written")
}
