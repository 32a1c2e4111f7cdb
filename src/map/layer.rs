//! Tile, object and image layers, and the groups that hold them.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::prelude::{BVec2, Color, IVec2, Rect, Vec2, Vec4, WHITE, vec2};

use super::grid::Grid;
use super::limits::GROUP_DEPTH;
use super::load::Loader;
use super::order::sorted;
use super::tile::{FLAGS, Stamp};
use super::tileset::FirstIds;
use super::xml::Element;
use super::{Object, Properties};
use crate::error::Result;

/// A tile, object or image layer.
#[derive(Clone, Default)]
pub struct Layer {
    pub(super) name: Rc<str>,
    properties: Properties,
    pub(super) solid: bool,
    pub(super) style: Style,
    pub(super) content: Content,
}

/// How a layer looks, with the effect of the groups around it.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    tint: Vec4,
    opacity: f32,
}

/// A layer's tint and opacity, ready for drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    pub color: [u8; 4],
    pub tinted: bool,
}

#[derive(Clone, Default)]
pub(super) enum Content {
    #[default]
    Empty,
    Tiles(Tiles),
    /// The visible tile objects in drawing order, in runs that can be skipped as a whole.
    Objects(Vec<Run>),
    Image(Backdrop),
}

#[derive(Clone)]
pub(super) struct Tiles {
    /// A cell that is not empty holds 1 + an index into `stamps`.
    pub grid: Grid,
    /// Placed from the top left of the cell.
    pub stamps: Vec<Stamp>,
    /// The box around all the stamps, which may reach outside their cells.
    pub reach: Rect,
}

#[derive(Clone)]
pub(super) struct Run {
    pub bounds: Rect,
    pub objects: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Backdrop {
    pub picture: usize,
    pub size: Vec2,
    pub repeat: BVec2,
}

impl Layer {
    /// Its name in Tiled.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its custom properties, with those of the groups around it.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// How far it is shifted, in pixels, with the offsets of the groups around it.
    pub fn offset(&self) -> Vec2 {
        self.style.offset
    }

    /// The index of the tile in a cell.
    pub(super) fn tile_at(&self, cell: IVec2) -> Option<usize> {
        let Content::Tiles(tiles) = &self.content else {
            return None;
        };
        let stamp = tiles.grid.get(cell).checked_sub(1)?;
        Some(tiles.stamps[stamp as usize].tile)
    }

    /// Reads what all kinds of layer have in common.
    fn read(element: Element, group: &Self) -> Result<Self> {
        if let Some(mode) = element.text("mode").filter(|&mode| mode != "normal") {
            return Err(element.error(format!(
                "the blend mode {mode:.60} is not supported: in Tiled, set it to Normal"
            )));
        }
        // Old versions of Tiled placed image layers with `x` and `y`.
        let place = match element.tag() {
            "imagelayer" => element.pair("x", "y", Vec2::ZERO)?,
            _ => Vec2::ZERO,
        };
        let tint = element.color("tintcolor")?.map_or(WHITE, Color::from);
        let opacity = element.number("opacity", 1.0)?.clamp(0.0, 1.0);
        let properties = Properties::read(element)?.inherit(&group.properties);
        let outer = group.style;
        Ok(Self {
            name: element.text("name").unwrap_or_default().into(),
            solid: properties.solid(element)? == Some(true),
            properties,
            style: Style {
                visible: element.flag("visible", true)? && outer.visible,
                offset: element.pair("offsetx", "offsety", place)? + outer.offset,
                parallax: element.pair("parallaxx", "parallaxy", Vec2::ONE)? * outer.parallax,
                tint: tint.to_vec() * outer.tint,
                opacity: opacity * outer.opacity,
            },
            content: Content::Empty,
        })
    }
}

impl std::fmt::Debug for Layer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Layer({:?})", self.name)
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            tint: Vec4::ONE,
            opacity: 1.0,
        }
    }
}

impl Style {
    pub fn ink(&self, opacity: f32) -> Ink {
        let color = self.tint * Vec4::new(1.0, 1.0, 1.0, self.opacity * opacity);
        Ink {
            color: color.to_array().map(|part| (part * 255.0).round() as u8),
            tinted: self.tint != Vec4::ONE,
        }
    }
}

impl Loader<'_> {
    /// Reads the layers of a `<map>`, or of a `<group>` that is `depth` groups deep.
    pub fn layers(
        &mut self,
        of: Element,
        ids: &FirstIds,
        group: &Layer,
        depth: usize,
    ) -> Result<()> {
        if depth > GROUP_DEPTH {
            return Err(of.error(format!(
                "groups nest deeper than the limit of {GROUP_DEPTH}"
            )));
        }
        for element in of.children() {
            if !["layer", "objectgroup", "imagelayer", "group"].contains(&element.tag()) {
                continue;
            }
            self.budgets.layers.spend(1, element)?;
            let mut layer = Layer::read(element, group)?;
            layer.content = match element.tag() {
                "layer" => self.tile_layer(element, ids, &layer.name)?,
                "objectgroup" => self.object_layer(element, ids, &layer)?,
                "imagelayer" => self.image_layer(element)?,
                _ => {
                    self.layers(element, ids, &layer, depth + 1)?;
                    continue;
                }
            };
            self.layers.push(layer);
        }
        Ok(())
    }

    fn tile_layer(&mut self, element: Element, ids: &FirstIds, name: &str) -> Result<Content> {
        let mut grid = Grid::read(element, self.infinite, &mut self.budgets.cells)?;
        let mut stamps = Vec::new();
        let mut known = BTreeMap::new();
        let mut last = (0, 0);
        grid.convert(|gid, cell| {
            if gid & !FLAGS == 0 {
                return Ok(0);
            }
            if gid == last.0 {
                return Ok(last.1);
            }
            let number = match known.get(&gid) {
                Some(&number) => number,
                None => {
                    let user = || format!("cell {},{} of layer \"{name}\"", cell.x, cell.y);
                    let tile = self.tile(ids, gid, element, &user)?;
                    self.budgets.tiles.spend(1, element)?;
                    stamps.push(self.cell_stamp(tile, gid));
                    known.insert(gid, stamps.len());
                    stamps.len()
                }
            };
            last = (gid, number as u32);
            Ok(last.1)
        })?;
        let reach = stamps.iter().map(|stamp| around(&stamp.corners));
        let reach = reach.reduce(Rect::combine_with).unwrap_or_default();
        Ok(Content::Tiles(Tiles {
            grid,
            stamps,
            reach,
        }))
    }

    /// A tile stands on the bottom left corner of its cell.
    fn cell_stamp(&self, index: usize, gid: u32) -> Stamp {
        let (tile, cell) = (&self.tiles[index], self.tile_size);
        let size = if tile.layout.fit_grid {
            cell
        } else {
            tile.size
        };
        let corner = vec2(0.0, cell.y - size.y);
        Stamp {
            tile: index,
            corners: tile.corners(size, gid).map(|point| corner + point),
        }
    }

    fn object_layer(&mut self, element: Element, ids: &FirstIds, layer: &Layer) -> Result<Content> {
        const RUN_LENGTH: usize = 32;
        let mut shown = Vec::new();
        for object in element.all("object") {
            let object = self.object(object, ids, layer)?;
            if object.visible && object.stamp.is_some() {
                shown.push(self.objects.len());
            }
            self.objects.push(object);
        }
        if element.choice("draworder", &["topdown", "index"])? == 0 {
            // Finer than the digits that Tiled saves.
            shown = sorted(&shown, |index| {
                (self.objects[index].pivot.y * 1048576.0) as i64
            });
        }
        let run = |objects: &[usize]| {
            let boxes = objects.iter().filter_map(|&i| reach(&self.objects[i]));
            Run {
                bounds: boxes.reduce(Rect::combine_with).unwrap_or_default(),
                objects: objects.to_vec(),
            }
        };
        Ok(Content::Objects(
            shown.chunks(RUN_LENGTH).map(run).collect(),
        ))
    }

    fn image_layer(&mut self, element: Element) -> Result<Content> {
        let chosen =
            |image: &Element| image.text("source").is_some() || image.child("data").is_some();
        let Some(image) = element.child("image").filter(chosen) else {
            return Ok(Content::Empty);
        };
        let repeat = |name| element.flag(name, false);
        let repeat = BVec2::new(repeat("repeatx")?, repeat("repeaty")?);
        let picture = self.image(image)?.widened(repeat);
        Ok(Content::Image(Backdrop {
            size: picture.size.as_vec2(),
            picture: self.add_picture(picture, image)?,
            repeat,
        }))
    }
}

/// A box that holds a tile object's picture at any rotation that it has.
pub(super) fn reach(object: &Object) -> Option<Rect> {
    let corners = object.stamp?.corners.map(|at| at + object.rect().point());
    if object.rotation == 0.0 {
        return Some(around(&corners));
    }
    let distances = corners.iter().map(|corner| corner.distance(object.pivot));
    let radius = distances.fold(0.0, f32::max);
    Some(around(&[object.pivot - radius, object.pivot + radius]))
}

/// The box around some points.
pub(super) fn around(points: &[Vec2]) -> Rect {
    let start = points.iter().copied().fold(Vec2::MAX, Vec2::min);
    let size = points.iter().copied().fold(Vec2::MIN, Vec2::max) - start;
    Rect::new(start.x, start.y, size.x, size.y)
}
