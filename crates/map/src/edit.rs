//! Making and changing maps in code.

use std::rc::Rc;

use macroquad::prelude::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::geometry::Flips;
use crate::grid::{Area, Grid};
use crate::lattice::{Kind, Lattice};
use crate::layer::{Content, Layer};
use crate::map::Map;
use crate::palette::{Sheet, Tileset};
use crate::picture::Picture;
use crate::properties::Properties;
use crate::tile::{Stamp, Tile, TileId};
use crate::tiles::Tiles;
use tickquad_base::hash::hash;
use tickquad_base::platform;
use tickquad_graphics::Texture;

/// The most cells along a side of a map made in code, and the most pixels along a tile's.
const SIDE: IVec2 = IVec2::splat(8192);
/// In [`Tiles::changed`], a cell that was emptied.
const EMPTIED: u32 = u32::MAX;

/// All that [`Map::set_tile`] has done to a map, in a form that can be saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes(Vec<(String, Vec<Change>)>);

/// A column, a row and what is there now.
type Change = (i32, i32, Option<TileId>);

impl Map {
    /// A map of `size` cells, with no layers yet. Its one tileset, whose name is empty, is `tiles`
    /// cut into pieces of `tile_size`. Both sizes are kept to 8,192 a side.
    pub fn new(size: IVec2, tile_size: IVec2, tiles: &Texture) -> Self {
        let tile_size = tile_size.clamp(IVec2::ONE, SIDE);
        let area = Area::of_size(size.clamp(IVec2::ZERO, SIDE));
        let mut map = Self::blank(Lattice::orthogonal(tile_size.as_vec2()), area);
        Rc::make_mut(&mut map.made).is_blank = true;
        map.palette.borrow_mut().add(Tileset {
            sheet: Some(Sheet::new(Picture::whole(tiles.clone()), tile_size, 0, 0)),
            ..Tileset::default()
        });
        map
    }

    /// A map of `size` cells, up to 8,192 a side, with this one's tilesets, layers and properties,
    /// but no tiles or objects.
    #[must_use]
    pub fn emptied(&self, size: IVec2) -> Self {
        let mut map = self.clone();
        map.terrain.take();
        map.area = Area::of_size(size.clamp(IVec2::ZERO, SIDE));
        if map.lattice.kind == Kind::Isometric {
            map.lattice.origin.x = (map.area.end.y as f32 * map.lattice.size.x / 2.0).trunc();
        }
        map.bounds = map.lattice.bounds(map.area);
        (map.objects, map.digest) = (Rc::default(), 0);
        Rc::make_mut(&mut map.made).is_blank = true;
        for layer in Rc::make_mut(&mut map.layers) {
            match &mut layer.content {
                Content::Tiles(tiles) => {
                    *tiles = Rc::new(Tiles {
                        draws_values: tiles.draws_values,
                        own_lattice: tiles.own_lattice,
                        ..Tiles::default()
                    });
                }
                Content::Objects(_) => layer.content = Content::Empty,
                Content::Empty | Content::Image(_) => {}
            }
        }
        map
    }

    /// Adds an empty tile layer on top. With `&[("solid", "true")]`, its tiles are walls.
    pub fn add_layer(&mut self, name: &str, properties: &[(&str, &str)]) {
        let owned = properties.iter().map(|&(key, it)| (key.into(), it.into()));
        (Rc::make_mut(&mut self.made).layers).push((name.into(), owned.collect()));
        let properties = Properties::of(properties);
        self.terrain.take();
        Rc::make_mut(&mut self.layers).push(Layer {
            name: name.into(),
            shape: properties.layer_shape(),
            properties,
            content: Content::Tiles(Rc::default()),
            ..Layer::default()
        });
    }

    /// A tile by its tileset's name and the number that the editor shows, from 0. An empty name
    /// means the first tileset. The values of an IntGrid layer are a tileset of that layer's name.
    pub fn tile_id(&self, tileset: &str, number: u32) -> Option<TileId> {
        let palette = self.palette.borrow();
        let named = |set: &Tileset| tileset.is_empty() || set.name.eq_ignore_ascii_case(tileset);
        let has_it = |set: &Tileset| named(set) && set.picture(number).is_some();
        let searched = if tileset.is_empty() { 1 } else { usize::MAX };
        let set = palette.tilesets.iter().take(searched).position(has_it)?;
        Some(palette.id(set, number))
    }

    /// The first tile whose [`kind`](Tile::kind) is `kind`, in any letter case.
    pub fn tile_id_of(&self, kind: &str) -> Option<TileId> {
        let palette = self.palette.borrow();
        palette
            .tilesets
            .iter()
            .enumerate()
            .find_map(|(set, tileset)| {
                let mut entries = tileset.entries.iter();
                let (&number, _) =
                    entries.find(|(_, entry)| entry.kind.eq_ignore_ascii_case(kind))?;
                Some(palette.id(set, number))
            })
    }

    /// The IntGrid value, or else the topmost tile, in a cell of the tile layer of this name.
    pub fn tile(&self, layer: &str, cell: IVec2) -> Option<&Tile> {
        let layer = &self.layers[self.tile_layer(layer)?];
        Some(&layer.stamps_at(cell, &self.lattice).next()?.tile)
    }

    /// Replaces all that is in a cell of the tile layer of this name. `None` empties it.
    ///
    /// Change a clone that you keep in the game's state: rewinding then restores it, and
    /// [`hash`](tickquad_base::hash::hash) sees it. A cell outside the map is ignored. So is a layer or a tile
    /// that the map lacks, with a warning.
    pub fn set_tile(&mut self, layer: &str, cell: IVec2, tile: Option<TileId>) {
        let Some(index) = self.tile_layer(layer) else {
            return self.complain(format!("there is no tile layer \"{layer}\" to change"));
        };
        let made = tile.and_then(|id| self.palette.borrow_mut().tile(id));
        if let (Some(TileId(_, number)), None) = (tile, &made) {
            return self.complain(format!(
                "tile {number} is from a tileset that this map lacks"
            ));
        }
        if !self.area.contains(cell) {
            return;
        }
        self.terrain.take();
        let Content::Tiles(tiles) = &mut Rc::make_mut(&mut self.layers)[index].content else {
            return;
        };
        let tiles = Rc::make_mut(tiles);

        // A sum has no order, and lets a cell's earlier change be taken back out.
        let digest = |tile: Option<TileId>| hash(&(index, cell.x, cell.y, tile));
        let earlier = tiles.changed.get(cell);
        if earlier != 0 {
            self.digest = self.digest.wrapping_sub(digest(tiles.id(earlier)));
        }
        self.digest = self.digest.wrapping_add(digest(tile));

        let own_cell = tiles.own_cell(cell, &self.lattice);
        for grid in tiles.planes.iter_mut().chain([&mut tiles.values]) {
            grid.set(own_cell, 0);
        }
        let Some(made) = made else {
            tiles.changed.set(cell, EMPTIED);
            return;
        };
        let palette = self.palette.borrow();
        let is_value = palette.tileset_of(made.id).is_some_and(|set| set.is_values);
        let number = tiles.number_of(made, &self.lattice);
        tiles.changed.set(cell, number);
        if tiles.planes.is_empty() {
            tiles.planes.push(Grid::default());
        }
        if is_value {
            tiles.values.set(own_cell, number);
        } else {
            tiles.planes[0].set(own_cell, number);
        }
    }

    /// What was changed since the map was loaded or made.
    pub fn changes(&self) -> Changes {
        let changed = |layer: &Layer| {
            let tiles = layer.tiles()?;
            let change = |(cell, number): (IVec2, u32)| (cell.x, cell.y, tiles.id(number));
            let cells: Vec<Change> = tiles.changed.filled().map(change).collect();
            (!cells.is_empty()).then(|| (layer.name.to_string(), cells))
        };
        Changes(self.layers.iter().filter_map(changed).collect())
    }

    /// Makes the same changes here: those of a save, or of the map that this one is a reload of.
    pub fn apply(&mut self, changes: &Changes) {
        for (layer, cells) in &changes.0 {
            for &(x, y, tile) in cells {
                self.set_tile(layer, ivec2(x, y), tile);
            }
        }
    }

    pub(super) fn tile_layer(&self, name: &str) -> Option<usize> {
        let named = |layer: &Layer| layer.name.eq_ignore_ascii_case(name);
        let mut layers = self.layers.iter();
        layers.position(|layer| named(layer) && layer.tiles().is_some())
    }

    /// Warns once. A layer renamed in the editor must not stop the running game.
    pub(super) fn complain(&self, message: String) {
        let line = format!("warning: {}: {message}", self.file);
        if self.palette.borrow_mut().complaints.insert(message) {
            platform::warn(&line);
        }
    }
}

impl Tiles {
    pub(super) fn id(&self, number: u32) -> Option<TileId> {
        Some(self.stamp(number)?.tile.id)
    }

    fn number_of(&mut self, tile: Rc<Tile>, map: &Lattice) -> u32 {
        let id = tile.id;
        if let Some(&number) = self.placed.get(&id) {
            return number;
        }
        let size = self.own_lattice.map_or(map.size, |own| own.size);
        let number = self.add(Stamp::in_cell(tile, size, Flips::default()));
        self.placed.insert(id, number);
        number
    }
}
