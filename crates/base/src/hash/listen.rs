//! Seeing what a game's `hash` hook hashes.
//!
//! The hook gives back only a number, and Rust cannot ask whether a game is `Serialize`. So this
//! is the one way to the state's fields that asks nothing more of a game. It is silent outside
//! [`tree_of`], and never changes a hash.

use super::tree::{Tree, Writer};
use serde::Serialize;
use std::cell::Cell;

thread_local!(static HASHED: Cell<Option<Box<Writer>>> = const { Cell::new(None) });

/// What `hook` passes to `hash`, as in `tree_of(|| game.hash())`. Several calls make a list, and
/// none makes `None`.
pub fn tree_of<T>(hook: impl FnOnce() -> T) -> Option<Tree> {
    HASHED.set(Some(Box::new(Writer::new(false))));
    hook();
    HASHED.take()?.finish()
}

/// Called by `hash` with each value that it is given.
pub(super) fn offer<T: Serialize + ?Sized>(value: &T) {
    // Taken, so that a `Serialize` that itself calls `hash` adds nothing.
    if let Some(mut writer) = HASHED.take() {
        let _ = writer.add(value); // `hash` itself reports a failure
        HASHED.set(Some(writer));
    }
}
