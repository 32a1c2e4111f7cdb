//! A game with no window: stepped, recorded, replayed and rewound.

#[cfg(debug_assertions)]
mod history;
mod loaded;
mod simulation;

#[cfg(debug_assertions)]
pub(crate) use history::{Edition, History, Texts};
pub(crate) use loaded::Loaded;
pub(crate) use simulation::Simulation;
