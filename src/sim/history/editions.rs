//! The text files as they were at each tick. Playing the past with the numbers that it had is what
//! keeps the player in place when a tuning file changes. Pictures and sounds are always today's.

use crate::game::Game;
use crate::sim::{Loaded, Simulation};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use tickquad_base::assets::Patch;
use tickquad_base::error::{Error, Result};

/// A longer file counts as a picture would.
const LONGEST_TEXT: usize = 2 << 20;
/// Past this many bytes of old text, the oldest files give way to the next.
const OLD_BYTES_KEPT: usize = 32 << 20;
/// How many sets of old files stay loaded.
const SHELF: usize = 8;

/// Each text file that the game read, by name.
pub(crate) type Texts = BTreeMap<String, Rc<str>>;

/// The files from a tick on. Each but the first of a run is a call of `Game::reloaded`.
#[derive(Clone)]
pub(crate) struct Edition {
    pub from: u64,
    pub texts: Rc<Texts>,
}

pub(crate) struct Editions<G: Game> {
    list: Vec<Edition>,
    /// How many of the list the simulation has been through.
    applied: usize,
    today: Rc<Texts>,
    /// The checksums of the files that are not text, so that a reload need not read them again.
    others: BTreeSet<u32>,
    /// What the simulation's data was loaded from, unless a reload has made that stale.
    in_use: Option<Rc<Texts>>,
    /// The other data, the last used last. Today's is here or in use.
    shelf: Vec<(Rc<Texts>, Loaded<G>)>,
    /// Why some old files had to be replaced by newer ones.
    pub refused: Option<Error>,
}

impl<G: Game> Editions<G> {
    pub fn new(loaded: &Loaded<G>) -> Self {
        let mut others = BTreeSet::new();
        let today = Rc::new(texts_of(loaded, &Texts::new(), &mut others));
        Self {
            list: vec![Edition {
                from: 0,
                texts: today.clone(),
            }],
            applied: 1,
            in_use: Some(today.clone()),
            today,
            others,
            shelf: Vec::new(),
            refused: None,
        }
    }

    pub fn list(&self) -> &[Edition] {
        &self.list
    }

    pub fn today(&self) -> &Rc<Texts> {
        &self.today
    }

    /// Takes over the editions of an earlier build. Files that they lack are today's.
    pub fn inherit(&mut self, list: &[Edition]) {
        let completed = |edition: &Edition| {
            let mut texts = Texts::clone(&self.today);
            texts.extend(Texts::clone(&edition.texts));
            Edition {
                from: edition.from,
                texts: Rc::new(texts),
            }
        };
        if !list.is_empty() {
            self.list = list.iter().map(completed).collect();
        }
    }

    /// If the files at `tick` were not today's, makes them and all later ones so, and returns the
    /// tick from which that is.
    pub fn replace_at(&mut self, tick: u64) -> Option<u64> {
        let index = self.list.iter().rposition(|it| it.from <= tick)?;
        if self.list[index].texts == self.today {
            return None;
        }
        for edition in &mut self.list[index..] {
            edition.texts = self.today.clone();
        }
        Some(self.list[index].from)
    }

    /// Whether all of the run from `tick` on has today's text files.
    pub fn are_todays_from(&self, tick: u64) -> bool {
        let first = self.list.iter().rposition(|it| it.from <= tick);
        let later = &self.list[first.unwrap_or(0)..];
        later.iter().all(|edition| edition.texts == self.today)
    }

    /// Whether the simulation has today's files, and has been told of every reload.
    pub fn is_up_to_date(&self) -> bool {
        self.applied == self.list.len() && self.has_todays_files()
    }

    pub fn has_todays_files(&self) -> bool {
        self.in_use.as_ref() == Some(&self.today)
    }

    pub(super) fn set_today(&mut self, in_use: &Loaded<G>, loaded: Loaded<G>) {
        self.today = Rc::new(texts_of(&loaded, &self.today, &mut self.others));
        // Data with an old picture or sound in it is of no more use.
        let is_stale = |texts: &Rc<Texts>, old: &Loaded<G>| {
            let is_replaced = |(name, sum): (&String, &u32)| {
                !texts.contains_key(name) && loaded.checksums.get(name) != Some(sum)
            };
            *texts == self.today || old.checksums.iter().any(is_replaced)
        };
        self.shelf.retain(|(texts, old)| !is_stale(texts, old));
        self.in_use.take_if(|texts| is_stale(texts, in_use));
        self.shelf.push((self.today.clone(), loaded));
    }

    pub(super) fn edit_now(&mut self, simulation: &mut Simulation<G>) {
        self.list.truncate(self.applied);
        self.add(simulation.tick.count);
        self.apply_due(simulation);
    }

    pub(super) fn edit_from(&mut self, tick: u64) {
        self.list.retain(|edition| edition.from < tick);
        self.add(tick);
    }

    fn add(&mut self, from: u64) {
        let texts = self.today.clone();
        self.list.push(Edition { from, texts });
        let mut bytes = 0;
        for index in (1..self.list.len()).rev() {
            let (old, new) = (&self.list[index - 1].texts, &self.list[index].texts);
            let changed = old.iter().filter(|&(name, it)| new.get(name) != Some(it));
            bytes += changed.map(|(_, text)| text.len()).sum::<usize>();
            if bytes > OLD_BYTES_KEPT {
                self.list[index - 1].texts = new.clone();
            }
        }
    }

    /// Gives the simulation the data with which `tick` was reached.
    pub(super) fn go_to(&mut self, simulation: &mut Simulation<G>, tick: u64) {
        self.applied = self.list.partition_point(|it| it.from < tick).max(1);
        self.bring(simulation, self.applied - 1);
    }

    /// Repeats the reloads that happened at the simulation's tick.
    pub(super) fn apply_due(&mut self, simulation: &mut Simulation<G>) {
        while (self.list.get(self.applied)).is_some_and(|it| it.from <= simulation.tick.count) {
            self.bring(simulation, self.applied);
            self.applied += 1;
            simulation.tick.style = simulation.loaded.style.clone();
            (simulation.game).reloaded(&simulation.loaded.data, &mut simulation.tick);
        }
    }

    fn bring(&mut self, simulation: &mut Simulation<G>, index: usize) {
        while self.in_use.as_ref() != Some(&self.list[index].texts) {
            let wanted = self.list[index].texts.clone();
            match self.fetch(simulation, &wanted) {
                Ok(loaded) => {
                    let old = std::mem::replace(&mut simulation.loaded, loaded);
                    let old_texts = self.in_use.replace(wanted);
                    self.shelf.extend(old_texts.map(|texts| (texts, old)));
                }
                // New code may want a key that the old file lacks. The next files stand in.
                Err(error) => {
                    self.refused = Some(error);
                    let mut later = self.list[index..].iter().map(|edition| &edition.texts);
                    let next = later.find(|&texts| *texts != wanted);
                    let next = next.unwrap_or(&self.today).clone();
                    for edition in self.list.iter_mut().filter(|it| it.texts == wanted) {
                        edition.texts = next.clone();
                    }
                }
            }
        }
        if self.shelf.len() > SHELF {
            let is_old = |(texts, _): &(Rc<Texts>, _)| *texts != self.today;
            self.shelf
                .remove(self.shelf.iter().position(is_old).unwrap_or(0));
        }
    }

    fn fetch(&mut self, simulation: &Simulation<G>, wanted: &Rc<Texts>) -> Result<Loaded<G>> {
        if let Some(index) = self.shelf.iter().position(|(texts, _)| texts == wanted) {
            return Ok(self.shelf.remove(index).1);
        }
        let mut patch = Patch::new();
        for (name, text) in wanted.iter() {
            if self.today.get(name) != Some(text) {
                patch.insert(name.clone(), Some(text.clone().into()));
            }
        }
        simulation.loaded.reload(&simulation.tick.config, patch)
    }
}

/// Those that are as in `earlier` share its memory. `others` gains the checksums of the rest.
fn texts_of<G: Game>(loaded: &Loaded<G>, earlier: &Texts, others: &mut BTreeSet<u32>) -> Texts {
    let read = |name: &str| {
        let bytes = loaded.assets.bytes(name).ok()?;
        let text = str::from_utf8(&bytes).ok()?;
        (text.len() <= LONGEST_TEXT).then(|| Rc::from(text))
    };
    let mut texts = Texts::new();
    for (name, &checksum) in &loaded.checksums {
        if others.contains(&checksum) {
            continue;
        }
        let is_as_loaded = |text: &&Rc<str>| crc32fast::hash(text.as_bytes()) == checksum;
        let same = earlier.get(name).filter(is_as_loaded).cloned();
        if let Some(text) = same.or_else(|| read(name)) {
            texts.insert(name.clone(), text);
        } else {
            others.insert(checksum);
        }
    }
    texts
}
