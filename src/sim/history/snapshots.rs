//! A bounded number of states, from which any tick of a run is a short way.

use crate::game::{Game, Tick};
use crate::sim::Simulation;
use std::collections::VecDeque;

const SPREAD_KEPT: usize = 128;
const RECENT_KEPT: usize = 12;
const RECENT_EVERY: u64 = 30;
/// How close to where someone is looking a tick must be to count as recent.
pub const NEAR: u64 = RECENT_EVERY * RECENT_KEPT as u64;

/// A state as its tick left it, before any reload.
type Snapshot<G> = (G, Tick);

pub struct Snapshots<G> {
    /// Evenly over the whole run: when there are too many, every other one goes.
    spread: Vec<Snapshot<G>>,
    spacing: u64,
    /// Close together, for stepping backwards.
    recent: VecDeque<Snapshot<G>>,
    pinned: Option<Snapshot<G>>,
    pinned_tick: u64,
}

impl<G: Game> Snapshots<G> {
    pub fn new() -> Self {
        Self {
            spread: Vec::new(),
            spacing: 120,
            recent: VecDeque::new(),
            pinned: None,
            pinned_tick: 0,
        }
    }

    pub fn pin(&mut self, tick: u64) {
        self.pinned_tick = tick;
    }

    /// Keeps this state if it is one of those wanted.
    pub fn offer(&mut self, simulation: &Simulation<G>, is_near: bool) {
        let now = simulation.tick.count;
        let take = || Some((simulation.game.snapshot()?, simulation.tick.clone()));
        let is_now = |(_, tick): &Snapshot<G>| tick.count == now;
        if now == self.pinned_tick && !self.pinned.iter().any(is_now) {
            self.pinned = take();
        }
        if now.is_multiple_of(self.spacing) {
            if !self.spread.iter().any(is_now) {
                self.spread.extend(take());
            }
        } else if is_near && now.is_multiple_of(RECENT_EVERY) && !self.recent.iter().any(is_now) {
            self.recent.extend(take());
        }
        if self.spread.len() > SPREAD_KEPT {
            self.spacing *= 2;
            (self.spread).retain(|(_, tick)| tick.count.is_multiple_of(self.spacing));
        }
        if self.recent.len() > RECENT_KEPT {
            self.recent.pop_front();
        }
    }

    pub fn forget_after(&mut self, last: u64) {
        self.spread.retain(|(_, tick)| tick.count <= last);
        self.recent.retain(|(_, tick)| tick.count <= last);
        self.pinned.take_if(|(_, tick)| tick.count > last);
    }

    fn before(&self, goal: u64) -> Option<&Snapshot<G>> {
        let all = self.spread.iter().chain(&self.recent).chain(&self.pinned);
        all.filter(|(_, tick)| tick.count < goal)
            .max_by_key(|(_, tick)| tick.count)
    }

    pub fn latest_before(&self, goal: u64) -> Option<u64> {
        self.before(goal).map(|(_, tick)| tick.count)
    }

    pub fn copy_before(&self, goal: u64) -> Option<Snapshot<G>> {
        let (game, tick) = self.before(goal)?;
        Some((game.snapshot()?, tick.clone()))
    }
}
