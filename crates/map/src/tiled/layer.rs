//! Reads tile, object and image layers, and the groups that hold them.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::prelude::{BVec2, Color, Vec2, WHITE, ivec2};

use super::element::Element;
use super::image::ImageTag;
use super::tileset::{FLAGS, FirstIds};
use super::{Reader, cells, properties};
use crate::grid::Grid;
use crate::layer::{Backdrop, Content, Layer};
use crate::object::Objects;
use crate::read::limits::GROUP_DEPTH;
use crate::style::Style;
use crate::tile::Stamp;
use crate::tiles::Tiles;
use tickquad_base::error::Result;
use tickquad_graphics::Blend;

impl Reader<'_> {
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
            self.builder.budgets.layers.spend(1, element.place())?;
            let mut layer = read_common(element, group)?;
            layer.style.blend = self.blend(element);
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

    fn blend(&mut self, element: Element) -> Blend {
        match element.text("mode").unwrap_or("normal") {
            "normal" => Blend::Normal,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            mode => {
                let known = "only Add and Multiply are supported";
                let message = format!("the blend mode {mode:.60} is drawn as Normal: {known}");
                self.builder.warn("blend mode", || element.error(message));
                Blend::Normal
            }
        }
    }

    fn tile_layer(&mut self, element: Element, ids: &FirstIds, name: &str) -> Result<Content> {
        let blocks = cells::blocks(element)?;
        for block in &blocks {
            let cells = &mut self.builder.budgets.cells;
            cells.spend(block.area.count(), block.element.place())?;
        }
        let (mut tiles, mut grid) = (Tiles::default(), Grid::default());
        // The number that stands for each global id, and the last one looked up.
        let mut known = BTreeMap::new();
        let mut last = (0, 0);
        for block in blocks {
            let (start, width) = (block.area.start, block.area.size().x as usize);
            let mut cells = block.decode(&self.builder.assets.decoders)?;
            for (row, y) in cells.chunks_mut(width).zip(start.y..) {
                for (value, x) in row.iter_mut().zip(start.x..) {
                    let gid = *value;
                    if gid & !FLAGS == 0 {
                        *value = 0;
                        continue;
                    }
                    if gid != last.0 && !known.contains_key(&gid) {
                        self.builder.budgets.tiles.spend(1, element.place())?;
                        let user = || format!("cell {x},{y} of layer \"{name}\"");
                        let tile = self.tile(ids, gid, element, &user)?;
                        let (size, flips) = (self.lattice.size, self.flips(gid));
                        let stamp = tile.map(|tile| Stamp::in_cell(tile, size, flips));
                        known.insert(gid, stamp.map_or(0, |stamp| tiles.add(stamp)));
                    }
                    if gid != last.0 {
                        last = (gid, known[&gid]);
                    }
                    *value = last.1;
                }
                let is_filled = |&number: &u32| number != 0;
                let ends = row
                    .iter()
                    .position(is_filled)
                    .zip(row.iter().rposition(is_filled));
                if let Some((from, to)) = ends {
                    let gaps = grid.write(ivec2(start.x + from as i32, y), &row[from..=to]);
                    self.builder.budgets.cells.spend(gaps, element.place())?;
                }
            }
        }
        tiles.planes.push(grid);
        Ok(Content::Tiles(Rc::new(tiles)))
    }

    fn object_layer(&mut self, element: Element, ids: &FirstIds, layer: &Layer) -> Result<Content> {
        let mut shown = Vec::new();
        for object in element.all("object") {
            let (object, visible) = self.object(object, ids, layer)?;
            if visible && object.stamp.is_some() {
                shown.push(self.objects.len());
            }
            self.objects.push(object);
        }
        let by_height = element.text("draworder") != Some("index");
        let objects = Objects::new(&self.objects, &shown, by_height);
        Ok(Content::Objects(Rc::new(objects)))
    }

    fn image_layer(&mut self, element: Element) -> Result<Content> {
        let Some(image) = ImageTag::read(element)? else {
            return Ok(Content::Empty);
        };
        let picture = image.load(&mut self.builder, element.place().source)?;
        let repeat = |name| element.flag(name, false);
        let repeat = BVec2::new(repeat("repeatx")?, repeat("repeaty")?);
        let picture = picture.widened(repeat);
        Ok(Content::Image(Backdrop {
            size: picture.size.as_vec2(),
            picture: self.builder.add_picture(picture, element.place())?,
            repeat,
            clip: None,
        }))
    }
}

/// Reads what all kinds of layer have in common.
fn read_common(element: Element, group: &Layer) -> Result<Layer> {
    // Old versions of Tiled placed image layers with `x` and `y`.
    let place = match element.tag() {
        "imagelayer" => element.pair("x", "y", Vec2::ZERO)?,
        _ => Vec2::ZERO,
    };
    let tint = element.color("tintcolor").map_or(WHITE, Color::from);
    let opacity = element.number("opacity", 1.0)?.clamp(0.0, 1.0);
    let properties = properties::read(element)?.inherit(&group.properties);
    properties::check_solid(&properties, element)?;
    let outer = group.style;
    Ok(Layer {
        name: element.text("name").unwrap_or_default().into(),
        shape: properties.layer_shape(),
        properties,
        style: Style {
            visible: element.flag("visible", true)? && outer.visible,
            offset: element.pair("offsetx", "offsety", place)? + outer.offset,
            parallax: element.pair("parallaxx", "parallaxy", Vec2::ONE)? * outer.parallax,
            tint: tint.to_vec() * outer.tint,
            opacity: opacity * outer.opacity,
            ..outer
        },
        content: Content::Empty,
    })
}
