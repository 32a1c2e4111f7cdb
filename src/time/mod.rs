//! From frame timestamps to ticks.

mod beat;
mod fixed_loop;
mod pacer;

pub use fixed_loop::FixedLoop;
pub use pacer::FramePacer;
