//! Reads entities as objects.

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2, vec2};

use super::Reader;
use super::defs::uid;
use super::fields::entity_id;
use crate::geometry::{Flips, corners};
use crate::lattice::Lattice;
use crate::layer::Layer;
use crate::object::Object;
use crate::properties::Properties;
use crate::read::json::Node;
use crate::tile::Stamp;
use tickquad_base::error::Result;

impl Reader<'_> {
    /// `number` is its id if it has no IID, as before LDtk 1.0.
    pub fn entity(
        &mut self,
        node: Node,
        number: u32,
        layer: &Layer,
        lattice: &Lattice,
    ) -> Result<Object> {
        self.builder.budgets.objects.spend(1, node.place)?;
        // Old versions left an entity's size and pivot to its definition.
        let def = self.defs.entities.get(&uid(node.get("defUid"))?);
        let def = def.copied().unwrap_or(node);
        let side = |key| node.get(key).number(def.get(key).number(0.0)?);
        let size = vec2(side("width")?, side("height")?);
        let anchor = match node.get("__pivot") {
            pivot if pivot.is_null() => def.pair("pivotX", "pivotY")?,
            pivot => pivot.point()?,
        };
        let pivot = node.get("px").point()? + lattice.origin;
        let corner = pivot - anchor * size;

        let iid = node.get("iid").text();
        let tags = node.get("__tags").items()?;
        let mut built_in = BTreeMap::new();
        built_in.insert("iid".into(), iid.into());
        built_in.insert("tags.len".into(), tags.len().to_string());
        for (index, tag) in tags.enumerate() {
            built_in.insert(format!("tags.{index}"), tag.text().into());
        }
        let (fields, points) = self.fields(node, lattice)?;
        Ok(Object {
            id: if iid.is_empty() {
                number
            } else {
                entity_id(iid)
            },
            file: node.place.file(),
            line: node.place.line(),
            layer: layer.name.clone(),
            name: fields.text("name").unwrap_or_default().into(),
            kind: node.get("__identifier").text().into(),
            properties: fields.inherit(&Properties::new(built_in)),
            rect: Rect::new(corner.x, corner.y, size.x, size.y),
            points,
            pivot,
            saved_y: pivot.y,
            rotation: 0.0,
            stamp: self.icon(node.get("__tile"), def, size, anchor)?,
            ink: layer
                .style
                .ink(def.get("tileOpacity").number(1.0)?.clamp(0.0, 1.0)),
        })
    }

    /// The tile that the editor shows for an entity of `size`, if its image is to be had.
    fn icon(&mut self, tile: Node, def: Node, size: Vec2, anchor: Vec2) -> Result<Option<Stamp>> {
        let tileset_uid = uid(tile.get("tilesetUid"))?;
        let Some(tileset) = self.defs.tilesets.get(&tileset_uid) else {
            return Ok(None);
        };
        if let Some(fault) = &tileset.fault {
            self.builder.warn("entity image", || fault.clone());
        }
        let Some(sheet) = &self.builder.palette.tilesets[tileset.set].sheet else {
            return Ok(None);
        };
        let (mut start, mut source) = (tile.pair("x", "y")?, tile.pair("w", "h")?);
        // Before 1.0, the four numbers were in a list.
        let old: Vec<Node> = tile.get("srcRect").items()?.collect();
        if let [x, y, w, h] = old[..] {
            start = vec2(x.number(0.0)?, y.number(0.0)?);
            source = vec2(w.number(0.0)?, h.number(0.0)?);
        }

        let (mode, fill) = (def.get("tileRenderMode").text(), size / source);
        let scale = match mode {
            "FitInside" => Vec2::splat(fill.min_element()),
            "Cover" => Vec2::splat(fill.max_element()),
            "FullSizeCropped" | "FullSizeUncropped" | "Crop" => Vec2::ONE,
            _ => fill,
        };
        if let "Cover" | "FullSizeCropped" | "Crop" = mode {
            let shown = source.min(size / scale).round();
            start += ((source - shown) * anchor).round();
            source = shown;
        }
        let (start, source) = (start.as_ivec2(), source.as_ivec2());
        let Some(picture) = sheet.image.part(start, source) else {
            return Ok(None);
        };
        let key = [tileset_uid, start.x, start.y, source.x, source.y];
        let palette = &mut self.builder.palette;
        let icon = self
            .icons
            .entry(key)
            .or_insert_with(|| palette.loose_tile(picture))
            .clone();
        self.builder.check_atlas(tile.place)?;
        let drawn = icon.size * scale;
        let corners = corners((size - drawn) * anchor, drawn);
        Ok(Some(Stamp::new(icon, corners, Flips::default())))
    }
}
