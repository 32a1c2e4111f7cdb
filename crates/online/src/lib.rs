//! Online play for tickquad. Games use it through `tickquad`, with the feature `online`.
//!
//! Start with [`room`], which is the protocol. It runs inside a game's `update`, and reaches the
//! [`transport`] only through the messages of [`link`].

pub mod link;
mod log;
pub mod network;
pub mod once;
mod packet;
mod parcel;
mod peer;
pub mod room;
pub mod script;
mod seats;
mod span;
pub mod status;
#[cfg(test)]
mod tests;
pub mod timeline;
pub mod transport;

// Lets the benchmarks share `tests/trial.rs`.
#[cfg(test)]
extern crate self as tickquad_online;
