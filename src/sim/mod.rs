//! A game with no window: stepped, recorded, replayed and rewound.

mod carry;
mod hooks;
mod loaded;
mod playback;
mod run;
mod shelf;
mod simulation;
mod start;
mod watch;

pub(crate) use hooks::Hooks;
pub(crate) use loaded::Loaded;
pub(crate) use playback::Playback;
pub(crate) use simulation::Simulation;
