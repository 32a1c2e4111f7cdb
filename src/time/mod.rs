//! From frame timestamps to ticks, and things that change over ticks.

mod beat;
mod fixed_loop;
mod interpolate;
mod pacer;
mod timer;

pub use fixed_loop::FixedLoop;
pub use interpolate::{Interpolated, Lerp};
pub use pacer::FramePacer;
pub use timer::{Ease, Shake, Timer, Tween};
