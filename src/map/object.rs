//! The objects of object layers, and their templates.

use std::rc::Rc;

use macroquad::prelude::{Rect, Vec2, vec2};

use super::layer::{Ink, around};
use super::load::Loader;
use super::tile::Stamp;
use super::tileset::FirstIds;
use super::xml::{Element, File, parse_number};
use super::{Layer, Properties};
use crate::error::{Error, Result};

/// Something placed on an object layer: a rectangle, point, ellipse, polygon, text or tile.
#[derive(Clone, Debug)]
pub struct Object {
    id: u32,
    file: Rc<str>,
    line: usize,
    layer: Rc<str>,
    name: Rc<str>,
    kind: Rc<str>,
    properties: Properties,
    rect: Rect,
    points: Vec<Vec2>,
    /// The position in Tiled, about which it rotates.
    pub(super) pivot: Vec2,
    pub(super) rotation: f32,
    pub(super) visible: bool,
    /// Its tile, placed from the top left of `rect`.
    pub(super) stamp: Option<Stamp>,
    pub(super) ink: Ink,
}

impl Object {
    /// The id that Tiled shows, which is unique within the map and survives editing.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its name; empty if it has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its type or class, or else that of its template or tile; empty if none has one.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// Its box in map pixels, from the top left even for a tile object, with layer offsets and
    /// before rotation. A point has no size; a polygon has the box around its points.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The corners of a polygon or polyline in map pixels, before rotation. Others have none.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Its rotation in degrees, clockwise about its position in Tiled.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Its custom properties, with those of its template and its tile. The words of a text object
    /// are the property `text`.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// An error that names the object's file and line, for a mistake that the game finds in it.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(&self.file, message).at_line(self.line)
    }
}

/// The part of an object that a template can give it.
#[derive(Clone, Default)]
pub(super) struct Design {
    name: Rc<str>,
    kind: Rc<str>,
    properties: Properties,
    size: Vec2,
    rotation: f32,
    hidden: bool,
    opacity: Option<f32>,
    /// The tile's index, and its global id for the sake of the flip flags.
    tile: Option<(usize, u32)>,
    points: Rc<[Vec2]>,
}

impl Loader<'_> {
    pub fn object(&mut self, element: Element, ids: &FirstIds, layer: &Layer) -> Result<Object> {
        self.budgets.objects.spend(1, element)?;
        let base = match element.text("template") {
            Some(_) => self.template(element)?,
            None => Design::default(),
        };
        let mut design = self.design(element, ids, base)?;
        let count = design.points.len() as u64;
        self.budgets.points.spend(count, element)?;

        let pivot = element.pair("x", "y", Vec2::ZERO)? + layer.style.offset;
        let points: Vec<Vec2> = design.points.iter().map(|&at| pivot + at).collect();
        let (mut corner, mut size, mut stamp) = (pivot, design.size, None);
        if let Some((index, gid)) = design.tile {
            let tile = &self.tiles[index];
            size = Vec2::select(size.cmpeq(Vec2::ZERO), tile.size, size);
            corner -= tile.layout.anchor * size;
            stamp = Some(Stamp {
                tile: index,
                corners: tile.corners(size, gid),
            });
            design.properties = design.properties.inherit(&tile.properties);
            if design.kind.is_empty() {
                design.kind = tile.kind.clone();
            }
        } else if !points.is_empty() {
            let outline = around(&points);
            (corner, size) = (outline.point(), outline.size());
        }
        Ok(Object {
            id: element.id("id")?.unwrap_or(0),
            file: element.file(),
            line: element.line(),
            layer: layer.name.clone(),
            name: design.name,
            kind: design.kind,
            properties: design.properties,
            rect: Rect::new(corner.x, corner.y, size.x, size.y),
            points,
            pivot,
            rotation: design.rotation,
            visible: !design.hidden,
            stamp,
            ink: layer.style.ink(design.opacity.unwrap_or(1.0)),
        })
    }

    fn template(&mut self, instance: Element) -> Result<Design> {
        let path = instance.path("template")?;
        if let Some(design) = self.templates.get(&path) {
            return Ok(design.clone());
        }
        let text = self.text(&path, instance)?;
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
        let tile = match element.id("gid")? {
            None | Some(0) => base.tile,
            Some(gid) => Some((self.tile(ids, gid, element, &|| "the object".into())?, gid)),
        };
        let outline = element.child("polygon").or(element.child("polyline"));
        let mut properties = Properties::read(element)?;
        if let Some(text) = element.child("text") {
            properties = properties.inherit(&Properties::single("text", text.content()));
        }
        Ok(Design {
            name: element.text("name").map_or(base.name, Rc::from),
            kind: element.kind().map_or(base.kind, Rc::from),
            properties: properties.inherit(&base.properties),
            size: element.pair("width", "height", base.size)?,
            rotation: element.number("rotation", base.rotation)?,
            hidden: !element.flag("visible", !base.hidden)?,
            opacity: Some(element.number("opacity", base.opacity.unwrap_or(1.0))?),
            tile,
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
