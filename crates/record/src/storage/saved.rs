//! One stored value: a JSON document, `{"version": 1, "data": ...}`.

use super::json;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use tickquad_base::error::{Error, Result};

/// Something a game stores. Numbers, strings, `Option`, `Vec`, maps and sets are; for a type of your own,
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
impl<T> Saved for BTreeSet<T> where Self: Serialize + DeserializeOwned {}
impl<T, S> Saved for HashSet<T, S> where Self: Serialize + DeserializeOwned {}
impl<K, V> Saved for BTreeMap<K, V> where Self: Serialize + DeserializeOwned {}
impl<K, V, S> Saved for HashMap<K, V, S> where Self: Serialize + DeserializeOwned {}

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
    pub(super) fn open(key: &'a str, text: &'a str) -> Result<Self> {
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

    pub(super) fn refuse_newer<T: Saved>(&self) -> Result<()> {
        let message = "comes from a newer version of the game; it is kept, and not saved over";
        match self.version > T::VERSION {
            true => Err(problem(self.key, message)),
            false => Ok(()),
        }
    }

    pub(super) fn upgrade<T: Saved>(&self) -> Result<T> {
        self.refuse_newer::<T>()?;
        match self.version < T::VERSION {
            true => T::migrate(self),
            false => self.read(),
        }
    }
}

fn parse<T: DeserializeOwned>(key: &str, text: &str) -> Result<Document<T>> {
    json::from_str(text)
        .map_err(|error| problem(key, format!("cannot be read, and is kept: {error}")))
}

pub(super) fn problem(key: &str, message: impl std::fmt::Display) -> Error {
    Error::new(format!("{key}.json"), message)
}

/// The document for `data`, if it would load again: JSON has no NaN, for one.
pub(super) fn document<T: Saved>(data: &T) -> serde_json::Result<String> {
    let version = T::VERSION;
    let text = json::to_string(&Document { version, data })?;
    json::from_str::<Document<T>>(&text).map(|_| text)
}
