//! Saves in tests: from an earlier run, from another tab, and on a full disk.

use super::{Harness, load};
use crate::game::Game;
use tickquad_base::config::Config;
use tickquad_record::input::Event;
use tickquad_record::storage::{self, Saved, Saves};

impl<G: Game> Harness<G> {
    /// Like [`new`](Self::new), as if an earlier run had saved `value` under `key`.
    #[track_caller]
    pub fn with_save(config: Config, key: &str, value: &impl Saved) -> Self {
        Self::with_stored(config, key, &document(value))
    }

    /// Like [`new`](Self::new), with the text of a real save file under `key`: the way to test
    /// that old saves still open.
    #[track_caller]
    pub fn with_stored(config: Config, key: &str, text: &str) -> Self {
        let saves = Saves::from_iter([(key.to_ascii_lowercase(), text)]);
        Self::start(load::<G>(&config), 0, saves)
    }

    /// Quits and starts again: only what was saved carries over.
    pub fn restart(&mut self) -> &mut Self {
        let config = self.simulation.loaded.config;
        let seed = self.simulation.replay.borrow().start.seed;
        *self = Self::start(load::<G>(&config), seed, self.tick().storage.saves());
        self
    }

    /// Has the next tick find that another tab has [saved](crate::Storage::changed_elsewhere)
    /// `value` under `key`. It runs no tick itself.
    #[track_caller]
    pub fn save_elsewhere(&mut self, key: &str, value: &impl Saved) -> &mut Self {
        self.store_elsewhere(key, Some(&document(value)))
    }

    /// Like [`save_elsewhere`](Self::save_elsewhere), with the text of a save file. `None` removes
    /// the save.
    pub fn store_elsewhere(&mut self, key: &str, text: Option<&str>) -> &mut Self {
        let (key, text) = (key.to_ascii_lowercase(), text.map(Into::into));
        let event = (self.simulation.replay.borrow_mut().start.arrivals).add(&key, text);
        self.events.push(event);
        self
    }

    /// Has the next tick hear that a save [was not written](crate::Storage::write_failed), as on a
    /// full disk. That lasts until the game next saves. It runs no tick itself.
    pub fn fail_write(&mut self) -> &mut Self {
        self.events.push(Event::WriteFailed);
        self
    }
}

#[track_caller]
fn document(value: &impl Saved) -> String {
    storage::document(value).expect("the value cannot be saved")
}
