//! Orthogonal maps from the [Tiled](https://www.mapeditor.org) editor.
//!
//! A [`Map`] loads from a `.tmx` file without a window. It draws itself as Tiled does, answers
//! questions about its tiles and objects, and stops boxes at its walls.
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

mod atlas;
mod draw;
mod grid;
mod layer;
mod limits;
mod load;
mod object;
mod order;
mod properties;
mod slide;
mod tile;
mod tileset;
mod xml;

use std::rc::Rc;

use macroquad::prelude::{Color, IVec2, Rect, Vec2};

pub use layer::Layer;
pub use object::Object;
pub use properties::Properties;
pub use slide::Slide;
pub use tile::Tile;

use crate::error::Error;
use atlas::Atlas;
use grid::Area;

/// A Tiled map, with its tilesets, templates and images.
///
/// Positions are in map pixels, as Tiled shows them. A *cell* is a column and a row of the grid.
#[derive(Clone)]
pub struct Map {
    file: Rc<str>,
    line: usize,
    area: Area,
    tile_size: Vec2,
    background: Option<Color>,
    properties: Properties,
    /// Tiled's render order: whether rows are drawn right to left, and bottom to top.
    leftward: bool,
    upward: bool,
    parallax_origin: Vec2,
    layers: Vec<Layer>,
    objects: Vec<Object>,
    /// Only the tiles that the map uses.
    tiles: Vec<Tile>,
    atlas: Atlas,
}

impl Map {
    /// The grid's rectangle. For an infinite map it covers the 16×16 blocks of cells that hold
    /// tiles, and may start at negative coordinates.
    pub fn bounds(&self) -> Rect {
        let corner = self.area.start.as_vec2() * self.tile_size;
        let size = self.area.size().as_vec2() * self.tile_size;
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// The size of one cell.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// The cell that holds a point, whether or not that is on the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.tile_size).floor().as_ivec2()
    }

    /// The background colour set in Tiled. Drawing leaves it to you: see [`Canvas::fill`](crate::Canvas::fill).
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// The map's own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The tile, object and image layers from the bottom up, with groups flattened.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The objects of all layers, hidden ones included, in the file's order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The objects whose [`kind`](Object::kind) is `kind`, in any letter case.
    pub fn objects_of(&self, kind: &str) -> impl Iterator<Item = &Object> {
        (self.objects.iter()).filter(move |object| object.kind().eq_ignore_ascii_case(kind))
    }

    /// The object with this [`id`](Object::id).
    pub fn object(&self, id: u32) -> Option<&Object> {
        self.objects.iter().find(|object| object.id() == id)
    }

    /// The tiles in a cell, topmost first. Hidden layers count; layer offsets do not.
    pub fn tiles_at(&self, cell: IVec2) -> impl Iterator<Item = &Tile> {
        let from_top = self.layers.iter().rev();
        from_top.filter_map(move |layer| Some(&self.tiles[layer.tile_at(cell)?]))
    }

    /// Whether a cell blocks movement. Outside the map nothing does.
    ///
    /// The topmost tile with a `solid` property decides, so a bridge's `false` beats the water
    /// below it. On a layer with `solid` set, even a hidden one, every tile is solid.
    pub fn is_solid(&self, cell: IVec2) -> bool {
        let verdict = |layer: &Layer| {
            let tile = &self.tiles[layer.tile_at(cell)?];
            if layer.solid { Some(true) } else { tile.solid }
        };
        self.area.contains(cell) && self.layers.iter().rev().find_map(verdict) == Some(true)
    }

    /// The same map with parallax turned off: every layer scrolls with the view.
    #[must_use]
    pub fn without_parallax(mut self) -> Self {
        for layer in &mut self.layers {
            layer.style.parallax = Vec2::ONE;
        }
        self
    }

    /// An error that names the map's file, for a mistake that the game finds in it.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(&self.file, message).at_line(self.line)
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Map({:?})", self.file)
    }
}
