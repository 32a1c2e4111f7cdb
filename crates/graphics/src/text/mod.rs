//! Text that measures the same everywhere, with or without a window.

mod atlas;
mod bitmap;
mod bmfont;
mod face;
mod font;
mod kerning;
mod outline;
mod pen;
mod raster;
mod rich;
mod tags;
mod wrap;

pub use font::Font;
pub use rich::{Align, Text};
pub use tags::Tags;
