//! How a game gets back to where it was, after its code has changed.

use super::{Carrier, Game, Resume};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tickquad_base::hash::Tree;

impl<G: Game> Resume<G> {
    /// Plays all of the input again, with the new code. It takes longer the longer you have played.
    pub fn from_input() -> Self {
        Self(None)
    }
}

impl<G: Game + Serialize + DeserializeOwned> Resume<G> {
    /// Hands the state to the new build, which goes on from there.
    pub fn from_state() -> Self {
        Self::rebuilding(|_, _| {})
    }

    /// Like [`from_state`](Self::from_state), and then calls `rebuild` for what serde does not
    /// carry: each [`Map`](tickquad_map::Map::rebuild), and fields with `#[serde(skip)]`.
    pub fn rebuilding(rebuild: fn(&mut G, &G::Data)) -> Self {
        Self(Some(Carrier {
            write: Tree::of,
            read: |tree, fresh| tree.read_beside(&|| Tree::of(fresh).ok()),
            rebuild,
        }))
    }
}
