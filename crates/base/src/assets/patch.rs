//! Files in memory that stand in for the real ones: older versions for a replay, and newer
//! ones for a page under `cargo web`.

use super::{Assets, Place, Source};
use crate::error::Result;
use std::collections::BTreeMap;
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
        let mut names = self.names.all().to_vec();
        names.retain(|name| !patch.contains_key(name));
        for (name, _) in patch.iter().filter(|(_, bytes)| bytes.is_some()) {
            names.insert(names.partition_point(|other| other < name), name.clone());
        }
        names
    }

    pub(super) fn locate_under(&self, patch: &Patch, name: &str) -> Result<Place> {
        match patch.get(name) {
            Some(Some(bytes)) => Ok(Place::Patch(bytes.clone())),
            _ => self.locate(name),
        }
    }
}
