//! What every part of tickquad stands on: errors, hashes, dice, maths, timers, assets and the
//! platform.
//!
//! Games use it through `tickquad`. Whatever that does not re-export may change at any time.

// Opening a device is no default value.
#![allow(clippy::new_without_default)]

pub mod assets;
pub mod config;
pub mod error;
pub mod hash;
// This crate's own tests may link it a second time, through `tickquad`.
#[cfg(not(test))]
mod maths;
pub mod platform;
pub mod rng;
pub mod serde_color;
pub mod time;
