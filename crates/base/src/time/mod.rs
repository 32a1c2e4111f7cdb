//! Things that change over ticks.

mod date;
mod interpolate;
mod timer;

pub use date::Date;
pub use interpolate::{Interpolated, Lerp};
pub use timer::{Ease, Shake, Timer, Tween};
