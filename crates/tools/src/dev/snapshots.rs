//! A bounded number of states, from which any tick of a run is a short way.

use crate::run::{Run, Snapshot};
use std::collections::VecDeque;

const SPREAD_KEPT: usize = 128;
const RECENT_KEPT: usize = 12;
const RECENT_EVERY: u64 = 30;
/// How close to where someone is looking a tick must be to count as recent.
pub const NEAR: u64 = RECENT_EVERY * RECENT_KEPT as u64;

pub struct Snapshots {
    /// Evenly over the whole run: when there are too many, every other one goes.
    spread: Vec<Snapshot>,
    spacing: u64,
    /// Close together, for stepping backwards.
    recent: VecDeque<Snapshot>,
    pinned: Option<Snapshot>,
    pinned_tick: u64,
}

impl Snapshots {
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
    pub fn offer(&mut self, run: &dyn Run, is_near: bool) {
        let now = run.count();
        let is_now = |snapshot: &Snapshot| snapshot.count == now;
        if now == self.pinned_tick && !self.pinned.iter().any(is_now) {
            self.pinned = run.snapshot();
        }
        if now.is_multiple_of(self.spacing) {
            if !self.spread.iter().any(is_now) {
                self.spread.extend(run.snapshot());
            }
        } else if is_near && now.is_multiple_of(RECENT_EVERY) && !self.recent.iter().any(is_now) {
            self.recent.extend(run.snapshot());
        }
        if self.spread.len() > SPREAD_KEPT {
            self.spacing *= 2;
            (self.spread).retain(|snapshot| snapshot.count.is_multiple_of(self.spacing));
        }
        if self.recent.len() > RECENT_KEPT {
            self.recent.pop_front();
        }
    }

    pub fn forget_from(&mut self, tick: u64) {
        self.spread.retain(|snapshot| snapshot.count < tick);
        self.recent.retain(|snapshot| snapshot.count < tick);
        self.pinned.take_if(|snapshot| snapshot.count >= tick);
    }

    /// The latest that is earlier than `goal`.
    pub fn before(&self, goal: u64) -> Option<&Snapshot> {
        let all = self.spread.iter().chain(&self.recent).chain(&self.pinned);
        all.filter(|snapshot| snapshot.count < goal)
            .max_by_key(|snapshot| snapshot.count)
    }
}
