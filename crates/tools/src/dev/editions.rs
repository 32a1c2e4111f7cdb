//! Today's text files, and how they enter a run's editions. Playing the past with the numbers that
//! it had is what keeps the player in place when a tuning file changes.

use std::collections::BTreeSet;
use std::rc::Rc;
use tickquad_base::assets::Assets;
use tickquad_record::replay::{Edition, Replay, Texts};

/// A longer file counts as a picture would, and is always today's.
const LONGEST_TEXT: usize = 2 << 20;
/// Past this many bytes of old text, the oldest files give way to the next.
const OLD_BYTES_KEPT: usize = 32 << 20;

/// The text files that the game has read from the disk.
#[derive(Default)]
pub struct Today {
    pub texts: Rc<Texts>,
    /// The checksums of the files that are not text, so that a reload need not read them again.
    others: BTreeSet<u32>,
}

impl Today {
    /// Files that have not changed share their memory with the earlier editions.
    pub fn read(&mut self, assets: &Assets) {
        let read = |name: &str| {
            let bytes = assets.bytes(name).ok()?;
            let text = str::from_utf8(&bytes).ok()?;
            (text.len() <= LONGEST_TEXT).then(|| Rc::from(text))
        };
        let mut texts = Texts::new();
        for (name, checksum) in assets.checksums() {
            if self.others.contains(&checksum) {
                continue;
            }
            let is_as_loaded = |text: &&Rc<str>| crc32fast::hash(text.as_bytes()) == checksum;
            let same = self.texts.get(&name).filter(is_as_loaded).cloned();
            if let Some(text) = same.or_else(|| read(&name)) {
                texts.insert(name, text);
            } else {
                self.others.insert(checksum);
            }
        }
        self.texts = Rc::new(texts);
    }

    /// Gives `editions` the files that none of them names, since the disk's may yet change.
    pub fn complete(&self, editions: &mut Vec<Edition>) {
        if editions.is_empty() {
            return self.add(editions, 0);
        }
        for (name, text) in self.texts.iter() {
            if !editions.iter().any(|it| it.texts.contains_key(name)) {
                for edition in editions.iter_mut() {
                    Rc::make_mut(&mut edition.texts).insert(name.clone(), text.clone());
                }
            }
        }
    }

    /// Adds today's files as an edition that begins at the tick `from`.
    pub fn add(&self, editions: &mut Vec<Edition>, from: u64) {
        let texts = self.texts.clone();
        editions.push(Edition { from, texts });
        let mut bytes = 0;
        for index in (1..editions.len()).rev() {
            let (old, new) = (&editions[index - 1].texts, &editions[index].texts);
            let changed = old.iter().filter(|&(name, it)| new.get(name) != Some(it));
            bytes += changed.map(|(_, text)| text.len()).sum::<usize>();
            if bytes > OLD_BYTES_KEPT {
                editions[index - 1].texts = new.clone();
            }
        }
    }

    /// If the files at `tick` were not today's, makes them and all later ones so, and returns the
    /// tick from which that is. It leaves those before the last checkpoint, whose state has them.
    pub fn replace_at(&self, tape: &mut Replay, tick: u64) -> Option<u64> {
        let editions = &mut tape.editions;
        let mut index = editions.iter().rposition(|it| it.from <= tick)?;
        if editions[index].texts == self.texts {
            return None;
        }
        if let Some(checkpoint) = tape.checkpoints.last().filter(|it| index < it.editions) {
            let (from, texts) = (checkpoint.tick, self.texts.clone());
            index = checkpoint.editions.min(editions.len());
            editions.insert(index, Edition { from, texts });
        }
        for edition in &mut editions[index..] {
            edition.texts = self.texts.clone();
        }
        Some(editions[index].from)
    }

    /// Whether all of the run from `tick` on has today's text files.
    pub fn holds_from(&self, editions: &[Edition], tick: u64) -> bool {
        let first = editions.iter().rposition(|it| it.from <= tick);
        let later = &editions[first.unwrap_or(0)..];
        later.iter().all(|edition| edition.texts == self.texts)
    }
}
