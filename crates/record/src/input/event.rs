use super::analog::{Analog, PLAYERS};
use super::control::{Control, Device};
use super::controller::Controller;
use macroquad::input::KeyCode;

/// One change in the input. Actions go by their [`press_code`](super::press_code).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Press(u16),
    Release(u16),
    Pointer(i16, i16),
    Wheel(i8),
    Char(char),
    Control(Control),
    FocusLost,
    /// A save has not reached the disk. This and the next two are no input, but replays hold them.
    WriteFailed,
    /// Every save has now reached the disk.
    Written,
    /// Another copy of the game changed a save: the one at this position in the run's `Arrivals`.
    SavedElsewhere(u32),
    /// A message came through a door: the one at this position in the run's `Mail`.
    Arrived(u32),
    /// The sticks and triggers of a player, counted from 0.
    Analog(u8, Analog),
    Device(Device),
    Edit(Edit),
    /// The key went down, outside a text field.
    Escape,
    /// The release of a click in this tick is not the player's doing.
    ClickCancelled,
    /// Where a second finger is, beside the one that is the pointer, or that it has lifted.
    SecondFinger(Option<[i16; 2]>),
    /// A button with no action went down, on a controller that has no seat.
    Knock(Controller),
    /// The pads that are absent now, a bit for each.
    Unplugged(u8),
}

/// What a key that types no letter does in a text field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    Enter,
    Escape,
}

/// Replays store a position in this list.
pub const EDITS: [Edit; 8] = {
    use Edit::*;
    [Backspace, Delete, Left, Right, Home, End, Enter, Escape]
};

impl Edit {
    pub fn of(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Delete => Self::Delete,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::Enter | KeyCode::KpEnter => Self::Enter,
            KeyCode::Escape => Self::Escape,
            _ => return None,
        })
    }

    /// Whether a held key does it again. The Enter that opened a field must not close it.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::Enter | Self::Escape)
    }
}

/// The input that has a value at all times, rather than happening.
#[derive(Clone, Copy, Debug, Default)]
pub struct Levels {
    pub analog: [Analog; PLAYERS],
    pub device: Device,
}

impl Levels {
    /// Adds the events that turn these levels into the `wanted` ones.
    pub fn change_to(&self, wanted: &Self, events: &mut Vec<Event>) {
        for (slot, &analog) in wanted.analog.iter().enumerate() {
            if analog != self.analog[slot] {
                events.push(Event::Analog(slot as u8, analog));
            }
        }
        if wanted.device != self.device {
            events.push(Event::Device(wanted.device));
        }
    }
}
