//! Online play for a [`Round`](crate::Round), with the feature `online`.
//!
//! Keep an [`Online`] in the game's state, and a [`Lobby`] for the ready-made screens. Packets reach
//! them as recorded events, so an online session replays like any other.

mod lobby;
mod panels;
mod script;
mod session;
mod states;

pub use lobby::Lobby;
pub use session::Online;
#[doc(inline)]
pub use tickquad_online::{
    network::Conditions,
    status::{Member, Problem, Status},
};
