//! A fixed-timestep loop for macroquad.

mod assets;
mod canvas;
mod error;
mod interpolate;
pub mod map;
mod platform;
mod rng;
mod texture;
mod time;

pub use assets::{Asset, Assets, Toml};
pub use canvas::{Canvas, snap};
pub use error::{Error, Result};
pub use interpolate::{Interpolated, Lerp};
pub use map::Map;
pub use rng::Rng;
pub use texture::Texture;
pub use time::{FixedLoop, FramePacer};
