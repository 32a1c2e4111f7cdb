//! What an author can do with a playthrough: scrub through it, check it, shrink it and film it.
//!
//! The tools know a game only as a [`Run`], so an edit of the game does not compile them again.
//! Games reach them through `tickquad`'s flags and keys, and all of this may change at any time.

#[cfg(not(target_arch = "wasm32"))]
mod backdrop;
pub mod check;
#[cfg(debug_assertions)]
pub mod dev;
#[cfg(not(target_arch = "wasm32"))]
pub mod explore;
#[cfg(not(target_arch = "wasm32"))]
pub mod film;
#[cfg(not(target_arch = "wasm32"))]
mod gif;
#[cfg(not(target_arch = "wasm32"))]
pub mod report;
pub mod rules;
mod run;
mod script;
pub mod shrink;
pub mod witness;

pub use run::{Kept, Remark, Run, Snapshot};
