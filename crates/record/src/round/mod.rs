//! A round's past as plain data: where it began, what each player did, and the code of both.

mod code;
mod intent;
mod past;
mod score;
mod squeeze;
mod text;

pub use code::{MAX_NAME, MAX_TICKS, Origin, Run, Seal};
pub use intent::{Intent, Intents};
pub use past::{Past, Reader};
pub use score::{Outcome, Score};
pub use text::{BadCode, MAX_LETTERS};

use macroquad::math::Vec2;

/// What a round's tick noted for the report and the timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub name: &'static str,
    pub at: Vec2,
    /// Otherwise it is a point of a trail.
    pub is_event: bool,
}
