//! The explorer, which looks for a way to win a round.

mod picture;
mod search;

use crate::rules::Table;
use macroquad::math::Vec2;
use search::Search;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tickquad_record::round::{BadCode, Intent, Intents, Origin, Run};

pub enum Found<'a> {
    Way(Run),
    /// The run's last tick panics.
    Panic(Run),
    Nothing(Box<Reached<'a>>),
}

/// Searches the round of `setup` until it is won, or `goes_on` says no to the ticks played so far.
pub fn explore<'a>(
    table: Table<'a>,
    setup: &str,
    seed: u64,
    goes_on: impl Fn(u64) -> bool,
) -> Result<Found<'a>, BadCode> {
    let (setup, players) = (setup.into(), 1);
    let origin = Origin {
        setup,
        seed,
        players,
    };
    let start = table.start(&origin)?;
    let mut search = Search::new(table, origin, start);
    while goes_on(search.ticks) && !search.is_full() {
        match catch_unwind(AssertUnwindSafe(|| search.try_once())) {
            Ok(false) => {}
            Ok(true) => return Ok(Found::Way(search.run())),
            Err(_) => return Ok(Found::Panic(search.run())),
        }
    }
    Ok(Found::Nothing(Box::new(Reached { table, search })))
}

/// What a search that found no way did reach.
pub struct Reached<'a> {
    table: Table<'a>,
    search: Search<'a>,
}

impl Reached<'_> {
    /// Where the first trail is in each state that was kept, from the start on.
    fn points(&self) -> Vec<Vec2> {
        let mut intents = Intents::default();
        intents[0] = Intent::IDLE;
        let points = self.search.states().filter_map(|state| {
            let mut marks = Vec::new();
            (state.copy()).advance(self.table.data, intents, Some(&mut marks));
            Some(marks.iter().find(|mark| !mark.is_event)?.at)
        });
        points.collect()
    }

    /// How far it got, in words.
    pub fn summary(&self) -> String {
        let (places, ticks) = (self.search.places(), self.search.ticks);
        let mut text = format!("It reached {places} places in {ticks} ticks.");
        let scores = self.search.states().map(|state| state.score().points);
        if let Some(best) = scores.max().filter(|_| !self.table.rules.low_score_wins()) {
            text += &format!(" The best score was {best}.");
        }
        let points = self.points();
        let distance = |point: &&Vec2| point.distance(points[0]) as u64;
        if let Some(Vec2 { x, y }) = points.iter().max_by_key(distance) {
            text += &format!(" The furthest from the start was at ({x:.0}, {y:.0}).");
        }
        text + " This is no proof that the round cannot be won."
    }
}
