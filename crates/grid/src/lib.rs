//! Collision, rays, paths and crowds: what a game may ask thousands of times in a tick.
//!
//! A development build optimises this crate, so it is kept small. Its work is done in functions
//! that are not generic, since those would be compiled with the game, and not optimised.
//!
//! Games use it through `tickquad`. Whatever that does not re-export may change at any time.

#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod grid;
#[doc(hidden)]
pub mod lattice;
#[doc(hidden)]
pub mod shape;
#[doc(hidden)]
pub mod terrain;

mod crowd;
mod ray;
mod route;
mod slide;

pub use crowd::{Crowd, Near};
pub use ray::Hit;
pub use route::{Flow, Routes, Search};
pub use slide::{CircleSlide, Slide};
