//! The saves as a game sees them.

use super::copies::Reason;
use super::disk::{Change, Changes, Disk, Merge};
use super::found::{Arrivals, Found, Saves, Use};
use super::held::{Held, Read};
use super::problem::{NOT_SAVED, Problem};
use super::saved::{self, Saved};
use crate::input::Event;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};
use tickquad_base::error::Error;
use tickquad_base::platform::Store;

/// A game's saves, held in memory.
///
/// In `update`, use `Tick::storage`: the runner writes what was saved and shows any problem to
/// the player, and replays, tests and monkeys write nothing.
///
/// Nothing that the game has not read is lost. Before such a save is replaced or removed, a copy
/// of it is kept beside the others.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    entries: BTreeMap<String, Entry>,
    changes: Changes,
    changed_elsewhere: Vec<String>,
    write_failed: bool,
    problems: Vec<Problem>,
    /// How many of the problems `flush` has returned, and left for the runner to show.
    flushed_problems: usize,
    /// Only a storage from `open` has one.
    disk: Option<Arc<Mutex<Disk>>>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// Shared, so that a snapshot of the game does not copy it.
    text: Arc<str>,
    /// `None` if this run saved it.
    found: Option<Found>,
    came_late: bool,
    read: Read,
}

impl Entry {
    fn found(found: &Found, came_late: bool) -> Self {
        Self {
            text: found.text.clone(),
            found: Some(found.clone()),
            came_late,
            read: Read::Never,
        }
    }

    fn note(&self, used: Use) {
        if let Some(found) = &self.found {
            found.note(used);
        }
    }

    fn reason_to_keep(&self) -> Option<Reason> {
        match self.read {
            Read::Failed | Read::Partly => Some(Reason::Unread),
            // A game may load a save that came late only to see that there is one.
            Read::Whole if !self.came_late => None,
            Read::Whole | Read::Never => Some(Reason::Replaced),
        }
    }
}

impl Storage {
    /// Reads the storage of the game `id`, for use without the runner. Call
    /// [`flush`](Self::flush) to write it.
    pub fn open(id: &str) -> Self {
        let disk = Disk::open(Store::of(id));
        let mut storage = Self::holding(&disk.saves());
        storage.disk = Some(Arc::new(Mutex::new(disk)));
        storage
    }

    /// The value saved under `key`. One that is damaged or from a newer version of the game is
    /// `None`, and is reported once.
    pub fn load<T: Saved>(&mut self, key: &str) -> Option<T> {
        let key = &key.to_ascii_lowercase();
        let entry = self.entries.get_mut(key)?;
        entry.note(Use::Whole);
        match saved::read(key, &entry.text) {
            Ok(value) => {
                let is_whole = entry.read == Read::Whole || saved::holds_all(&value, &entry.text);
                entry.read = if is_whole { Read::Whole } else { Read::Partly };
                Some(value)
            }
            Err(problem) => {
                if entry.read != Read::Failed {
                    self.problems.push(problem);
                }
                entry.read = Read::Failed;
                None
            }
        }
    }

    /// Whether anything is saved under `key`, even something that [`load`](Self::load) cannot
    /// read.
    pub fn contains(&self, key: &str) -> bool {
        let entry = self.entries.get(&key.to_ascii_lowercase());
        entry.inspect(|entry| entry.note(Use::Outline)).is_some()
    }

    /// Saves `value` under `key`, a name of ASCII letters (of any case), digits, `-` and `_`.
    ///
    /// It reports a problem and returns false if the value would not load again as it is, or if
    /// the save there is from a newer version of the game. To replace that too,
    /// [`remove`](Self::remove) it first.
    pub fn save<T: Saved>(&mut self, key: &str, value: &T) -> bool {
        self.save_merging(key, value, None)
    }

    /// `merge` applies if the disk turns out to hold a save that has not arrived here yet.
    pub(super) fn save_merging<T: Saved>(
        &mut self,
        key: &str,
        value: &T,
        merge: Option<Merge>,
    ) -> bool {
        let key = &key.to_ascii_lowercase();
        match self.document(key, value) {
            Ok(text) => {
                self.change(key, Some(text.into()), merge);
                true
            }
            Err(problem) => {
                self.problems.push(problem);
                false
            }
        }
    }

    fn document<T: Saved>(&self, key: &str, value: &T) -> Result<String, Problem> {
        let refusal = |why: &dyn Display| Problem::new(NOT_SAVED, key, format!("not saved: {why}"));
        let allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
        if key.is_empty() || !key.chars().all(allowed) {
            return Err(refusal(&"a key may hold only a-z, 0-9, - and _"));
        }
        if let Some(entry) = self.entries.get(key)
            && saved::version(&entry.text) > Some(T::VERSION)
        {
            entry.note(Use::Outline);
            return Err(Problem::newer(key));
        }
        saved::document(value).map_err(|why| refusal(&why))
    }

    /// Deletes what is saved under `key`, and returns whether there was anything.
    pub fn remove(&mut self, key: &str) -> bool {
        let was_there = self.contains(key);
        if was_there {
            self.change(&key.to_ascii_lowercase(), None, None);
        }
        was_there
    }

    fn change(&mut self, key: &str, text: Option<Arc<str>>, merge: Option<Merge>) {
        let before = self.entries.remove(key);
        if let Some(text) = text.clone() {
            let entry = Entry {
                text,
                found: None,
                came_late: false,
                read: Read::Whole,
            };
            self.entries.insert(key.into(), entry);
        }
        let change = Change {
            text,
            keep: before.as_ref().and_then(Entry::reason_to_keep),
            base: before.map(|entry| entry.text),
            merge,
        };
        self.changes.add(key, change);
    }

    /// Whether another tab or copy of the game has just saved or removed `key`. This is true for
    /// one tick, and [`load`](Self::load) gives the new value from that tick on.
    pub fn changed_elsewhere(&self, key: &str) -> bool {
        (self.changed_elsewhere.iter()).any(|changed| changed.eq_ignore_ascii_case(key))
    }

    /// Whether anything that was saved has yet to reach the disk or the browser. It is tried
    /// again until it does. In `update` this is known from the tick after the save, and a replay
    /// repeats the answer.
    pub fn write_failed(&self) -> bool {
        self.write_failed
    }

    /// Writes what was saved to a storage from [`open`](Self::open), takes in what was
    /// [changed elsewhere](Self::changed_elsewhere), and returns the problems since the last call.
    ///
    /// A `Tick`'s storage needs no flush, as the runner writes it after the tick.
    pub fn flush(&mut self) -> Vec<Error> {
        let problems = if let Some(disk) = self.disk.clone() {
            let mut disk = disk.lock().unwrap_or_else(PoisonError::into_inner);
            disk.write(self.take_changes());
            disk.flush();
            let (mut arrivals, mut events) = Default::default();
            self.ask(&disk, &mut arrivals, &mut events);
            self.begin_tick(&events, &arrivals);
            [self.take_problems(), disk.take_problems()].concat()
        } else {
            let first = std::mem::replace(&mut self.flushed_problems, self.problems.len());
            self.problems[first..].to_vec()
        };
        problems.into_iter().map(|it| it.detail).collect()
    }
}

/// What the runner does between ticks.
#[doc(hidden)]
impl Storage {
    pub fn holding(saves: &Saves) -> Self {
        let entry = |(key, found): (&String, _)| (key.clone(), Entry::found(found, false));
        Self {
            entries: saves.0.iter().map(entry).collect(),
            ..Self::default()
        }
    }

    pub fn held(&self) -> Held {
        let read = |(key, it): (&String, &Entry)| (key.clone(), (it.read, it.came_late));
        Held {
            saves: self.saves(),
            reads: self.entries.iter().map(read).collect(),
            write_failed: self.write_failed,
        }
    }

    pub fn resuming(held: &Held) -> Self {
        let mut storage = Self::holding(&held.saves);
        storage.write_failed = held.write_failed;
        for (key, entry) in &mut storage.entries {
            if let Some(&read) = held.reads.get(key) {
                (entry.read, entry.came_late) = read;
            }
        }
        storage
    }

    /// What a run that started now would find.
    pub fn saves(&self) -> Saves {
        let entries = self.entries.iter();
        entries.map(|(key, it)| (key, it.text.clone())).collect()
    }

    /// Adds the events that bring this up to date with `disk`, wherever in time it has been.
    pub fn ask(&self, disk: &Disk, arrivals: &mut Arrivals, events: &mut Vec<Event>) {
        match (self.write_failed, disk.has_unwritten()) {
            (false, true) => events.push(Event::WriteFailed),
            (true, false) => events.push(Event::Written),
            _ => {}
        }
        let texts = disk.texts();
        let new = texts.keys().filter(|&key| !self.entries.contains_key(key));
        for key in self.entries.keys().chain(new) {
            let is_same = match (self.entries.get(key), texts.get(key)) {
                (Some(ours), Some(text)) => Arc::ptr_eq(&ours.text, text) || ours.text == *text,
                _ => false,
            };
            if !is_same && !self.changes.0.contains_key(key) {
                events.push(arrivals.add(key, texts.get(key).cloned()));
            }
        }
    }

    /// Returns whether anything was changed elsewhere.
    pub fn begin_tick(&mut self, events: &[Event], arrivals: &Arrivals) -> bool {
        self.changed_elsewhere.clear();
        for event in events {
            match *event {
                Event::WriteFailed => self.write_failed = true,
                Event::Written => self.write_failed = false,
                Event::SavedElsewhere(index) => {
                    let (key, found) = &arrivals.0[index as usize];
                    match found {
                        Some(found) => self.entries.insert(key.clone(), Entry::found(found, true)),
                        None => self.entries.remove(key),
                    };
                    self.changed_elsewhere.push(key.clone());
                }
                _ => {}
            }
        }
        !self.changed_elsewhere.is_empty()
    }

    /// Whether there are changes or problems to take.
    pub fn has_requests(&self) -> bool {
        !self.changes.is_empty() || !self.problems.is_empty()
    }

    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.flushed_problems = 0;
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
        let snapshot = storage.clone();
        let [ours, theirs] = [&storage, &snapshot].map(|it| &it.entries["s"].text);
        assert!(Arc::ptr_eq(ours, theirs));
    }
}
