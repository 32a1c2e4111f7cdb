//! The game itself. Nothing here draws, plays a sound or reads input.

pub mod combat;
pub mod party;
pub mod story;
pub mod walker;
pub mod world;
