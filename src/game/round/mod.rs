//! The part of a game that is the same for everyone: a level, or a match.

mod any;
mod ghost;
pub(crate) mod hands;
mod play;
mod rules;
pub(crate) mod stage;
pub(crate) mod step;

pub use any::Rounds;
pub(crate) use any::Watched;
pub use ghost::Ghost;
pub use play::Play;
pub use rules::Round;
pub use step::{Player, Step};
