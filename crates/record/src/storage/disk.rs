//! The real saves: writing what the game asks for, and noticing what other copies of it write.
//!
//! A `Disk` belongs to the runner. It is in no snapshot, so going back in time does not touch it.

use super::copies::{self, Reason};
use super::found::Saves;
use super::problem::{MAY_FORGET, Problem};
use super::saved::version;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;
use std::time::Duration;
use tickquad_base::platform::{self, Stamp, Store};

/// How often to look for saves written elsewhere, and to try a failed write again.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// Once writing one key has taken this much of a frame, its later saves wait for the frame's end.
const FRAME_BUDGET: Duration = Duration::from_millis(5);

/// Joins our text and theirs, given the text that ours started from.
pub type Merge = fn(base: Option<&str>, ours: &str, theirs: &str) -> Option<String>;

/// A request to save or remove one key.
#[derive(Clone, Debug)]
pub struct Change {
    /// `None` removes it.
    pub(super) text: Option<Arc<str>>,
    /// What the game takes to be stored. Anything else was written elsewhere.
    pub(super) base: Option<Arc<str>>,
    /// Why `base` must not just be written over.
    pub(super) keep: Option<Reason>,
    pub(super) merge: Option<Merge>,
}

/// The changes that are yet to be made, by key.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub(super) BTreeMap<String, Change>);

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A second change of a key still replaces what the first one would have.
    pub(super) fn add(&mut self, key: &str, change: Change) {
        match self.0.get_mut(key) {
            Some(first) => first.text = change.text,
            None => drop(self.0.insert(key.into(), change)),
        }
    }
}

#[derive(Debug)]
pub struct Disk {
    store: Store,
    /// What each key holds, or will hold once `unwritten` has landed.
    texts: BTreeMap<String, Arc<str>>,
    stamps: BTreeMap<String, Stamp>,
    unwritten: Changes,
    /// The keys that still hold what this run wrote.
    written: BTreeSet<String>,
    /// How long writing each key has taken in this frame.
    spent: BTreeMap<String, Duration>,
    put_off: BTreeSet<String>,
    /// Whether the latest changes met a save of a newer version, and so will never land.
    was_refused: bool,
    /// To be told once, at the first save.
    may_forget: bool,
    next_look: Duration,
    problems: Vec<Problem>,
}

impl Disk {
    pub fn open(store: Store) -> Self {
        let mut disk = Self {
            may_forget: store.may_forget(),
            store,
            texts: BTreeMap::new(),
            stamps: BTreeMap::new(),
            unwritten: Changes::default(),
            written: BTreeSet::new(),
            spent: BTreeMap::new(),
            put_off: BTreeSet::new(),
            was_refused: false,
            next_look: Duration::ZERO,
            problems: Vec::new(),
        };
        if let Err(error) = disk.look() {
            disk.problems.push(Problem::unlisted(&error));
        }
        disk
    }

    /// What a run that starts now finds.
    pub fn saves(&self) -> Saves {
        self.texts.clone().into_iter().collect()
    }

    pub(super) fn texts(&self) -> &BTreeMap<String, Arc<str>> {
        &self.texts
    }

    pub(super) fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty() || self.was_refused
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    /// Makes a tick's changes at once, so that the next tick knows how they went. Only a game
    /// that saves in every tick, to a slow disk, has some wait for [`catch_up`](Self::catch_up).
    pub fn write(&mut self, changes: Changes) {
        self.was_refused &= changes.is_empty();
        for (key, change) in changes.0 {
            set(&mut self.texts, &key, change.text.clone());
            self.unwritten.add(&key, change);
            let spent = self.spent.get(&key).copied().unwrap_or_default();
            if spent > FRAME_BUDGET {
                self.put_off.insert(key);
            } else {
                let start = platform::clock();
                self.write_or_report(&key);
                self.spent.insert(key, spent + (platform::clock() - start));
            }
        }
    }

    /// Call it before and after a frame's ticks.
    pub fn catch_up(&mut self) {
        self.spent.clear();
        while let Some(key) = self.put_off.pop_first() {
            self.write_or_report(&key);
        }
        if platform::clock() >= self.next_look {
            self.flush();
        }
    }

    /// Tries all that is unwritten again, and looks for saves written elsewhere.
    pub fn flush(&mut self) {
        self.spent.clear();
        for key in Vec::from_iter(self.unwritten.0.keys().cloned()) {
            if self.put_off.remove(&key) {
                self.write_or_report(&key);
            } else {
                let _ = self.try_write(&key); // the player was told when it first failed
            }
        }
        let _ = self.look();
        self.next_look = platform::clock() + LOOK_EVERY;
    }

    fn write_or_report(&mut self, key: &str) {
        if let Err(error) = self.try_write(key) {
            self.problems.push(Problem::unwritten(key, &error));
        } else if std::mem::take(&mut self.may_forget) {
            let detail = "this browser may forget it, as the game is inside another site's page";
            self.problems.push(Problem::new(MAY_FORGET, key, detail));
        }
    }

    fn try_write(&mut self, key: &str) -> io::Result<()> {
        let Some(change) = self.unwritten.0.get(key) else {
            return Ok(());
        };
        match (self.store).alone(|| apply(&self.store, key, change))? {
            Outcome::Stored(text) => {
                set(&mut self.texts, key, text);
                self.written.insert(key.into());
            }
            Outcome::MetNewer(theirs) => {
                self.texts.insert(key.into(), theirs);
                self.written.remove(key);
                self.problems.push(Problem::newer(key));
                self.was_refused = true;
            }
        }
        self.unwritten.0.remove(key);
        self.stamps.remove(key);
        Ok(())
    }

    fn look(&mut self) -> io::Result<()> {
        let mut stamps = self.store.list()?;
        stamps.retain(|name, _| !name.is_empty() && !name.contains('.'));
        // A listing can miss a file that is being replaced, so only reading shows that it is gone.
        let missing = self.texts.keys().filter(|&key| !stamps.contains_key(key));
        let is_changed = |&key: &&String| stamps.get(key) != self.stamps.get(key);
        let changed = Vec::from_iter(stamps.keys().filter(is_changed).chain(missing).cloned());
        for key in changed {
            if self.unwritten.0.contains_key(&key) {
                continue;
            }
            match self.store.read(&key) {
                Ok(bytes) => self.found(&key, bytes.as_deref().map(as_text)),
                // It counts as damaged until it can be read, and so is never just written over.
                Err(_) => {
                    stamps.remove(&key);
                    self.texts.entry(key).or_default();
                }
            }
        }
        self.stamps = stamps;
        Ok(())
    }

    fn found(&mut self, key: &str, text: Option<&str>) {
        let before = self.texts.get(key);
        if before.map(AsRef::as_ref) == text {
            return;
        }
        // Tabs have no lock: one that wrote at the same moment never saw ours, to keep a copy.
        if let (true, Some(ours), Some(_)) = (self.written.remove(key), before, text)
            && !platform::IS_NATIVE
        {
            let _ = copies::keep(&self.store, key, Reason::Replaced, ours.as_bytes());
        }
        set(&mut self.texts, key, text.map(Arc::from));
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        for key in Vec::from_iter(self.unwritten.0.keys().cloned()) {
            if let Err(error) = self.try_write(&key) {
                platform::warn(&format!("warning: {key}.json: not saved: {error}"));
            }
        }
    }
}

enum Outcome {
    /// With what the key now holds.
    Stored(Option<Arc<str>>),
    MetNewer(Arc<str>),
}

/// Makes one change, having first copied aside whatever it would destroy.
fn apply(store: &Store, key: &str, change: &Change) -> io::Result<Outcome> {
    let (mut text, mut keep) = (change.text.clone(), change.keep);
    if let Some(bytes) = store.read(key)? {
        let (base, theirs) = (change.base.as_deref(), as_text(&bytes));
        if base != Some(theirs) {
            keep = Some(Reason::Replaced);
            if let Some(ours) = &change.text {
                if version(theirs) > version(ours) {
                    copies::keep(store, key, Reason::Replaced, ours.as_bytes())?;
                    return Ok(Outcome::MetNewer(theirs.into()));
                }
                let merged = change.merge.and_then(|merge| merge(base, ours, theirs));
                text = merged.map(Arc::from).or(text);
            }
        }
        if text.as_deref() == Some(theirs) {
            return Ok(Outcome::Stored(text));
        }
        if let Some(reason) = keep {
            copies::keep(store, key, reason, &bytes)?;
        }
    }
    store.write(key, text.as_deref().map(str::as_bytes))?;
    Ok(Outcome::Stored(text))
}

/// What is not UTF-8 reads as nothing, which is a damaged save.
fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

fn set(texts: &mut BTreeMap<String, Arc<str>>, key: &str, text: Option<Arc<str>>) {
    match text {
        Some(text) => texts.insert(key.into(), text),
        None => texts.remove(key),
    };
}
