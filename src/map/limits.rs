//! The limits that bound the time and memory of loading. `docs/maps.md` states them.

use super::xml::Element;
use crate::error::Result;

/// Cells from the origin, in each direction.
pub const CELL_RANGE: i32 = 1 << 16;
/// Pixels from the origin. Beyond this an `f32` cannot hold half a pixel.
pub const PIXEL_RANGE: i32 = 1 << 22;
/// The side of a tile, and a tileset's margin and spacing.
pub const TILE_SIDE: i32 = 8192;
pub const GROUP_DEPTH: usize = 32;
pub const PROPERTY_NAME: usize = 256;
/// Bytes in a map with its tilesets and templates.
pub const TEXT: u64 = 64 << 20;
/// Tags and attributes in one file.
pub const MARKUP: usize = 4_000_000;
pub const ATTRIBUTES_PER_TAG: usize = 256;

/// An allowance that a whole map shares. It is spent before the memory is taken.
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

    pub fn spend(&mut self, amount: u64, at: Element) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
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
    pub fn new() -> Self {
        Self {
            text: Budget::new(TEXT, "bytes with its tilesets and templates"),
            layers: Budget::new(1024, "layers"),
            cells: Budget::new(1 << 26, "cells over all layers"),
            tiles: Budget::new(1 << 19, "tile definitions and animation frames"),
            objects: Budget::new(1 << 18, "objects"),
            points: Budget::new(1 << 22, "polygon points"),
            source_pixels: Budget::new(1 << 27, "pixels in its images"),
            atlas_pixels: Budget::new(1 << 27, "pixels in the tiles and images it uses"),
        }
    }
}
