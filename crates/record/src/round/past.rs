use super::intent::{Intent, Intents};
use crate::leb128::{get, put};
use serde::{Deserialize, Serialize};

/// The input of every tick of a round so far, at about four bytes for each change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Past {
    /// Each change of one player's input: the ticks since the change before, and then the
    /// [`Intent`], with the player's slot in its first byte.
    changes: Vec<u8>,
    ticks: u32,
    last_change: u32,
    last: Intents,
}

const SLOT_SHIFT: u8 = 6;

impl Past {
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Adds a tick.
    pub fn push(&mut self, intents: Intents) {
        for (slot, (now, before)) in intents.into_iter().zip(self.last).enumerate() {
            if now != before.carried_on() {
                let gap = self.ticks.saturating_sub(self.last_change);
                put(&mut self.changes, gap.into());
                self.last_change = self.ticks;
                let first = self.changes.len();
                now.write(before, &mut self.changes);
                self.changes[first] |= (slot as u8) << SLOT_SHIFT;
            }
        }
        (self.last, self.ticks) = (intents, self.ticks.saturating_add(1));
    }

    /// Adds ticks in which nobody changes anything.
    pub(super) fn carry_on(&mut self, ticks: u32) {
        self.ticks += ticks;
    }

    /// The input of each tick.
    pub fn iter(&self) -> impl Iterator<Item = Intents> {
        let mut reader = Reader::default();
        std::iter::from_fn(move || reader.next(self))
    }
}

/// A place in a [`Past`]. It borrows nothing, so a game's state can hold it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reader {
    offset: usize,
    ticks: u32,
    last_change: u32,
    last: Intents,
}

impl Reader {
    /// The input of the next tick of `past`, unless that has ended.
    pub fn next(&mut self, past: &Past) -> Option<Intents> {
        if self.ticks >= past.ticks {
            return None;
        }
        self.last = self.last.map(Intent::carried_on);
        while self.take_change(past).is_some() {}
        self.ticks += 1;
        Some(self.last)
    }

    /// Takes the next change, if it belongs to this tick.
    fn take_change(&mut self, past: &Past) -> Option<()> {
        let mut rest = past.changes.get(self.offset..)?;
        let waited = u64::from(self.ticks.wrapping_sub(self.last_change));
        get(&mut rest).filter(|&gap| gap == waited)?;
        let intent = &mut self.last[usize::from(rest.first()? >> SLOT_SHIFT)];
        *intent = Intent::read(*intent, &mut rest)?;
        (self.offset, self.last_change) = (past.changes.len() - rest.len(), self.ticks);
        Some(())
    }
}
