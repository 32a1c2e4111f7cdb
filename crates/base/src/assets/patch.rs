//! Files in memory that stand in for the real ones: older versions for a replay, and newer
//! ones for a page under `cargo web`.

use super::{Assets, Place, Source};
use crate::error::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use tickquad_decode::Decoders;

/// The contents by exact name, with `None` for a file that is to be missing.
pub type Patch = BTreeMap<String, Option<Rc<[u8]>>>;

impl Assets {
    #[doc(hidden)]
    pub fn patched(self, patch: Patch) -> Self {
        if patch.is_empty() {
            return self;
        }
        // A page's build may have had no use for the decoder that a new file needs.
        let decoders = if cfg!(debug_assertions) {
            Decoders::ALL
        } else {
            self.decoders
        };
        Self {
            tick_rate: self.tick_rate,
            shipping: self.shipping.clone(),
            ..Self::new(Source::Patched(Box::new(self), patch), decoders)
        }
    }

    pub(super) fn names_under(&self, patch: &Patch) -> Vec<String> {
        let names = BTreeSet::from_iter(self.names.all().iter().chain(patch.keys()).cloned());
        let exists = |name: &String| patch.get(name) != Some(&None);
        names.into_iter().filter(exists).collect()
    }

    pub(super) fn locate_under(&self, patch: &Patch, name: &str) -> Result<Place> {
        match patch.get(name) {
            Some(Some(bytes)) => Ok(Place::Patch(bytes.clone())),
            _ => self.locate(name),
        }
    }
}
