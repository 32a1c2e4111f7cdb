//! The way between `update` and everything else. What comes in is recorded, and what goes out is
//! dropped unless a person is playing.

use crate::input::Event;
use std::cell::RefCell;
use std::rc::Rc;

/// The longest message that reaches a game, in bytes.
pub const MAX_MESSAGE: usize = 4 << 20;
/// What a door has beyond this many messages waits for the next tick.
const MOST_IN_A_TICK: usize = 256;

// The runner's own doors.
pub const COPY: &str = "tickquad-copy";
pub const PASTE: &str = "tickquad-paste";
pub const DATE: &str = "tickquad-date";

/// The outer side of a door: code that may use the network, a clock or any crate. Neither call may
/// wait, so do slow work in a thread.
pub trait Door {
    /// Takes what `update` passed to `tick.send`.
    fn send(&mut self, message: &[u8]);

    /// The next message for `tick.received`, if one has arrived.
    fn receive(&mut self) -> Option<Vec<u8>>;
}

/// A game's [`Door`]s, by name.
#[derive(Default)]
pub struct Doors(Vec<(Rc<str>, Box<dyn Door>)>);

impl Doors {
    /// Adds a door that `update` reaches under `name`.
    pub fn add(&mut self, name: &str, door: impl Door + 'static) {
        self.0.push((name.into(), Box::new(door)));
    }

    /// Hands `letter` to its door. It returns false if there is none.
    #[doc(hidden)]
    pub fn send(&mut self, letter: &Letter) -> bool {
        let door = self.0.iter_mut().find(|(name, _)| *name == letter.door);
        door.map(|(_, door)| door.send(&letter.message)).is_some()
    }

    /// What has arrived for the next tick.
    #[doc(hidden)]
    pub fn receive(&mut self) -> impl Iterator<Item = Letter> {
        self.0.iter_mut().flat_map(|(name, door)| {
            let messages = std::iter::from_fn(|| door.receive()).take(MOST_IN_A_TICK);
            messages.map(|message| Letter {
                door: name.clone(),
                message: message.into(),
            })
        })
    }
}

/// One message through a door, in either direction.
#[derive(Clone, Debug, PartialEq)]
pub struct Letter {
    pub door: Rc<str>,
    pub message: Rc<[u8]>,
}

impl Letter {
    pub fn new(door: &str, message: &[u8]) -> Self {
        Self {
            door: door.into(),
            message: message.into(),
        }
    }
}

/// Every letter that a run has received. [`Event::Arrived`] has a position in it.
///
/// It only grows, so all the copies of a recording can share one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mail(Rc<RefCell<Vec<Letter>>>);

impl Mail {
    /// Returns the event that brings `letter` to a tick.
    pub fn add(&self, letter: Letter) -> Event {
        let mut letters = self.0.borrow_mut();
        letters.push(letter);
        Event::Arrived(letters.len() as u32 - 1)
    }

    pub fn get(&self, index: u32) -> Option<Letter> {
        self.0.borrow().get(index as usize).cloned()
    }
}
