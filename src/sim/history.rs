//! Going back in time and forward again: both are the recorded input, run fast.

use crate::game::{Game, Tick};
use crate::sim::Simulation;
use crate::sim::replay::Replay;
use std::collections::VecDeque;

const SNAPSHOT_EVERY: u64 = 300;
const SNAPSHOTS_KEPT: usize = 64;

/// Recent states, from which a rewind has only a few seconds to simulate.
pub(crate) struct History<G>(VecDeque<(G, Tick)>);

impl<G: Game> History<G> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn after_tick(&mut self, simulation: &Simulation<G>) {
        if simulation.tick.count.is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshot(simulation);
        }
    }

    fn snapshot(&mut self, simulation: &Simulation<G>) {
        if self.0.len() == SNAPSHOTS_KEPT {
            self.0.pop_front();
        }
        let game = simulation.game.snapshot();
        self.0
            .extend(game.map(|game| (game, simulation.tick.clone())));
    }

    /// Call it when the data has been replaced.
    pub fn reloaded(&mut self, simulation: &Simulation<G>) {
        for (game, tick) in &mut self.0 {
            game.reloaded(&simulation.loaded.data, tick);
        }
        self.snapshot(simulation);
    }

    /// Goes back to just after `ticks` ticks, and forgets what came later.
    pub fn rewind(&mut self, simulation: &mut Simulation<G>, ticks: u64) {
        let played = simulation.replay.borrow().clone();
        self.0.retain(|(_, tick)| tick.count <= ticks);
        let latest = self.0.back();
        simulation.go_back(latest.and_then(|(game, tick)| Some((game.snapshot()?, tick.clone()))));
        self.catch_up(simulation, &played, ticks);
    }

    /// Plays the input of `played` up to `ticks`, with no sound, no saving and no checks.
    pub fn catch_up(&mut self, simulation: &mut Simulation<G>, played: &Replay, ticks: u64) {
        let mut events = Vec::new();
        simulation.discard_requests();
        while simulation.tick.count < ticks {
            events.clear();
            events.extend(played.events_at(simulation.tick.count));
            simulation.step(&events);
            simulation.discard_requests();
            self.after_tick(simulation);
        }
    }
}
