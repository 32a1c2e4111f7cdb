//! The runs of one level, and the figures about them.

use super::played::Played;
use crate::rules::Table;
use std::collections::{BTreeMap, BTreeSet};

pub struct Level {
    /// As JSON.
    pub setup: String,
    pub name: String,
    pub runs: Vec<Played>,
}

impl Level {
    pub fn new(table: Table, setup: String) -> Self {
        Self {
            name: table.rules.name(table.data, &setup),
            setup,
            runs: Vec::new(),
        }
    }

    /// Puts the best run first, and returns each run's rank. Equal runs share one.
    pub fn rank(&mut self, low_score_wins: bool) -> Vec<Option<usize>> {
        // Where a low score wins, giving up at once would otherwise be the best of the rest.
        let has_rank = |run: &Played| run.is_won() || !low_score_wins;
        let merit = |run: &Played| {
            let (points, ticks) = (i128::from(run.score.points), i64::from(run.score.ticks));
            let points = if low_score_wins { points } else { -points };
            match has_rank(run) {
                true => (!run.is_won(), points, ticks),
                false => (true, 0, -ticks),
            }
        };
        self.runs.sort_by_key(merit);
        let rank = |run| 1 + self.runs.partition_point(|other| merit(other) < merit(run));
        (self.runs.iter().map(|run| has_rank(run).then(|| rank(run)))).collect()
    }

    /// How many runs ended in the way that has this class.
    pub fn ended(&self, class: &str) -> usize {
        self.runs
            .iter()
            .filter(|run| run.ending().0 == class)
            .count()
    }

    /// How many players finished it at least once, and how many tried. Each run with no name counts
    /// as a player.
    pub fn players(&self) -> (usize, usize) {
        let mut has_won = BTreeMap::new();
        for run in &self.runs {
            let who = if run.name.is_empty() {
                &run.code
            } else {
                &run.name
            };
            *has_won.entry(who).or_insert(false) |= run.is_won();
        }
        (has_won.values().filter(|&&won| won).count(), has_won.len())
    }

    /// The ticks of the finished runs, from the least.
    pub fn times(&self) -> Vec<u32> {
        let finished = self.runs.iter().filter(|run| run.is_won());
        let mut times = Vec::from_iter(finished.map(|run| run.score.ticks));
        times.sort_unstable();
        times
    }

    pub fn event_names(&self) -> BTreeSet<&'static str> {
        let events = self.runs.iter().flat_map(|run| &run.events);
        events.map(|mark| mark.name).collect()
    }
}
