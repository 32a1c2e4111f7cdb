//! A game with no window: stepped, recorded, replayed and rewound.

#[cfg(debug_assertions)]
mod history;
mod loaded;
mod monkey;
pub mod replay;
mod simulation;

#[cfg(debug_assertions)]
pub(crate) use history::{Edition, History, Texts};
pub(crate) use loaded::Loaded;
pub(crate) use monkey::Monkey;
pub(crate) use simulation::Simulation;
