//! A game's data as it is today, and as it was with the text files of earlier ticks.

use super::loaded::Loaded;
use std::rc::Rc;
use tickquad_base::assets::Patch;
use tickquad_base::error::{Error, Result};
use tickquad_record::replay::{self, Edition};

/// How many sets of older files stay loaded.
const KEPT: usize = 8;

pub(crate) struct Shelf {
    pub today: Rc<Loaded>,
    /// The last used last.
    older: Vec<(Patch, Result<Rc<Loaded>>)>,
    /// Why some older files had to be replaced by newer ones.
    pub refusal: Option<Error>,
}

impl Shelf {
    pub fn new(today: Loaded) -> Self {
        Self {
            today: Rc::new(today),
            older: Vec::new(),
            refusal: None,
        }
    }

    /// The data for the first of `editions`. New code may want a key that an old file lacks, and
    /// then the next files that load stand in.
    pub fn fetch(&mut self, editions: &[Edition]) -> Rc<Loaded> {
        for first in 0..editions.len() {
            let patch = replay::patch(&editions[first..], &self.today.checksums);
            if patch.is_empty() {
                break;
            }
            match self.patched(patch) {
                Ok(loaded) => return loaded,
                Err(error) => self.refusal = Some(error),
            }
        }
        self.today.clone()
    }

    fn patched(&mut self, patch: Patch) -> Result<Rc<Loaded>> {
        let loaded = match self.older.iter().position(|(kept, _)| *kept == patch) {
            Some(index) => self.older.remove(index).1,
            None => self.today.reload(patch.clone()).map(Rc::new),
        };
        if self.older.len() == KEPT {
            drop(self.older.remove(0));
        }
        self.older.push((patch, loaded.clone()));
        loaded
    }
}
