//! The game itself. Nothing here draws, plays a sound or reads input.

pub mod ability;
pub mod combat;
pub mod party;
pub mod route;
pub mod story;
pub mod walker;
pub mod world;
