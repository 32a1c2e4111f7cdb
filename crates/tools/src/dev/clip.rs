//! F10: the last ten seconds as a GIF, filmed a little in each frame.

use super::banners;
use super::deck::Deck;
use crate::film::Film;
use crate::run::Run;
use macroquad::input::{KeyCode, is_key_pressed};
use std::path::Path;
use std::time::Duration;
use tickquad_base::error::Result;
use tickquad_base::platform;

const SECONDS: u64 = 10;

/// The clip that is being made, if any.
#[derive(Default)]
pub struct Filming(Option<Clip>);

impl Filming {
    /// Starts a clip on F10, and spends `time` on it. Returns whether the game has to wait.
    pub fn work(&mut self, deck: &mut Deck, run: &mut dyn Run, time: Duration) -> bool {
        if self.0.is_none() && is_key_pressed(KeyCode::F10) {
            match Clip::new(deck, run) {
                Ok(clip) => self.0 = Some(clip),
                Err(error) => deck.notes.push(error.to_string()),
            }
        }
        let deadline = platform::clock() + time;
        let has_time = || platform::clock() < deadline;
        if let Some(clip) = self.0.take_if(|clip| clip.work(deck, run, has_time)) {
            let saved = clip.save();
            (deck.notes).push(saved.unwrap_or_else(|error| error.to_string()));
        }
        self.0.is_some()
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    pub fn draw(&self) {
        if let Some(clip) = &self.0 {
            banners::draw_badge(&clip.progress(), 0.0);
        }
    }
}

struct Clip {
    name: String,
    film: Film,
    from: u64,
    /// The tick to film next, and the last.
    next: u64,
    to: u64,
}

impl Clip {
    /// A clip that ends at the playhead, and leaves the game there.
    fn new(deck: &Deck, run: &dyn Run) -> Result<Self> {
        let mut names = (1..).map(|number| format!("clip-{number}.gif"));
        let name = (names.find(|name| !Path::new(name).exists())).unwrap_or_default();
        let (config, to) = (run.config(), deck.playhead(run));
        let from = to.saturating_sub(SECONDS * u64::from(config.tick_rate));
        Ok(Self {
            film: Film::new(Path::new(&name), config, from, to, None)?,
            name,
            from,
            next: from + 1,
            to,
        })
    }

    /// Films while `has_time`, and returns whether it has all been filmed.
    fn work(&mut self, deck: &mut Deck, run: &mut dyn Run, has_time: impl Fn() -> bool) -> bool {
        // Through the deck, which knows which files the game had at each tick.
        while self.next <= self.to && has_time() {
            deck.seek(run, self.next);
            deck.work(run, &has_time, |_| {});
            if deck.goal().is_none() {
                self.film.shoot(run);
                self.next += 1;
            }
        }
        // A rebuild between two frames then finds the playhead where it was.
        deck.seek(run, self.to);
        self.next > self.to
    }

    fn progress(&self) -> String {
        let percent = (self.next - 1 - self.from) * 100 / (self.to - self.from);
        format!("Saving {}: {percent}%", self.name)
    }

    /// Returns what to tell the author.
    fn save(self) -> Result<String> {
        self.film.save()?;
        Ok(format!("Saved {}", self.name))
    }
}
