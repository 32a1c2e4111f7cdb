//! The function keys, the timeline, reloading and resuming. Release builds have none of this.

mod banners;
mod bench;
pub mod carried;
#[cfg(not(target_arch = "wasm32"))]
mod clip;
mod command;
mod deck;
mod editions;
mod handover;
mod history;
mod operator;
mod overlay;
mod place;
mod snapshots;
mod switches;
mod timeline;
mod traces;

pub use bench::Bench;
pub use command::Command;
pub use operator::{Operator, Resume, Turn};
pub use place::Stretch;
