//! Saves and settings: one document for each key.
//!
//! Data goes round one way. A tick reads its [`Storage`] and leaves [`Changes`] there. The runner
//! hands those to its [`Disk`], and whatever the disk then has that the storage lacks reaches a
//! later tick as a recorded event.

mod copies;
mod disk;
mod found;
mod held;
mod json;
mod problem;
mod saved;
pub mod serde_rect;
mod settings;
mod state;

pub use disk::{Changes, Disk};
pub use found::{Arrivals, Saves};
pub use held::Held;
pub use problem::Problem;
pub use saved::{OldSave, Saved, document};
pub use settings::Settings;
pub use state::Storage;
