//! What a room tells its game.

use serde::{Deserialize, Serialize};

/// How this machine stands with its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// No room is open.
    Offline,
    /// It is reaching the broker, or looking for the room.
    Connecting,
    /// It is in the room, and no match has begun.
    Lobby,
    /// It is fetching the match from the host.
    Loading,
    /// It is in a match.
    Playing,
    /// Something is wrong, which the player should be told.
    Trouble(Problem),
}

/// Why there is no play. After the first three it goes on listening, and after the others it has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Problem {
    /// Nobody is in a room with that code.
    NoSuchRoom,
    /// Everyone in the room has hidden their tab.
    HostAway,
    /// Four players are there already.
    Full,
    /// No broker answers.
    Unreachable,
    /// The room's game has other code or other assets.
    OtherVersion,
    /// The match is over 4 MB, or the round does not read back what it wrote.
    Unreadable,
    /// The same input gave two machines different states.
    Desync {
        /// The `step.count()` of the first tick that did.
        tick: u32,
    },
}

impl Problem {
    /// What to tell the player.
    pub fn message(self) -> &'static str {
        match self {
            Self::NoSuchRoom => "No room has that code. Check it, and try again.",
            Self::HostAway => "The host is in another tab. You will join when they are back.",
            Self::Unreachable => "The server cannot be reached. Check your connection.",
            Self::Full => "That room is full.",
            Self::OtherVersion => "That room has another version of the game.",
            Self::Unreadable => "The match could not be loaded.",
            Self::Desync { .. } => "The match has stopped, because the games went out of step.",
        }
    }
}

/// One of the players in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Their number in the round, from 1.
    pub player: u8,
    /// Their number on this machine, if they play on it.
    pub local: Option<u8>,
    /// Whether their machine is the host, which starts the matches.
    pub is_host: bool,
    /// The round trip to their machine in milliseconds, once that is known.
    pub ping: Option<u32>,
}
