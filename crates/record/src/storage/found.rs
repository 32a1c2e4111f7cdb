//! The saves that a run was given, as its replay holds them.

use super::saved;
use crate::input::Event;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A save over this size is forgotten if another arrives before the game has read it.
const LARGE: usize = 16 << 10;

/// How much of a save the course of a run depends on.
#[derive(Clone, Copy)]
pub(super) enum Use {
    /// That there is one, and its version.
    Outline = 1,
    Whole = 2,
}

/// A save that this run did not write.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(super) struct Found {
    pub text: Arc<str>,
    /// The greatest [`Use`] so far. The replay shares it with the game's `Storage`, because the
    /// replay of a panic is written in the middle of a tick, perhaps the very one that read it.
    used: Arc<AtomicU8>,
}

impl Found {
    fn new(text: Arc<str>) -> Self {
        let used = Arc::default();
        Self { text, used }
    }

    pub fn note(&self, used: Use) {
        self.used.fetch_max(used as u8, Relaxed);
    }

    fn has_been(&self, used: Use) -> bool {
        self.used.load(Relaxed) >= used as u8
    }

    fn as_used(&self) -> Self {
        match self.has_been(Use::Whole) {
            true => self.clone(),
            false => saved::outline(&self.text).into(),
        }
    }
}

impl PartialEq for Found {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl From<String> for Found {
    fn from(text: String) -> Self {
        Self::new(text.into())
    }
}

impl From<Found> for String {
    fn from(found: Found) -> Self {
        found.text.as_ref().into()
    }
}

/// The saves at the start of a run, by key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Saves(pub(super) BTreeMap<String, Found>);

impl Saves {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    /// No more than the run needs to play the same again.
    pub fn as_used(&self) -> Self {
        let used = self.0.iter().filter(|(_, it)| it.has_been(Use::Outline));
        Self(used.map(|(key, it)| (key.clone(), it.as_used())).collect())
    }
}

impl<K: Into<String>, T: Into<Arc<str>>> FromIterator<(K, T)> for Saves {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(texts: I) -> Self {
        let found = |(key, text): (K, T)| (key.into(), Found::new(text.into()));
        Self(texts.into_iter().map(found).collect())
    }
}

/// The saves written or removed elsewhere during a run. [`Event::SavedElsewhere`] has a position
/// in this list, so it only ever grows, also when the run is rewound.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrivals(pub(super) Vec<(String, Option<Found>)>);

impl Arrivals {
    /// The event for the one at `index`, if there is one.
    pub(crate) fn event(&self, index: u64) -> Option<Event> {
        (index < self.0.len() as u64).then_some(Event::SavedElsewhere(index as u32))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the event that tells a tick of it.
    pub fn add(&mut self, key: &str, text: Option<Arc<str>>) -> Event {
        // Another copy that saves all the time must not fill this one's memory.
        if let Some((_, Some(last))) = self.0.iter_mut().rfind(|(other, _)| other == key)
            && last.text.len() > LARGE
        {
            *last = last.as_used();
        }
        self.0.push((key.into(), text.map(Found::new)));
        Event::SavedElsewhere(self.0.len() as u32 - 1)
    }

    /// No more than a run with these `events` needs to play the same again.
    pub fn as_used(&self, events: &[(u64, Event)]) -> Self {
        let mut used = Vec::new();
        for &(_, event) in events {
            if let Event::SavedElsewhere(index) = event {
                let index = index as usize;
                let (key, found) = &self.0[index];
                used.resize(used.len().max(index + 1), Default::default());
                used[index] = (key.clone(), found.as_ref().map(Found::as_used));
            }
        }
        Self(used)
    }
}
