//! Saves and settings: one document for each key.

mod json;
mod saved;
pub mod serde_rect;
mod settings;

pub use saved::{OldSave, Saved};
pub use settings::Settings;

use saved::problem;
use std::collections::BTreeMap;
use std::sync::{Arc, Once};
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;

/// A game's saves, read once at the start and held in memory.
///
/// In `update`, use `Tick::storage`: the runner writes what was saved
/// and shows any problem to the player, and replays, tests and monkeys write nothing.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    game: Option<String>,
    /// Shared, so that a snapshot of the game does not copy them.
    documents: BTreeMap<String, Arc<str>>,
    /// Each key to write, with the unreadable text it replaces if that must be kept first.
    unwritten: BTreeMap<String, Option<Arc<str>>>,
    problems: Vec<Error>,
    /// How many of the problems are from earlier ticks, or `flush` has returned.
    known_problems: usize,
    write_failed: bool,
}

impl Storage {
    /// Reads the storage of the game `id`, for use without the runner.
    pub fn open(id: &str) -> Self {
        let mut storage = match platform::read_storage(id) {
            Ok(documents) => Self::holding(&documents),
            Err(error) => Self {
                problems: vec![error],
                ..Self::default()
            },
        };
        storage.game = Some(id.into());
        storage
    }

    #[doc(hidden)]
    pub fn holding(documents: &BTreeMap<String, String>) -> Self {
        let shared = documents
            .iter()
            .map(|(key, text)| (key.clone(), text.as_str().into()));
        Self {
            documents: shared.collect(),
            ..Self::default()
        }
    }

    #[doc(hidden)]
    pub fn documents(&self) -> BTreeMap<String, String> {
        let documents = self.documents.iter();
        documents
            .map(|(key, text)| (key.clone(), text.to_string()))
            .collect()
    }

    /// The value saved under `key`. One that is corrupt or too new is reported, and is `None`.
    pub fn load<T: Saved>(&mut self, key: &str) -> Option<T> {
        let key = &key.to_ascii_lowercase();
        let value = OldSave::open(key, self.documents.get(key)?).and_then(|old| old.upgrade());
        value.map_err(|error| self.problems.push(error)).ok()
    }

    /// Saves `value` under `key`, a name of ASCII letters (of any case), digits, `-` and `_`.
    ///
    /// A corrupt value there is first copied aside. One from a newer version stays where it
    /// is: then, as with any value that would not load again, this reports and returns false.
    pub fn save<T: Saved>(&mut self, key: &str, value: &T) -> bool {
        let saved = self.try_save(&key.to_ascii_lowercase(), value);
        saved.map_err(|error| self.problems.push(error)).is_ok()
    }

    fn try_save<T: Saved>(&mut self, key: &str, data: &T) -> Result<()> {
        let failed = |why: &dyn std::fmt::Display| problem(key, format!("not saved: {why}"));
        let allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
        if key.is_empty() || !key.chars().all(allowed) {
            return Err(failed(&"a key may hold only a-z, 0-9, - and _"));
        }
        let text = saved::document(data).map_err(|e| failed(&e))?;

        let mut unreadable = None;
        if let Some(before) = self.documents.get(key) {
            let old = OldSave::open(key, before);
            old.as_ref().map_or(Ok(()), OldSave::refuse_newer::<T>)?;
            unreadable = (old.and_then(|old| old.upgrade::<T>()).is_err()).then(|| before.clone());
        }
        self.unwritten.entry(key.into()).or_insert(unreadable);
        self.documents.insert(key.into(), text.into());
        self.write_failed = false;
        Ok(())
    }

    /// Deletes what is saved under `key`, and returns whether there was anything. A value that
    /// is too damaged to be read is first copied aside.
    pub fn remove(&mut self, key: &str) -> bool {
        let Some((key, text)) = self.documents.remove_entry(&key.to_ascii_lowercase()) else {
            return false;
        };
        let unreadable = OldSave::open(&key, &text).is_err().then_some(text);
        self.unwritten.entry(key).or_insert(unreadable);
        self.write_failed = false;
        true
    }

    /// Whether the latest save failed to reach the disk or the browser. In `update` this is known
    /// from the tick after the save, and a replay repeats the answer.
    pub fn write_failed(&self) -> bool {
        self.write_failed
    }

    /// Writes what was saved to a storage from [`open`](Self::open), and returns the problems
    /// since the last call.
    ///
    /// It cannot write a `Tick`'s storage, and warns of that: the runner does so after the tick,
    /// and [`write_failed`](Self::write_failed) then says how it went.
    pub fn flush(&mut self) -> Vec<Error> {
        if let Some(game) = self.game.clone() {
            self.write_failed |= !self.write_to(Some(&game));
            return self.take_problems();
        }
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            platform::warn(
                "warning: `flush` writes only a storage from `Storage::open`. The runner writes \
             `tick.storage` after the tick, and `write_failed` then says how that went.",
            )
        });
        let known = std::mem::replace(&mut self.known_problems, self.problems.len());
        self.problems[known..].to_vec()
    }

    #[doc(hidden)]
    pub fn begin_tick(&mut self, write_failed: bool) {
        self.write_failed |= write_failed;
        self.known_problems = self.problems.len();
    }

    #[doc(hidden)]
    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    /// Writes the changes to the storage of `game`, or drops them. Returns false if any failed.
    #[doc(hidden)]
    pub fn write_to(&mut self, game: Option<&str>) -> bool {
        let problems = self.problems.len();
        for (key, unreadable) in std::mem::take(&mut self.unwritten) {
            let Some(game) = game else { break };
            let text = self.documents.get(&key).map(AsRef::as_ref);
            let kept = match unreadable {
                Some(_) => platform::keep_stored(game, &key),
                None => Ok(()),
            };
            if let Err(why) = kept.and_then(|()| platform::write_stored(game, &key, text)) {
                self.problems
                    .push(problem(&key, format!("not saved: {why}")));
                // The unreadable text is still stored, so the next save must see it again.
                self.documents.extend(unreadable.map(|text| (key, text)));
            }
        }
        self.problems.len() == problems
    }

    #[doc(hidden)]
    pub fn take_problems(&mut self) -> Vec<Error> {
        self.known_problems = 0;
        std::mem::take(&mut self.problems)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_shares_the_saves() {
        let mut storage = Storage::default();
        storage.save("s", &vec![1; 100]);
        assert!(Arc::ptr_eq(
            &storage.documents["s"],
            &storage.clone().documents["s"]
        ));
    }
}
