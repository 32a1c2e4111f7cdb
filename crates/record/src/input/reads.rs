//! Which parts of its input a tick looked at. Replays leave out the rest: they stay small, and
//! hold no stray typing.

use super::Side;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// A part of the input that is recorded only when read.
#[derive(Clone, Copy)]
pub enum Part {
    Text,
    Control,
    Device,
    /// Any stick or trigger of the player in this slot.
    Analog(usize),
    // Of player 1. These two decide what the on-screen pad shows.
    Stick(Side),
    Trigger(Side),
}

/// A set of [`Part`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts(u16);

impl Parts {
    fn bit(part: Part) -> u16 {
        1 << match part {
            Part::Text => 0,
            Part::Control => 1,
            Part::Device => 2,
            Part::Stick(side) => 3 + side as usize,
            Part::Trigger(side) => 5 + side as usize,
            Part::Analog(slot) => 7 + slot,
        }
    }

    pub fn has(self, part: Part) -> bool {
        self.0 & Self::bit(part) != 0
    }

    pub fn of(parts: &[Part]) -> Self {
        Self(parts.iter().fold(0, |all, &part| all | Self::bit(part)))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Reads {
    /// Shared with the clones made in this tick, so that what they read counts too.
    now: Arc<AtomicU16>,
    /// What the replay must hold of the last tick that ended.
    pub to_record: Parts,
    /// What that tick read.
    pub last: Parts,
    /// What any tick so far has read.
    pub ever: Parts,
}

impl Reads {
    pub fn note(&self, part: Part) {
        self.now.fetch_or(Parts::bit(part), Relaxed);
    }

    pub fn start_tick(&mut self) {
        match Arc::get_mut(&mut self.now) {
            Some(now) => *now.get_mut() = 0,
            None => self.now = Arc::default(),
        }
    }

    pub fn end_tick(&mut self) {
        let read = self.now.load(Relaxed);
        self.last = Parts(read);
        self.ever.0 |= read;
        // A clone that outlives its tick may yet read any part of it.
        let is_kept = Arc::strong_count(&self.now) > 1;
        self.to_record = Parts(if is_kept { u16::MAX } else { read });
    }
}
