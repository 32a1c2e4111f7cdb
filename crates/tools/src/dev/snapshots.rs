//! A bounded store of states, from which any tick of a run is a short way.

use crate::run::{Run, Snapshot};
use std::collections::VecDeque;
use tickquad_base::platform;

/// A large state is kept less often, so that all take about this much.
const MOST_BYTES: usize = 64 << 20;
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
    scales: Scales,
}

/// Finds out how large a snapshot is.
#[derive(Default)]
struct Scales {
    bytes: usize,
    /// How many snapshots are taken before the next is weighed.
    rest: usize,
    /// How long the last few took to copy, in microseconds.
    times: [usize; 3],
}

impl Scales {
    fn take(&mut self, run: &dyn Run) -> Option<Snapshot> {
        let started = platform::clock();
        let snapshot = run.snapshot()?;
        self.times.rotate_left(1);
        self.times[0] = (platform::clock() - started).as_micros() as usize;
        if self.rest == 0 {
            // Where no hook shows the state, only the time to copy it tells its size.
            let by_time = self.times.iter().min().unwrap_or(&0).saturating_mul(4000);
            self.bytes = run.weight().unwrap_or(by_time);
            // Weighing a large state would be felt.
            self.rest = (self.bytes >> 13).clamp(1, 20);
        }
        self.rest -= 1;
        Some(snapshot)
    }
}

impl Snapshots {
    pub fn new() -> Self {
        Self {
            spread: Vec::new(),
            spacing: 120,
            recent: VecDeque::new(),
            pinned: None,
            pinned_tick: 0,
            scales: Scales::default(),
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
            self.pinned = self.scales.take(run);
        }
        if now.is_multiple_of(self.spacing) {
            if !self.spread.iter().any(is_now) {
                self.spread.extend(self.scales.take(run));
                self.thin_out();
            }
        } else if is_near && now.is_multiple_of(RECENT_EVERY) {
            self.keep(run);
        }
    }

    /// Keeps this state, for a while.
    pub fn keep(&mut self, run: &dyn Run) {
        if self.all().all(|snapshot| snapshot.count != run.count()) {
            self.recent.extend(self.scales.take(run));
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        let room = MOST_BYTES / self.scales.bytes.max(1);
        let recent = (room / 3).clamp(1, RECENT_KEPT);
        while self.spread.len() > room.saturating_sub(recent).clamp(1, SPREAD_KEPT) {
            self.spacing *= 2;
            (self.spread).retain(|snapshot| snapshot.count.is_multiple_of(self.spacing));
        }
        self.recent
            .drain(..self.recent.len().saturating_sub(recent));
    }

    pub fn all(&self) -> impl Iterator<Item = &Snapshot> {
        self.spread.iter().chain(&self.recent).chain(&self.pinned)
    }

    pub fn forget_from(&mut self, tick: u64) {
        self.spread.retain(|snapshot| snapshot.count < tick);
        self.recent.retain(|snapshot| snapshot.count < tick);
        self.pinned.take_if(|snapshot| snapshot.count >= tick);
    }

    /// The latest that is earlier than `goal`.
    pub fn before(&self, goal: u64) -> Option<&Snapshot> {
        self.all()
            .filter(|snapshot| snapshot.count < goal)
            .max_by_key(|snapshot| snapshot.count)
    }
}
