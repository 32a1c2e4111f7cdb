//! The final input of the latest ticks, with the hashes by which peers compare their pasts.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use tickquad_base::hash::hash;
use tickquad_record::round::Intents;

/// Two peers whose chains differ have parted ways. Two whose states alone differ have a desync.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    /// A hash of all the input so far.
    pub chain: u32,
    /// A hash of all the states so far.
    pub state: u32,
}

/// How a match stands after some number of ticks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The input of the last of those ticks.
    pub row: Intents,
    pub stamp: Stamp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Log {
    start: u32,
    /// After `start` ticks, and after each later one. It is never empty.
    entries: VecDeque<Entry>,
}

impl Log {
    pub fn new(start: u32, entry: Entry) -> Self {
        let entries = [entry].into();
        Self { start, entries }
    }

    /// The first tick whose input is kept.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The first tick whose input is not yet final.
    pub fn end(&self) -> u32 {
        self.start + self.entries.len() as u32 - 1
    }

    pub fn after(&self, ticks: u32) -> Option<Entry> {
        self.entries
            .get(ticks.checked_sub(self.start)? as usize)
            .copied()
    }

    pub fn last(&self) -> Entry {
        self.entries[self.entries.len() - 1]
    }

    pub fn rows_from(&self, tick: u32) -> impl Iterator<Item = Intents> {
        let skipped = tick.saturating_sub(self.start) as usize + 1;
        self.entries.iter().skip(skipped).map(|entry| entry.row)
    }

    /// Adds a tick, whose state is not known until it has been played.
    pub fn push(&mut self, row: Intents) {
        let chain = hash(&(self.last().stamp.chain, row)) as u32;
        let stamp = Stamp { chain, state: 0 };
        self.entries.push_back(Entry { row, stamp });
    }

    /// Notes the hash of the state that `tick` left.
    pub fn seal(&mut self, tick: u32, state: u64) {
        let index = (tick - self.start) as usize;
        let before = self.entries[index].stamp.state;
        self.entries[index + 1].stamp.state = hash(&(before, state)) as u32;
    }

    /// Adds what is new in the host's `rows`, up to the tick `limit`. It returns false if they
    /// contradict this log.
    pub fn extend(&mut self, from: u32, chain: u32, rows: &[Intents], limit: u32) -> bool {
        let Some(before) = self.after(from) else {
            return true;
        };
        if before.stamp.chain != chain {
            return false;
        }
        for (tick, &row) in (from..limit).zip(rows) {
            match self.after(tick + 1) {
                Some(entry) if entry.row != row => return false,
                Some(_) => {}
                None => self.push(row),
            }
        }
        true
    }

    pub fn forget_before(&mut self, tick: u32) {
        let count = tick.min(self.end()).saturating_sub(self.start);
        self.entries.drain(..count as usize);
        self.start += count;
    }
}
