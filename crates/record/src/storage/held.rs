//! A run's storage at one tick, for a checkpoint.

use super::found::Saves;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What the game has made of a save.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Read {
    Never,
    Failed,
    Partly,
    Whole,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// They count as unread until the game reads them after the checkpoint.
    pub(super) saves: Saves,
    /// For each key, how it had been read and whether it came late. That decides only which copies
    /// the disk keeps.
    pub(super) reads: BTreeMap<String, (Read, bool)>,
    pub(super) write_failed: bool,
}

impl Held {
    /// No more than the run needs to play the same again.
    pub fn as_used(&self) -> Self {
        Self {
            saves: self.saves.as_used(),
            reads: BTreeMap::new(),
            write_failed: self.write_failed,
        }
    }
}
