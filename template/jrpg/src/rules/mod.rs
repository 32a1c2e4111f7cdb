//! The game itself. Nothing here draws, plays a sound or reads input: `tick` is for dice and time.

pub mod ability;
pub mod combat;
pub mod party;
pub mod route;
pub mod story;
pub mod walker;
pub mod world;
