//! The text files that a run had, for a run during which the author saved some.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use tickquad_base::assets::Patch;

/// The most files that a replay may list, over all of its editions.
const MOST_FILES: usize = 2_000_000;

/// Text files, by name.
pub type Texts = BTreeMap<String, Rc<str>>;

/// The files from a tick on. Each but the first of a run is a call of `Game::reloaded`.
///
/// A file that it does not name is the one on disk, unless only later editions have it.
#[derive(Clone, Debug, PartialEq)]
pub struct Edition {
    pub from: u64,
    pub texts: Rc<Texts>,
}

/// What turns the files on disk, which have these `checksums`, into the first of `editions`.
pub fn patch(editions: &[Edition], checksums: &BTreeMap<String, u32>) -> Patch {
    let mut patch = Patch::new();
    let Some((first, later)) = editions.split_first() else {
        return patch;
    };
    for name in checksums.keys().filter(|&it| !first.texts.contains_key(it)) {
        if later.iter().any(|edition| edition.texts.contains_key(name)) {
            patch.insert(name.clone(), None);
        }
    }
    for (name, text) in first.texts.iter() {
        if checksums.get(name) != Some(&crc32fast::hash(text.as_bytes())) {
            patch.insert(name.clone(), Some(text.clone().into()));
        }
    }
    patch
}

/// `editions` without the files that are the same in all of them.
pub(super) fn only_changes(editions: &[Edition]) -> Vec<Edition> {
    let [first, _, ..] = editions else {
        return Vec::new();
    };
    let is_same = |name: &&String| {
        let mut versions = editions.iter().map(|edition| edition.texts.get(*name));
        versions.all(|text| text == first.texts.get(*name))
    };
    without(editions, &first.texts.keys().filter(is_same).collect())
}

/// `editions` without as many of the largest files as leaves `limit` bytes to write.
pub(super) fn within(editions: &[Edition], limit: usize) -> Vec<Edition> {
    let mut bytes = BTreeMap::<&String, usize>::new();
    for (name, text) in changes(editions).flat_map(|(_, changed)| changed) {
        *bytes.entry(name).or_default() += text.map_or(0, str::len);
    }
    let (mut files, mut total) = (Vec::from_iter(bytes), 0);
    files.sort_by_key(|&(_, bytes)| bytes);
    files.retain(|(_, bytes)| {
        total += bytes;
        total > limit
    });
    without(editions, &files.into_iter().map(|(name, _)| name).collect())
}

fn without(editions: &[Edition], names: &BTreeSet<&String>) -> Vec<Edition> {
    let mut editions = editions.to_vec();
    for edition in &mut editions {
        Rc::make_mut(&mut edition.texts).retain(|name, _| !names.contains(name));
    }
    editions
}

/// Each edition as it is stored: its tick, and how it differs from the one before.
fn changes(editions: &[Edition]) -> impl Iterator<Item = (u64, BTreeMap<&String, Option<&str>>)> {
    editions.iter().enumerate().map(|(index, edition)| {
        let before = editions[..index].last().map(|it| &*it.texts);
        let mut changed = BTreeMap::new();
        for name in before
            .into_iter()
            .flat_map(Texts::keys)
            .chain(edition.texts.keys())
        {
            let text = edition.texts.get(name);
            if text != before.and_then(|before| before.get(name)) {
                changed.insert(name, text.map(|text| &**text));
            }
        }
        (edition.from, changed)
    })
}

pub(super) fn serialize<S: Serializer>(editions: &[Edition], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(changes(editions))
}

pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Edition>, D::Error> {
    let (mut editions, mut texts) = (Vec::<Edition>::new(), Rc::new(Texts::new()));
    let mut files = 0;
    for (from, changed) in Vec::<(u64, BTreeMap<String, Option<String>>)>::deserialize(from)? {
        for (name, text) in changed {
            let texts = Rc::make_mut(&mut texts);
            match text {
                Some(text) => texts.insert(name, text.into()),
                None => texts.remove(&name),
            };
        }
        files += texts.len();
        if files > MOST_FILES || editions.last().map_or(from > 0, |last| from < last.from) {
            return Err(D::Error::custom("too many editions, or out of order"));
        }
        let texts = texts.clone();
        editions.push(Edition { from, texts });
    }
    Ok(editions)
}
