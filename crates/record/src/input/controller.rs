//! What one player holds, and the sets of controls that go with it.

use super::analog::PLAYERS;
use super::control::Device;
use serde::{Deserialize, Serialize};

/// How many controllers there are. Each has actions of its own, on a numbered channel. A game
/// without seats uses only the first channel, for every device.
pub const CHANNELS: usize = Controller::ALL.len();

/// The actions that are down on each channel, a bit for each.
pub type Down = [u64; CHANNELS];

/// What the player in a [seat](super::Seats) plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Controller {
    /// The mouse, or the touch screen with its pad.
    Pointer,
    /// The keys up to 5, T, G and B, and Space.
    LeftKeys,
    /// All other keys.
    RightKeys,
    /// One of the four pads, counted from 1.
    Pad(u8),
}

impl Controller {
    /// Every controller. Replays store a position in this list.
    pub const ALL: [Self; 3 + PLAYERS] = {
        use Controller::*;
        [Pointer, LeftKeys, RightKeys, Pad(1), Pad(2), Pad(3), Pad(4)]
    };

    /// Its name for a player: "Left keys", "Pad".
    pub fn name(self) -> &'static str {
        match self {
            Self::Pointer => "Pointer",
            Self::LeftKeys => "Left keys",
            Self::RightKeys => "Right keys",
            Self::Pad(_) => "Pad",
        }
    }

    #[doc(hidden)]
    #[track_caller]
    pub fn channel(self) -> usize {
        let channel = Self::ALL.iter().position(|&other| other == self);
        channel.expect("pads are counted from 1 to 4")
    }

    /// `None` for the pointer, which is a mouse or a finger.
    pub(super) fn device(self) -> Option<Device> {
        match self {
            Self::Pointer => None,
            Self::LeftKeys | Self::RightKeys => Some(Device::Keyboard),
            Self::Pad(_) => Some(Device::Pad),
        }
    }
}

/// A set of controls that is rebound apart from the others, in a game with seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    /// The left half of the keyboard, and the mouse's buttons.
    LeftKeys,
    /// The right half of the keyboard.
    RightKeys,
    /// Whichever pad this player holds. Players are counted from 1.
    Pad(u8),
}

impl Scheme {
    /// Every scheme.
    pub const ALL: [Self; 2 + PLAYERS] = {
        use Scheme::*;
        [LeftKeys, RightKeys, Pad(1), Pad(2), Pad(3), Pad(4)]
    };

    /// Its name for a player: "Left keys", "Pad 2". Settings store it, so it cannot change.
    pub fn name(self) -> String {
        match self {
            Self::LeftKeys => "Left keys".into(),
            Self::RightKeys => "Right keys".into(),
            Self::Pad(player) => format!("Pad {player}"),
        }
    }

    pub(super) fn index(self) -> Option<usize> {
        Self::ALL.iter().position(|&other| other == self)
    }
}

/// The number by which events know an action on a channel.
pub fn press_code(channel: usize, action: usize) -> u16 {
    (64 * channel + action) as u16
}

/// The channel and the action of a [`press_code`].
pub fn split_code(code: u16) -> (usize, usize) {
    (usize::from(code / 64), usize::from(code % 64))
}
