//! Things that change over ticks.

mod interpolate;
mod timer;

pub use interpolate::{Interpolated, Lerp};
pub use timer::{Ease, Shake, Timer, Tween};
