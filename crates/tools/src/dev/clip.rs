//! F10: the last ten seconds as a GIF.

use super::deck::Deck;
use crate::film::Film;
use crate::run::Run;
use std::path::Path;
use tickquad_base::error::Result;

const SECONDS: u64 = 10;

/// Films up to the playhead, and leaves the game there. Returns what to tell the author.
pub fn save(deck: &mut Deck, run: &mut dyn Run) -> Result<String> {
    let mut names = (1..).map(|number| format!("clip-{number}.gif"));
    let name = names
        .find(|name| !Path::new(name).exists())
        .unwrap_or_default();
    let (config, to) = (*run.config(), deck.playhead(run));
    let from = to.saturating_sub(SECONDS * u64::from(config.tick_rate));
    let mut film = Film::new(Path::new(&name), &config, from, to, None)?;
    // Through the deck, which knows which files the game had at each tick.
    for tick in from + 1..=to {
        deck.seek(run, tick);
        deck.work(run, || true, |_| {});
        film.shoot(run);
    }
    film.save()?;
    Ok(format!("Saved {name}"))
}
