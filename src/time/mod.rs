//! From frame timestamps to ticks.

mod fixed_loop;

pub use fixed_loop::FixedLoop;
