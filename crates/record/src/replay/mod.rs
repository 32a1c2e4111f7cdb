//! A playthrough, kept as what it started from and what the player did.

mod checkpoint;
mod editions;
mod file;
mod verify;

pub use checkpoint::Checkpoint;
pub use editions::{Edition, Texts, patch};

use crate::door::Mail;
use crate::input::{Bindings, Event, press_code, split_code};
use crate::storage::{Arrivals, Saves};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tickquad_base::error::{Error, Result};
use tickquad_base::time::Date;

/// The state is hashed after every so many ticks. Part of the file format.
pub const CHECK_EVERY: u64 = 60;

/// The format of new recordings. Raise it when what the library hashes changes.
pub const FORMAT: u32 = 3;

/// All that a run takes from outside, besides its events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub seed: u64,
    pub tick_rate: u32,
    /// A page cannot quit, and a menu may differ for it.
    pub can_quit: bool,
    pub storage: Saves,
    #[serde(default, skip_serializing_if = "Arrivals::is_empty")]
    pub arrivals: Arrivals,
    /// The code that was played in place of the game, as by `--run`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
    #[serde(default)]
    pub today: Date,
    /// A file has each letter in its event.
    #[serde(skip)]
    pub mail: Mail,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            seed: 0,
            tick_rate: 60,
            can_quit: true,
            storage: Saves::default(),
            arrivals: Arrivals::default(),
            run: None,
            today: Date::default(),
            mail: Mail::default(),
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
    /// The text files that the run had, where that is known.
    #[serde(default, with = "editions", skip_serializing_if = "Vec::is_empty")]
    pub editions: Vec<Edition>,
    /// In order. The replay is played from the last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checkpoints: Vec<Checkpoint>,
    pub ticks: u64,
    pub last_hash: Option<u64>,
    /// The panic that ended the run, if one did.
    pub panic: Option<String>,
    /// Each event with its tick, in order.
    #[serde(skip)]
    pub events: Vec<(u64, Event)>,
    #[serde(skip)]
    pub checks: Vec<u32>,
    /// Whether an earlier release made the hashes, which then need not be today's.
    #[serde(skip)]
    pub is_of_older_format: bool,
}

impl Replay {
    /// A run that has yet to begin.
    pub fn new(start: Start) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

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

    /// How many ticks have run where it begins to play.
    pub fn first_tick(&self) -> u64 {
        self.checkpoints.last().map_or(0, |last| last.tick)
    }

    pub fn events_at(&self, tick: u64) -> impl Iterator<Item = Event> {
        self.events_near(tick, 0)
    }

    /// The same, but quick if they begin at the position `guess`.
    pub fn events_near(&self, tick: u64, guess: usize) -> impl Iterator<Item = Event> {
        let is_earlier = |&(at, _): &(u64, Event)| at < tick;
        let first = match self.events.split_at_checked(guess) {
            Some((before, after))
                if before.last().is_none_or(is_earlier)
                    && !after.first().is_some_and(is_earlier) =>
            {
                guess
            }
            _ => self.events.partition_point(is_earlier),
        };
        let events = self.events[first..].iter();
        events
            .take_while(move |&&(at, _)| at == tick)
            .map(|&(_, event)| event)
    }

    /// Its first `ticks` ticks.
    pub fn until(&self, ticks: u64) -> Self {
        let mut first = Self {
            ticks,
            last_hash: None,
            panic: None,
            ..self.clone()
        };
        (first.events).truncate(self.events.partition_point(|&(at, _)| at < ticks));
        first.checks.truncate((ticks / CHECK_EVERY) as usize);
        first.editions.retain(|edition| edition.from <= ticks);
        first.checkpoints.retain(|it| it.tick <= ticks);
        first
    }

    /// Forgets the largest text files, until the rest take `bytes` at most.
    pub fn keep_texts_within(&mut self, bytes: usize) {
        self.editions = editions::within(&self.editions, bytes);
    }

    /// Renumbers the actions by name, so that a replay outlives changes to the bindings.
    pub fn adapt_to(&mut self, bindings: &Bindings) {
        let actions: Vec<_> = bindings.actions().map(|a| a.to_string()).collect();
        self.events.retain_mut(|(_, event)| {
            let (Event::Press(code) | Event::Release(code)) = event else {
                return true;
            };
            let (channel, index) = split_code(*code);
            let channel = if bindings.has_seats() { channel } else { 0 };
            let now = actions.iter().position(|name| *name == self.actions[index]);
            now.map(|now| *code = press_code(channel, now)).is_some()
        });
        self.actions = actions;
    }
}
