//! The text files that a run had, for a run during which the author saved some.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use std::collections::BTreeMap;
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
    without(editions, |name| {
        let mut versions = editions.iter().map(|edition| edition.texts.get(name));
        versions.all(|text| text == first.texts.get(name))
    })
}

/// `editions` without as many of the largest files as leaves `limit` bytes to write.
pub(super) fn within(editions: &[Edition], limit: usize) -> Vec<Edition> {
    let mut bytes = BTreeMap::<&str, usize>::new();
    for (name, text) in changes(editions)
        .into_iter()
        .flat_map(|(_, changed)| changed)
    {
        *bytes.entry(name).or_default() += text.map_or(0, str::len);
    }
    let (mut files, mut total) = (Vec::from_iter(bytes), 0);
    files.sort_by_key(|&(_, bytes)| bytes);
    files.retain(|(_, bytes)| {
        total += bytes;
        total > limit
    });
    without(editions, |name| files.iter().any(|&(it, _)| it == name))
}

fn without(editions: &[Edition], is_dropped: impl Fn(&str) -> bool) -> Vec<Edition> {
    let kept = |edition: &Edition| {
        let mut texts = Texts::new();
        let all = edition.texts.iter().filter(|(name, _)| !is_dropped(name));
        texts.extend(all.map(|(name, text)| (name.clone(), text.clone())));
        let (from, texts) = (edition.from, Rc::new(texts));
        Edition { from, texts }
    };
    editions.iter().map(kept).collect()
}

/// An edition as it is stored: its tick, and each file that differs from the edition before, with
/// `None` for one that is gone.
type Stored<Text> = (u64, Vec<(Text, Option<Text>)>);

fn changes(editions: &[Edition]) -> Vec<Stored<&str>> {
    const NONE: &Texts = &Texts::new();
    let (mut stored, mut before) = (Vec::new(), NONE);
    for Edition { from, texts } in editions {
        let gone = before.keys().filter(|&name| !texts.contains_key(name));
        let new = texts
            .iter()
            .filter(|&(name, text)| before.get(name) != Some(text));
        let gone = gone.map(|name| (name, None));
        let all = gone.chain(new.map(|(name, text)| (name, Some(text))));
        stored.push((
            *from,
            all.map(|(name, text)| (&**name, text.map(|it| &**it)))
                .collect(),
        ));
        before = texts;
    }
    stored
}

pub(super) fn serialize<S: Serializer>(editions: &[Edition], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(changes(editions))
}

pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Edition>, D::Error> {
    let (mut editions, mut texts) = (Vec::<Edition>::new(), Rc::new(Texts::new()));
    let mut files = 0;
    for (from, changed) in Vec::<Stored<String>>::deserialize(from)? {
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
