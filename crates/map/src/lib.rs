//! Maps from the [Tiled](https://www.mapeditor.org) and [LDtk](https://ldtk.io) editors, or made
//! in code.
//!
//! A [`Map`] loads without a window: from a Tiled file, or as one of an LDtk project's [`Levels`].
//! It draws itself as its editor does, answers questions about its tiles and objects, and stops
//! boxes at its walls.
//!
//! ```no_run
//! use macroquad::prelude::*;
//! use tickquad::{Asset, Assets, Map};
//!
//! # fn play(assets: &Assets) -> tickquad::Result<()> {
//! let map = Map::load(assets, "maps/level.tmx")?;
//! let start = map.objects().iter().find(|object| object.kind() == "start");
//! let hero = start.ok_or_else(|| map.error("no start object"))?.rect();
//!
//! let moved = map.slide(hero, vec2(1.5, 4.0));
//! let can_jump = moved.bottom;
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

// First, so that their methods come first in the docs.
mod map;
mod moving;

// The rest of the model, which knows no file format.
mod atlas;
mod draw;
mod edit;
mod export;
mod layer;
mod level;
mod levels;
mod made;
mod object;
mod order;
mod palette;
mod picture;
mod properties;
mod raster;
mod rebuild;
mod style;
mod tile;
mod tiles;

// A reader for each editor, and what they share. `Map` loads only with `tiled`, and `Levels` only
// with `ldtk`, so the linker leaves out the one that a game does not use.
mod ldtk;
mod read;
mod tiled;

use tickquad_grid::{geometry, grid, lattice, shape};

pub use edit::Changes;
pub use layer::Layer;
pub use level::Neighbour;
pub use levels::Levels;
pub use map::Map;
pub use object::Object;
pub use properties::Properties;
pub use tickquad_grid::{CircleSlide, Crowd, Flow, Hit, Near, Routes, Slide};
pub use tile::{Tile, TileId};
