//! The save: each level's best time. Finishing a level unlocks the next.

use crate::data::{Data, Level};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tickquad::Tick;

/// The key that they are saved under.
pub const SAVE: &str = "best-times";

/// Seconds, by the level's name, so that levels can be added and reordered.
type Times = BTreeMap<String, f32>;

#[derive(Clone, Serialize, Deserialize)]
pub struct BestTimes(Times);

impl BestTimes {
    pub fn load(tick: &mut Tick) -> Self {
        Self(tick.storage.load(SAVE).unwrap_or_default())
    }

    pub fn of(&self, level: &Level) -> Option<f32> {
        self.0.get(level.map.name()).copied()
    }

    /// Saves `time` if it is a new best, and returns whether it is.
    pub fn record(&mut self, level: &Level, time: f32, tick: &mut Tick) -> bool {
        let is_best = self.keep_lower(level.map.name(), time);
        if is_best {
            tick.storage.save(SAVE, &self.0);
        }
        is_best
    }

    /// Takes in what another tab or copy of the game has saved.
    pub fn merge(&mut self, tick: &mut Tick) {
        let Some(theirs) = tick.storage.load::<Times>(SAVE) else {
            return;
        };
        for (name, &time) in &theirs {
            self.keep_lower(name, time);
        }
        // Both saved at once, and the other had not heard of ours.
        if self.0 != theirs {
            tick.storage.save(SAVE, &self.0);
        }
    }

    fn keep_lower(&mut self, name: &str, time: f32) -> bool {
        let is_lower = self.0.get(name).is_none_or(|&best| time < best);
        if is_lower {
            self.0.insert(name.into(), time);
        }
        is_lower
    }

    pub fn has_any(&self, data: &Data) -> bool {
        data.levels.iter().any(|level| self.of(level).is_some())
    }

    /// The first level that has never been finished.
    pub fn unfinished_level(&self, data: &Data) -> Option<usize> {
        data.levels
            .iter()
            .position(|level| self.of(level).is_none())
    }

    pub fn is_unlocked(&self, level: usize, data: &Data) -> bool {
        let is_finished = |index: usize| self.of(&data.levels[index]).is_some();
        level == 0 || is_finished(level - 1) || is_finished(level)
    }
}
