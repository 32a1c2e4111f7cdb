//! F10: the last ten seconds as a GIF.

use super::deck::Deck;
use crate::game::Game;
use crate::run::tools::film::Film;
use crate::sim::Simulation;
use std::path::Path;
use tickquad_base::error::Result;

const SECONDS: u64 = 10;

/// Films up to the playhead, and leaves the game there. Returns what to tell the author.
pub fn save<G: Game>(deck: &mut Deck<G>, simulation: &mut Simulation<G>) -> Result<String> {
    let mut names = (1..).map(|number| format!("clip-{number}.gif"));
    let name = names
        .find(|name| !Path::new(name).exists())
        .unwrap_or_default();
    let (config, to) = (simulation.tick.config, deck.playhead(simulation));
    let from = to.saturating_sub(SECONDS * u64::from(config.tick_rate));
    let mut film = Film::new(Path::new(&name), &config, from, to, None)?;
    // Through the deck, which knows which files the game had at each tick.
    for tick in from + 1..=to {
        deck.seek(simulation, tick);
        deck.work(simulation, || true, |_| {});
        film.shoot(simulation);
    }
    film.save()?;
    Ok(format!("Saved {name}"))
}
