//! Doors, the date and the clipboard in tests.

use super::Harness;
use crate::game::{Game, date_letter};
use tickquad_base::time::Date;
use tickquad_record::door::{COPY, Letter, PASTE};

/// What a test has in place of the world.
#[derive(Default)]
pub(super) struct Outside {
    sent: Vec<Letter>,
    clipboard: String,
}

impl<G: Game> Harness<G> {
    /// Has `message` arrive through `door` in the next tick. It runs no tick itself.
    pub fn deliver(&mut self, door: &str, message: impl AsRef<[u8]>) -> &mut Self {
        self.post(Letter::new(door, message.as_ref()))
    }

    /// Takes what the game has sent through `door` since this was last called.
    pub fn take_sent(&mut self, door: &str) -> Vec<Vec<u8>> {
        let sent = (self.outside.sent).extract_if(.., |letter| *letter.door == *door);
        sent.map(|letter| letter.message.to_vec()).collect()
    }

    /// Changes the date from the next tick on. It runs no tick itself.
    pub fn set_today(&mut self, date: Date) -> &mut Self {
        self.post(date_letter(date))
    }

    /// The text that the game last copied.
    pub fn clipboard(&self) -> &str {
        &self.outside.clipboard
    }

    /// Puts `text` on the clipboard, where a Paste button finds it. It runs no tick itself.
    pub fn set_clipboard(&mut self, text: &str) -> &mut Self {
        self.outside.clipboard = text.into();
        self
    }

    /// Pastes `text` as with Ctrl+V, which takes one tick.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.deliver(PASTE, text).wait(1)
    }

    fn post(&mut self, letter: Letter) -> &mut Self {
        let event = self.simulation.replay.borrow().start.mail.add(letter);
        self.events.push(event);
        self
    }

    /// Takes what the last tick sent.
    pub(super) fn collect_sent(&mut self) {
        for letter in std::mem::take(&mut self.simulation.tick.requests.sent) {
            match &*letter.door {
                COPY => self.outside.clipboard = String::from_utf8_lossy(&letter.message).into(),
                PASTE => _ = self.deliver(PASTE, self.outside.clipboard.clone()),
                _ => self.outside.sent.push(letter),
            }
        }
    }
}
