//! Reads tile, auto, IntGrid and entity layers.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::prelude::{IVec2, Vec2, ivec2, vec2};

use super::Reader;
use super::defs::{LayerDef, uid};
use super::stack::Stack;
use crate::geometry::{Flips, corners};
use crate::grid::Area;
use crate::lattice::Lattice;
use crate::layer::{Content, Layer};
use crate::map::Map;
use crate::object::Object;
use crate::properties::Properties;
use crate::read::json::Node;
use crate::read::limits::{CELL_RANGE, LEVEL_CELLS, TILE_SIDE};
use crate::style::Style;
use crate::tile::{Stamp, Tile};
use crate::tiles::Tiles;
use tickquad_base::error::Result;

/// A layer's grid, starting at its offset.
pub fn lattice_of(instance: Node) -> Result<Lattice> {
    let side = instance.get("__gridSize").int(1..=TILE_SIDE, None)?;
    let x = instance
        .get_or("__pxTotalOffsetX", "pxOffsetX")
        .number(0.0)?;
    let y = instance
        .get_or("__pxTotalOffsetY", "pxOffsetY")
        .number(0.0)?;
    Ok(Lattice {
        origin: vec2(x, y),
        ..Lattice::orthogonal(Vec2::splat(side as f32))
    })
}

/// A layer's tiles from the bottom up, whether rules or a person placed them.
pub fn tiles_of(instance: Node) -> Result<impl Iterator<Item = Node>> {
    let by_rule = instance.get("autoLayerTiles").items()?;
    Ok(by_rule.chain(instance.get("gridTiles").items()?))
}

impl Reader<'_> {
    /// `has_art` is whether any layer of the level has tiles.
    pub fn layer(
        &mut self,
        node: Node,
        map: &Map,
        has_art: bool,
        objects: &mut Vec<Object>,
    ) -> Result<Layer> {
        let def_uid = node.get("layerDefUid");
        let def = self.defs.layers.get(&uid(def_uid)?).copied();
        let def = def.ok_or_else(|| def_uid.expected("the UID of one of the project's layers"))?;
        let (kind, lattice) = (node.get("__type").text(), lattice_of(node)?);

        let lag = def.node.pair("parallaxFactorX", "parallaxFactorY")?;
        let shrinks = def.node.get("parallaxScaling").flag(true)?;
        let mut layer = Layer {
            name: node.get("__identifier").text().into(),
            properties: Properties::of(&[("type", kind)]),
            shape: None,
            style: Style {
                visible: node.get("visible").flag(true)?,
                offset: lattice.origin,
                parallax: 1.0 - lag,
                parallax_origin: if shrinks {
                    Vec2::ZERO
                } else {
                    map.bounds.center()
                },
                scale: if shrinks {
                    (1.0 - lag.x).max(0.01)
                } else {
                    1.0
                },
                opacity: node.get("__opacity").number(1.0)?.clamp(0.0, 1.0),
                // LDtk exports tiles even from a hidden layer, and never IntGrid colours.
                exported: has_art,
                ..Style::default()
            },
            content: Content::Empty,
        };
        if kind == "Entities" {
            for entity in node.get("entityInstances").items()? {
                let number = objects.len() as u32 + 1;
                objects.push(self.entity(entity, number, &layer, &lattice)?);
            }
            return Ok(layer);
        }

        let side = |key| node.get(key).int(0..=CELL_RANGE, None);
        let area = Area::of_size(ivec2(side("__cWid")?, side("__cHei")?));
        if area.count() > LEVEL_CELLS {
            let message = format!("the layer is too large: the limit is {LEVEL_CELLS} cells");
            return Err(node.place.error(message));
        }
        let mut tiles = Tiles {
            own_lattice: Some(lattice).filter(|own| *own != map.lattice),
            draws_values: !has_art,
            ..Tiles::default()
        };
        if area.count() > 0 {
            self.values(node, def, area, lattice.size, &mut tiles)?;
            self.tiles(node, def, area, lattice.size, &mut tiles)?;
        }
        layer.content = Content::Tiles(Rc::new(tiles));
        Ok(layer)
    }

    fn values(
        &mut self,
        node: Node,
        def: LayerDef,
        area: Area,
        size: Vec2,
        tiles: &mut Tiles,
    ) -> Result<()> {
        let Some(set) = def.values else {
            return Ok(());
        };
        self.builder.budgets.cells.spend(area.count(), node.place)?;
        let mut values = vec![0; area.count() as usize];
        let csv = node.get("intGridCsv");
        if csv.is_null() {
            // Before 0.8, only the filled cells were listed, and values counted from 0.
            for cell in node.get("intGrid").items()? {
                let index = cell.get("coordId").int(0..=i32::MAX, None)?;
                if let Some(value) = values.get_mut(index as usize) {
                    *value = (cell.get("v").int(-1..=i32::MAX - 1, None)? + 1) as u32;
                }
            }
        } else if csv.items()?.len() != values.len() {
            return Err(csv.expected(&format!("a list of the layer's {} cells", values.len())));
        }
        for (value, item) in values.iter_mut().zip(csv.items()?) {
            *value = item.int(-1..=i32::MAX, None)?.max(0) as u32;
        }

        let mut known = BTreeMap::new();
        for value in values.iter_mut().filter(|value| **value != 0) {
            if !known.contains_key(value) {
                let id = self.builder.palette.id(set, *value);
                // Like LDtk, this drops a value whose definition was deleted.
                let tile = self.builder.tile(id, node.place)?;
                let stamp = tile.map(|tile| Stamp::in_cell(tile, size, Flips::default()));
                known.insert(*value, stamp.map_or(0, |stamp| tiles.add(stamp)));
            }
            *value = known[value];
        }
        for (row, y) in values.chunks(area.end.x as usize).zip(0..) {
            let gaps = tiles.values.write(ivec2(0, y), row);
            self.builder.budgets.cells.spend(gaps, node.place)?;
        }
        Ok(())
    }

    fn tiles(
        &mut self,
        node: Node,
        def: LayerDef,
        area: Area,
        size: Vec2,
        tiles: &mut Tiles,
    ) -> Result<()> {
        if tiles_of(node)?.next().is_none() {
            return Ok(());
        }
        let mut tileset = node.get_or("__tilesetDefUid", "overrideTilesetUid");
        if tileset.is_null() {
            tileset = def.node.get_or("tilesetDefUid", "autoTilesetDefUid");
        }
        let tileset = self.defs.tilesets.get(&uid(tileset)?);
        if let Some(fault) = tileset.and_then(|tileset| tileset.fault.clone()) {
            return Err(fault);
        }
        let set = tileset.map(|tileset| tileset.set);
        let pivot = def.node.pair("tilePivotX", "tilePivotY")?;

        let mut stack = Stack::new(area, size);
        let mut known = BTreeMap::new();
        for item in tiles_of(node)? {
            let (place, source) = (item.get("px").point()?, item.get("src").point()?);
            let bits = item.get("f").int(0..=3, Some(0))?;
            let alpha = (item.get("a").number(1.0)?.clamp(0.0, 1.0) * 255.0).round() as u8;
            let cell = stack.cell_of(place);
            let offset = (place - cell.as_vec2() * size).as_ivec2();
            let source = source.as_ivec2();
            let key = [source.x, source.y, offset.x, offset.y, bits, alpha.into()];
            let number = match known.get(&key) {
                Some(&number) => number,
                None => {
                    let tile = self.tile_at(set, source, item)?;
                    let by_rule = item.key == "autoLayerTiles";
                    let stamp =
                        tile.map(|tile| place_tile(tile, offset, size, pivot, bits, by_rule));
                    let number = stamp.map_or(0, |stamp| tiles.add(Stamp { alpha, ..stamp }));
                    known.insert(key, number);
                    number
                }
            };
            if let Some(stamp) = tiles.stamp(number) {
                let covered = stack.add(cell, number, stamp);
                self.builder.budgets.cells.spend(covered, item.place)?;
            }
        }
        tiles.planes = stack.into_planes(&mut self.builder.budgets.cells, node.place)?;
        Ok(())
    }

    /// The tile whose picture starts at `source` in a tileset's image.
    fn tile_at(&mut self, set: Option<usize>, source: IVec2, at: Node) -> Result<Option<Rc<Tile>>> {
        let palette = &self.builder.palette;
        let Some((set, sheet)) =
            set.and_then(|set| Some((set, palette.tilesets[set].sheet.as_ref()?)))
        else {
            self.builder.warn("no image", || {
                at.place
                    .error("tiles from LDtk's built-in icons, or from no image, are not drawn")
            });
            return Ok(None);
        };
        let place = (source - sheet.margin).div_euclid(sheet.tile + sheet.spacing);
        let mut tile = None;
        if Area::of_size(sheet.count).contains(place) {
            let id = palette.id(set, (place.y * sheet.count.x + place.x) as u32);
            tile = self.builder.tile(id, at.place)?;
        }
        if tile.is_none() {
            self.builder.warn("stale tile", || {
                at.place.error(format!(
                    "a tile is from {},{}, outside its tileset's image: it is left empty, like any \
                     other such tile. Replace it in LDtk",
                    source.x, source.y
                ))
            });
        }
        Ok(tile)
    }
}

/// Puts a tile at `offset` from the corner of a cell of `size`, as the editor does. That mirrors it
/// about the cell, whatever the tile's own size.
fn place_tile(
    tile: Rc<Tile>,
    offset: IVec2,
    size: Vec2,
    pivot: Vec2,
    bits: i32,
    by_rule: bool,
) -> Stamp {
    let flipped = ivec2(bits & 1, bits >> 1).as_vec2();
    // For a tile placed by hand, the editor takes the horizontal pivot on both axes of the cell.
    let (in_cell, in_tile) = if by_rule {
        (pivot, Vec2::ZERO)
    } else {
        (Vec2::splat(pivot.x), pivot)
    };
    let anchor = offset.as_vec2() + (flipped + in_cell) * size;
    let upright = corners(-in_tile * tile.size, tile.size);
    let flips = Flips {
        x: bits & 1 != 0,
        y: bits & 2 != 0,
        ..Flips::default()
    };
    Stamp::new(
        tile,
        upright.map(|at| anchor + at * (1.0 - 2.0 * flipped)),
        flips,
    )
}
