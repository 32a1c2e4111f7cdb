//! A playthrough, kept as what it started from and what the player did.

mod file;

use crate::input::Bindings;
use crate::input::Event;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tickquad_base::error::{Error, Result};

/// The state is hashed after every so many ticks. Part of the file format.
pub const CHECK_EVERY: u64 = 60;

/// The format of new recordings.
pub const FORMAT: u32 = 2;

/// All that a run takes from outside before its first tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// The file's first line has it. A run keeps to the rules of the format it began in.
    #[serde(skip)]
    pub format: u32,
    pub seed: u64,
    pub tick_rate: u32,
    /// A page cannot quit, and a menu may differ for it.
    pub can_quit: bool,
    pub storage: BTreeMap<String, String>,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            format: FORMAT,
            seed: 0,
            tick_rate: 60,
            can_quit: true,
            storage: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The `id` of the game that recorded it.
    pub game: String,
    pub start: Start,
    /// What the numbers in press and release events stand for.
    pub actions: Vec<String>,
    pub assets: BTreeMap<String, u32>,
    pub ticks: u64,
    pub last_hash: Option<u64>,
    /// The panic that ended the run, if one did.
    pub panic: Option<String>,
    /// Each event with its tick, in order.
    #[serde(skip)]
    pub events: Vec<(u64, Event)>,
    #[serde(skip)]
    pub checks: Vec<u32>,
}

impl Replay {
    /// Reads a replay of the game `id`, for its bindings of today.
    pub fn open(name: &str, bytes: &[u8], id: &str, bindings: &Bindings) -> Result<Self> {
        let mut replay = Self::decode(name, bytes)?;
        if replay.game != id {
            let message = format!("this is a replay of `{}`, not of `{id}`", replay.game);
            return Err(Error::new(name, message));
        }
        replay.adapt_to(bindings);
        Ok(replay)
    }

    pub fn events_at(&self, tick: u64) -> impl Iterator<Item = Event> {
        let first = self.events.partition_point(|&(at, _)| at < tick);
        let events = self.events[first..].iter();
        events
            .take_while(move |&&(at, _)| at == tick)
            .map(|&(_, event)| event)
    }

    /// Forgets all after the first `ticks` ticks.
    #[cfg(any(debug_assertions, not(target_arch = "wasm32")))]
    pub fn truncate(&mut self, ticks: u64) {
        self.ticks = ticks;
        self.events.retain(|&(at, _)| at < ticks);
        self.checks.truncate((ticks / CHECK_EVERY) as usize);
    }

    /// Renumbers the actions by name, so that a replay outlives changes to the bindings.
    pub fn adapt_to(&mut self, bindings: &Bindings) {
        let actions: Vec<_> = bindings.actions().map(|a| a.to_string()).collect();
        self.events.retain_mut(|(_, event)| {
            let (Event::Press(index) | Event::Release(index)) = event else {
                return true;
            };
            let name = &self.actions[usize::from(*index)];
            let now = actions.iter().position(|other| other == name);
            now.map(|now| *index = now as u8).is_some()
        });
        self.actions = actions;
    }

    /// Compares `ours`, a run on this replay's input, after its latest tick. `hash` gives its
    /// state's hash.
    pub fn verify(&self, name: &str, ours: &Self, hash: impl FnOnce() -> u64) -> Result<()> {
        let checked = ours.checks.len().checked_sub(1);
        let check_holds = checked.is_none_or(|last| {
            (self.checks.get(last)).is_none_or(|&theirs| theirs == ours.checks[last])
        });
        let end_holds = ours.ticks < self.ticks || self.last_hash.is_none_or(|last| last == hash());
        if check_holds && end_holds {
            return Ok(());
        }
        let from = ours.ticks.saturating_sub(1) / CHECK_EVERY * CHECK_EVERY;
        let mut changed: Vec<&str> = Vec::new();
        for file in self.assets.keys().chain(ours.assets.keys()) {
            if self.assets.get(file) != ours.assets.get(file) && !changed.contains(&&**file) {
                changed.push(file);
            }
        }
        let cause = match changed.is_empty() {
            true => "The assets are the same as the recording's, so either the code has changed \
                     or `update` used something besides its data and its tick."
                .into(),
            false => format!(
                "These assets differ from the recording's: {}.",
                changed.join(", ")
            ),
        };
        let to = ours.ticks;
        let message = format!("the replay diverged between ticks {from} and {to}. {cause}");
        Err(Error::new(name, message))
    }
}
