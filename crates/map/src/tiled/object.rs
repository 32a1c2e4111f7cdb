//! Reads objects and their templates.

use std::rc::Rc;

use macroquad::prelude::{Rect, Vec2, vec2};

use super::design::Design;
use super::element::{Element, File, parse_number};
use super::tileset::FirstIds;
use super::{Reader, properties};
use crate::geometry::{around, corners};
use crate::lattice::Kind;
use crate::layer::Layer;
use crate::object::Object;
use crate::properties::Properties;
use crate::tile::Stamp;
use tickquad_base::error::Result;

impl Reader<'_> {
    /// Reads an object, and whether it is visible.
    pub fn object(
        &mut self,
        element: Element,
        ids: &FirstIds,
        layer: &Layer,
    ) -> Result<(Object, bool)> {
        let place = element.place();
        self.builder.budgets.objects.spend(1, place)?;
        let base = match element.text("template") {
            Some(_) => self.template(element)?,
            None => Design::default(),
        };
        let mut design = self.design(element, ids, base)?;
        let count = design.points.len() as u64;
        self.builder.budgets.points.spend(count, place)?;

        let position = element.pair("x", "y", Vec2::ZERO)?;
        let pivot = self.project(position) + layer.style.offset;
        let is_slanted = matches!(self.lattice.kind, Kind::Isometric | Kind::Oblique(_));
        let mut points = design.points.to_vec();
        let is_box = design.gid == 0 && !design.is_text && design.size != Vec2::ZERO;
        if is_slanted && is_box && points.is_empty() {
            points = corners(Vec2::ZERO, design.size).into();
        }
        for point in &mut points {
            *point = pivot + (self.project(*point) - self.project(Vec2::ZERO));
        }
        let (mut corner, mut size, mut stamp) = (pivot, design.size, None);
        if let Some(tile) = design.tile {
            size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.size, size);
            corner -= tile.layout.anchor * size;
            design.properties = design.properties.inherit(&tile.properties);
            if design.kind.is_empty() {
                design.kind = tile.kind.clone();
            }
            let flips = self.flips(design.gid);
            let corners = tile.corners(size, flips);
            stamp = Some(Stamp::new(tile, corners, flips));
        } else if design.gid != 0 {
            corner -= self.usual_anchor() * size;
        } else if !points.is_empty() {
            let outline = around(&points);
            (corner, size) = (outline.point(), outline.size());
        }
        let object = Object {
            id: element.id("id")?.unwrap_or(0),
            file: place.file(),
            line: place.line(),
            layer: layer.name.clone(),
            name: design.name,
            kind: design.kind,
            properties: design.properties,
            rect: Rect::new(corner.x, corner.y, size.x, size.y),
            points,
            pivot,
            saved_y: position.y,
            rotation: design.rotation,
            stamp,
            ink: layer.style.ink(design.opacity.unwrap_or(1.0)),
        };
        Ok((object, !design.hidden))
    }

    /// Where a position in the file is on the screen. On a slanted grid it runs along the cells.
    fn project(&self, position: Vec2) -> Vec2 {
        let lattice = &self.lattice;
        match lattice.kind {
            Kind::Isometric => lattice.project(position / lattice.size.y),
            Kind::Oblique(_) => lattice.project(position / lattice.size),
            Kind::Orthogonal | Kind::Staggered(_) => position,
        }
    }

    fn template(&mut self, instance: Element) -> Result<Design> {
        let path = instance.path("template")?;
        if let Some(design) = self.templates.get(&path) {
            return Ok(design.clone());
        }
        let text = self.builder.text(&path, instance.place())?;
        let file = File::parse(&path, &text)?;
        let root = file.root("template")?;
        let object = root.child("object");
        let object = object.ok_or_else(|| root.error("the template has no <object>"))?;
        if object.text("template").is_some() {
            let advice = "remove its `template` attribute";
            return Err(object.error(format!("a template cannot use a template: {advice}")));
        }
        let ids = self.tilesets(root)?;
        let design = self.design(object, &ids, Design::default())?;
        self.templates.insert(path, design.clone());
        Ok(design)
    }

    /// Reads an `<object>`, taking from `base` whatever it does not set.
    fn design(&mut self, element: Element, ids: &FirstIds, base: Design) -> Result<Design> {
        let (gid, tile) = match element.id("gid")? {
            None | Some(0) => (base.gid, base.tile),
            Some(gid) => (gid, self.tile(ids, gid, element, &|| "the object".into())?),
        };
        let outline = element.child("polygon").or(element.child("polyline"));
        let mut properties = properties::read(element)?;
        if let Some(text) = element.child("text") {
            properties = properties.inherit(&Properties::of(&[("text", &text.content())]));
        }
        Ok(Design {
            name: element.text("name").map_or(base.name, Rc::from),
            kind: element.kind().map_or(base.kind, Rc::from),
            properties: properties.inherit(&base.properties),
            size: element.pair("width", "height", base.size)?,
            rotation: element.number("rotation", base.rotation)?,
            hidden: !element.flag("visible", !base.hidden)?,
            opacity: Some(element.number("opacity", base.opacity.unwrap_or(1.0))?),
            gid,
            tile,
            is_text: base.is_text || element.child("text").is_some(),
            points: outline.map_or(Ok(base.points), read_points)?,
        })
    }
}

fn read_points(outline: Element) -> Result<Rc<[Vec2]>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(parse_number(x)?, parse_number(y)?))
    };
    let pairs = outline.text("points").unwrap_or_default();
    let points: Option<_> = pairs.split_ascii_whitespace().map(point).collect();
    points.ok_or_else(|| outline.expected("points", "pairs of numbers, as in \"0,0 16,8\""))
}
