//! The limits that bound the time and memory of loading. `docs/limits.md` states them.

use super::source::{Place, Source};
use tickquad_base::error::{Error, Result};

/// Cells from the origin, in each direction.
pub const CELL_RANGE: i32 = 1 << 16;
/// Pixels from the origin. Beyond this an `f32` cannot hold half a pixel.
pub const PIXEL_RANGE: i32 = 1 << 22;
/// The side of a tile, and a tileset's margin and spacing.
pub const TILE_SIDE: i32 = 8192;
pub const GROUP_DEPTH: usize = 32;
pub const PROPERTY_NAME: usize = 256;
/// Bytes in one file, and in a Tiled map with its tilesets and templates.
pub const TEXT: u64 = 64 << 20;
/// Bytes in an LDtk project with its levels.
pub const PROJECT_TEXT: u64 = 256 << 20;
pub const LAYERS: u64 = 1024;
pub const LEVELS: usize = 4096;
/// Cells in one layer of an LDtk level.
pub const LEVEL_CELLS: u64 = 1 << 22;
/// Values in one JSON file.
pub const VALUES: usize = 8_000_000;
/// Tags and attributes in one file.
pub const MARKUP: usize = 4_000_000;
pub const ATTRIBUTES_PER_TAG: usize = 256;

pub fn check_size(source: &Source) -> Result<()> {
    if source.text.len() as u64 <= TEXT {
        return Ok(());
    }
    let message = format!("the file is too large: the limit is {} MiB", TEXT >> 20);
    Err(Error::new(&source.name, message))
}

/// An allowance that a whole map or project shares. It is spent before the memory is taken.
pub struct Budget {
    limit: u64,
    spent: u64,
    unit: &'static str,
}

impl Budget {
    fn new(limit: u64, unit: &'static str) -> Self {
        let spent = 0;
        Self { limit, spent, unit }
    }

    pub fn tiles() -> Self {
        Self::new(1 << 19, "tile definitions and animation frames")
    }

    pub fn spend(&mut self, amount: u64, at: Place) -> Result<()> {
        self.reach(self.spent.saturating_add(amount), at)
    }

    /// Spends what brings the total to `spent`.
    pub fn reach(&mut self, spent: u64, at: Place) -> Result<()> {
        self.spent = spent;
        if self.spent <= self.limit {
            return Ok(());
        }
        let (limit, unit) = (self.limit, self.unit);
        Err(at.error(format!("the map is too large: the limit is {limit} {unit}")))
    }
}

/// All the allowances of one map.
pub struct Budgets {
    pub text: Budget,
    pub layers: Budget,
    pub cells: Budget,
    pub tiles: Budget,
    pub objects: Budget,
    pub points: Budget,
    pub source_pixels: Budget,
    pub atlas_pixels: Budget,
}

impl Budgets {
    pub fn new(text: u64) -> Self {
        Self {
            text: Budget::new(text, "bytes with the files that it refers to"),
            layers: Budget::new(LAYERS, "layers"),
            cells: Budget::new(1 << 26, "cells over all layers"),
            tiles: Budget::tiles(),
            objects: Budget::new(1 << 18, "objects"),
            points: Budget::new(1 << 22, "polygon points"),
            source_pixels: Budget::new(1 << 27, "pixels in its images"),
            atlas_pixels: Budget::new(1 << 27, "pixels in the tiles and images it uses"),
        }
    }
}
