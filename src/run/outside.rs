//! The outer side of a live game's doors, with the runner's own: the date and the clipboard.

use super::online::Attendant;
use crate::game::date_letter;
use crate::sim::{Loaded, Simulation};
use tickquad_base::platform::{self, Clipboard};
use tickquad_base::time::Date;
use tickquad_record::door::{COPY, Doors, Letter, MAX_MESSAGE, PASTE};
use tickquad_record::input::Event;

pub(super) struct Outside {
    pub doors: Doors,
    pub online: Attendant,
    /// Only a game in a window has one.
    clipboard: Option<Clipboard>,
    /// The days since 1970, and their date.
    today: (u32, Date),
}

fn days_since_1970() -> u32 {
    (macroquad::miniquad::date::now() / 86_400.0) as u32
}

pub(super) fn today() -> Date {
    Date::after(days_since_1970())
}

impl Outside {
    pub fn new(loaded: &Loaded) -> Self {
        let mut doors = Doors::default();
        (loaded.hooks.doors)(&mut doors);
        Self {
            online: Attendant::new(&loaded.config, &mut doors),
            doors,
            clipboard: None,
            today: (days_since_1970(), today()),
        }
    }

    /// Call it in each frame of a window.
    pub fn watch_clipboard(&mut self, simulation: &Simulation) {
        let clipboard = self.clipboard.get_or_insert_default();
        if simulation.tick.requests.takes_paste {
            clipboard.watch_keys();
        }
    }

    /// Adds the events of what has arrived for the next tick.
    pub fn receive(&mut self, simulation: &mut Simulation, events: &mut Vec<Event>) {
        if simulation.tick.count == 0 {
            self.send(simulation); // what `Game::new` asked for
        }
        if self.today.0 != days_since_1970() {
            self.today = (days_since_1970(), today());
        }
        let (tick, mail) = (&simulation.tick, &simulation.replay.borrow().start.mail);
        // A rewind can go back over midnight too.
        let date = (tick.today != self.today.1).then(|| date_letter(self.today.1));
        let pasted = self.clipboard.as_mut().and_then(Clipboard::take);
        let pasted = pasted.filter(|_| tick.requests.takes_paste);
        let pasted = pasted.map(|text| text.into_bytes());
        let pasted = pasted.map(|text| Letter::new(PASTE, &text[..text.len().min(MAX_MESSAGE)]));
        for letter in self.doors.receive().chain(date).chain(pasted) {
            if letter.message.len() <= MAX_MESSAGE {
                events.push(mail.add(letter));
            } else {
                let door = letter.door;
                platform::warn(&format!(
                    "warning: the door `{door}` dropped a message over 4 MB"
                ));
            }
        }
    }

    /// Passes on what the last tick sent.
    pub fn send(&mut self, simulation: &mut Simulation) {
        for letter in simulation.tick.requests.sent.drain(..) {
            match (&*letter.door, &mut self.clipboard) {
                (COPY, Some(clipboard)) => clipboard.set(&String::from_utf8_lossy(&letter.message)),
                (PASTE, Some(clipboard)) => clipboard.ask(),
                (COPY | PASTE, None) => {}
                (door, _) if !self.doors.send(&letter) => {
                    platform::warn(&format!("warning: `Game::doors` adds no door `{door}`"));
                }
                _ => {}
            }
        }
    }
}
