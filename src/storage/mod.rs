//! Saves and settings: one JSON document for each key, `{"version": 1, "data": ...}`.

pub mod serde_rect;
mod settings;

pub use settings::Settings;

use crate::error::{Error, Result};
use crate::platform;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Something a game stores. Numbers, strings, `Option` and `Vec` are; for a type of your own,
/// write `impl Saved for Scores {}`.
///
/// A new field with `#[serde(default)]` needs nothing more. For other changes raise `VERSION`
/// and turn the old shape into the new one in `migrate`:
///
/// ```
/// use serde::{Deserialize, Serialize};
/// use tickquad::{OldSave, Result, Saved};
///
/// #[derive(Serialize, Deserialize)]
/// struct Scores { best: Vec<u32> }
///
/// #[derive(Deserialize)]
/// struct ScoresV1 { best: u32 }
///
/// impl Saved for Scores {
///     const VERSION: u32 = 2;
///
///     fn migrate(old: &OldSave) -> Result<Self> {
///         let ScoresV1 { best } = old.read()?;
///         Ok(Self { best: vec![best] })
///     }
/// }
/// ```
pub trait Saved: Serialize + DeserializeOwned {
    /// The version of the shape that this build writes.
    const VERSION: u32 = 1;

    /// Reads what a lower version wrote. By default it tries today's shape.
    fn migrate(old: &OldSave) -> Result<Self> {
        old.read()
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(impl Saved for $type {})*};
}
plain!(
    bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, String
);
impl<T: Serialize + DeserializeOwned> Saved for Option<T> {}
impl<T: Serialize + DeserializeOwned> Saved for Vec<T> {}

/// A stored value on its way through [`Saved::migrate`].
pub struct OldSave<'a> {
    key: &'a str,
    version: u32,
    text: &'a str,
}

#[derive(Serialize, Deserialize)]
struct Document<T> {
    version: u32,
    data: T,
}

impl<'a> OldSave<'a> {
    fn open(key: &'a str, text: &'a str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let version = parse::<IgnoredAny>(key, text)?.version;
        Ok(Self { key, version, text })
    }

    /// The [`Saved::VERSION`] that wrote it.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The value, in the shape it had then.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(parse(self.key, self.text)?.data)
    }

    fn refuse_newer<T: Saved>(&self) -> Result<()> {
        let message = "comes from a newer version of the game; it is kept, and not saved over";
        match self.version > T::VERSION {
            true => Err(problem(self.key, message)),
            false => Ok(()),
        }
    }

    fn upgrade<T: Saved>(&self) -> Result<T> {
        self.refuse_newer::<T>()?;
        match self.version < T::VERSION {
            true => T::migrate(self),
            false => self.read(),
        }
    }
}

fn parse<T: DeserializeOwned>(key: &str, text: &str) -> Result<Document<T>> {
    serde_json::from_str(text)
        .map_err(|error| problem(key, format!("cannot be read, and is kept: {error}")))
}

fn problem(key: &str, message: impl std::fmt::Display) -> Error {
    Error::new(format!("{key}.json"), message)
}

/// A game's saves, read once at the start and held in memory.
///
/// In `update`, use [`Tick::storage`](crate::Tick::storage): the runner writes what was saved
/// and shows any problem to the player, and replays, tests and monkeys write nothing.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    game: Option<String>,
    pub(crate) documents: BTreeMap<String, String>,
    /// Each key to write, with the unreadable text it replaces if that must be kept first.
    unwritten: BTreeMap<String, Option<String>>,
    problems: Vec<Error>,
}

impl Storage {
    /// Reads the storage of the game `id`, for use without the runner.
    pub fn open(id: &str) -> Self {
        let mut storage = Self::default();
        match platform::read_storage(id) {
            Ok(documents) => storage.documents = documents,
            Err(error) => storage.problems.push(error),
        }
        storage.game = Some(id.into());
        storage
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
        let version = T::VERSION;
        let text = serde_json::to_string(&Document { version, data }).map_err(|e| failed(&e))?;
        // JSON has no NaN, for one.
        serde_json::from_str::<Document<T>>(&text).map_err(|e| failed(&e))?;

        let mut unreadable = None;
        if let Some(before) = self.documents.get(key) {
            let old = OldSave::open(key, before);
            old.as_ref().map_or(Ok(()), OldSave::refuse_newer::<T>)?;
            unreadable = (old.and_then(|old| old.upgrade::<T>()).is_err()).then(|| before.clone());
        }
        self.unwritten.entry(key.into()).or_insert(unreadable);
        self.documents.insert(key.into(), text);
        Ok(())
    }

    /// Writes what was saved to a storage from [`open`](Self::open), and returns the problems
    /// since the last call. The runner does this for the storage of a `Tick`.
    pub fn flush(&mut self) -> Vec<Error> {
        match self.game.clone() {
            Some(game) => self.flush_to(Some(&game)),
            None => Vec::new(),
        }
    }

    pub(crate) fn flush_to(&mut self, game: Option<&str>) -> Vec<Error> {
        for (key, unreadable) in std::mem::take(&mut self.unwritten) {
            let Some(game) = game else { break };
            let written = (unreadable
                .as_ref()
                .map_or(Ok(()), |_| platform::keep_stored(game, &key)))
            .and_then(|()| platform::write_stored(game, &key, &self.documents[&key]));
            if let Err(why) = written {
                self.problems
                    .push(problem(&key, format!("not saved: {why}")));
                // The unreadable text is still stored, so the next save must see it again.
                self.documents.extend(unreadable.map(|text| (key, text)));
            }
        }
        std::mem::take(&mut self.problems)
    }
}
