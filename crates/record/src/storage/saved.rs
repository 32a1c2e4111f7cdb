//! One stored value: a JSON document, `{"version": 1, "data": ...}`.

use super::json;
use super::problem::{self, Problem, UNREADABLE};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use tickquad_base::error::Result;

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

#[derive(Deserialize)]
struct Document<T> {
    version: u32,
    data: T,
}

impl OldSave<'_> {
    /// The [`Saved::VERSION`] that wrote it.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The value, in the shape it had then.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(parse(self.key, self.text)?.data)
    }
}

fn parse<T: DeserializeOwned>(key: &str, text: &str) -> Result<Document<T>> {
    let unreadable = |why| problem::error(key, format!("cannot be read, and is kept: {why}"));
    if text.is_empty() {
        return Err(unreadable("it is empty, locked or not UTF-8 text".into()));
    }
    json::from_str(text.trim_start_matches('\u{feff}')).map_err(|why| unreadable(why.to_string()))
}

/// The value in `text`, migrated if it is of an older version.
pub(super) fn read<T: Saved>(key: &str, text: &str) -> Result<T, Problem> {
    let unreadable = |detail| Problem {
        words: UNREADABLE,
        detail,
    };
    let version = parse::<IgnoredAny>(key, text).map_err(unreadable)?.version;
    let old = OldSave { key, version, text };
    match version.cmp(&T::VERSION) {
        Ordering::Less => T::migrate(&old).map_err(unreadable),
        Ordering::Equal => old.read().map_err(unreadable),
        Ordering::Greater => Err(Problem::newer(key)),
    }
}

/// `None` if `text` is damaged.
pub(super) fn version(text: &str) -> Option<u32> {
    Some(parse::<IgnoredAny>("", text).ok()?.version)
}

/// A document with the version of `text`, and none of its data.
pub(super) fn outline(text: &str) -> String {
    let empty = |version| format!(r#"{{"version":{version},"data":"left out"}}"#);
    version(text).map(empty).unwrap_or_default()
}

/// The document for `data`, if it would load again.
pub fn document<T: Saved>(data: &T) -> serde_json::Result<String> {
    let text = write(data)?;
    json::from_str::<Document<T>>(&text).map(|_| text)
}

fn write<T: Saved>(data: &T) -> serde_json::Result<String> {
    let (version, data) = (T::VERSION, json::to_string(data)?);
    Ok(format!(r#"{{"version":{version},"data":{data}}}"#))
}

/// Whether saving `value`, which was read from `text`, would lose nothing of it. Serde passes
/// over a field that the type does not have, such as one that was renamed.
pub(super) fn holds_all<T: Saved>(value: &T, text: &str) -> bool {
    write(value).is_ok_and(|again| again == text || has_fields_of(&again, text))
}

fn has_fields_of(new: &str, old: &str) -> bool {
    // Not the values: a `HashSet` comes out in any order.
    fn covers(new: &Value, old: &Value) -> bool {
        match old {
            Value::Object(fields) => fields.iter().all(|(name, old)| covers(&new[name], old)),
            Value::Array(items) => {
                (items.iter().enumerate()).all(|(at, old)| covers(&new[at], old))
            }
            _ => old.is_null() || !new.is_null(),
        }
    }
    match (parse::<Value>("", new), parse::<Value>("", old)) {
        (Ok(new), Ok(old)) => new.version == old.version && covers(&new.data, &old.data),
        _ => false,
    }
}
