//! What `update` gets from outside besides input: messages through doors, the date and the clipboard.

use super::tick::Tick;
use tickquad_base::time::Date;
use tickquad_record::door::{COPY, DATE, Letter, Mail, PASTE};
use tickquad_record::input::Event;

impl Tick {
    /// Sends bytes or text through one of the game's [doors](crate::Game::doors). Like a sound, it is
    /// dropped in replays and tests.
    pub fn send(&mut self, door: &str, message: impl AsRef<[u8]>) {
        self.requests.sent.push(Letter::new(door, message.as_ref()));
    }

    /// The messages that came through `door` in this tick, in order. The replay holds them.
    pub fn received(&self, door: &str) -> Vec<Vec<u8>> {
        let letters = self.letters.iter().filter(|letter| *letter.door == *door);
        letters.map(|letter| letter.message.to_vec()).collect()
    }

    /// Today's date in UTC, so that players everywhere get the same daily level. With no player, as
    /// in tests, it is 1 January 2000.
    pub fn today(&self) -> Date {
        self.today
    }

    /// Puts `text` on the clipboard. A browser allows that only just after a press or a tap. Where
    /// it refuses, the page shows the text to copy.
    pub fn copy(&mut self, text: &str) {
        self.send(COPY, text);
    }

    /// Asks for the clipboard's text, as a Paste button does. It comes to a later tick, from
    /// [`pasted`](Self::pasted). Where a browser refuses, the page shows a box to paste into.
    pub fn paste(&mut self) {
        self.requests.takes_paste = true;
        self.send(PASTE, []);
    }

    /// The text that was pasted in this tick, by Ctrl+V or after [`paste`](Self::paste).
    ///
    /// Call it in every tick in which you wait for one. The clipboard reaches only a tick that
    /// follows such a call, so that replays hold no other.
    pub fn pasted(&mut self) -> Option<String> {
        self.requests.takes_paste = true;
        let text = self.received(PASTE).pop()?;
        Some(String::from_utf8_lossy(&text).into())
    }

    /// Takes the letters that `events` bring.
    pub(crate) fn open_mail(&mut self, events: &[Event], mail: &Mail) {
        self.letters.clear();
        for event in events {
            if let &Event::Arrived(index) = event {
                self.letters.extend(mail.get(index));
            }
        }
        if let Some(date) = self.letters.iter().rfind(|letter| *letter.door == *DATE) {
            self.today = serde_json::from_slice(&date.message).unwrap_or(self.today);
        }
    }
}

/// The letter that tells a tick of a new date.
pub(crate) fn date_letter(date: Date) -> Letter {
    Letter::new(DATE, &serde_json::to_vec(&date).unwrap_or_default())
}
