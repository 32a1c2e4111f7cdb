//! What has been decoded, and from which files.

use crate::platform::Stamp;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Cache {
    pub entries: RefCell<BTreeMap<(TypeId, String), Rc<Entry>>>,
    /// What each decode under way has looked at, the innermost last.
    pub open: RefCell<Vec<Sources>>,
}

pub struct Entry {
    pub value: Box<dyn Any>,
    pub sources: Sources,
}

/// Each file that a value depends on: how it was then, and its checksum if it was read.
pub type Sources = BTreeMap<String, (Option<Stamp>, Option<u32>)>;

impl Cache {
    pub fn note(&self, name: &str, stamp: Option<Stamp>, checksum: Option<u32>) {
        for sources in self.open.borrow_mut().iter_mut() {
            let source = sources.entry(name.into()).or_insert((stamp, None));
            source.1 = checksum.or(source.1);
        }
    }
}
