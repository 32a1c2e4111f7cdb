//! Reads Tiled's maps, tilesets and templates, in XML or JSON.

mod cells;
mod design;
mod element;
mod image;
mod json;
mod layer;
mod object;
mod properties;
mod tileset;
mod tileset_tag;
mod xml;

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::prelude::{Color, IVec2, Vec2, ivec2};

use crate::grid::Area;
use crate::lattice::{Kind, Lattice, Stagger};
use crate::layer::Layer;
use crate::map::Map;
use crate::object::Object;
use crate::read::builder::Builder;
use crate::read::foreign;
use crate::read::images::Frames;
use crate::read::limits::{Budgets, CELL_RANGE, PIXEL_RANGE, TEXT, TILE_SIDE};
use crate::style::Style;
use design::Design;
use element::{Element, File};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};

/// A map being read. The modules for tilesets, layers and objects add its methods.
struct Reader<'a> {
    builder: Builder<'a>,
    lattice: Lattice,
    is_hexagonal: bool,
    tileset_files: BTreeMap<String, usize>,
    /// Files that are not there, by their tileset's index and the tile that needs them, or `None`
    /// for all. Each is an error only if the map uses it.
    missing: BTreeMap<(usize, Option<u32>), Error>,
    templates: BTreeMap<String, Design>,
    layers: Vec<Layer>,
    objects: Vec<Object>,
}

impl Asset for Map {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || read(assets, name))
    }
}

fn read(assets: &Assets, name: &str) -> Result<Map> {
    let unreadable = |error| {
        if assets.exists(name) {
            foreign::by_extension(name, error)
        } else {
            error
        }
    };
    let text = assets.text(name).map_err(unreadable)?;
    let file = File::parse(name, &text).map_err(unreadable)?;
    let root = file.root("map").map_err(unreadable)?;
    let mut reader = Reader {
        builder: Builder::new(assets, "Tiled", Frames::First, Budgets::new(TEXT)),
        lattice: read_lattice(root)?,
        is_hexagonal: root.text("orientation") == Some("hexagonal"),
        tileset_files: BTreeMap::new(),
        missing: BTreeMap::new(),
        templates: BTreeMap::new(),
        layers: Vec::new(),
        objects: Vec::new(),
    };
    let budgets = &mut reader.builder.budgets;
    budgets.text.spend(text.len() as u64, root.place())?;
    let first_ids = reader.tilesets(root)?;
    // As the author saw it: Tiled adds its origin to the view's centre, and 1.8 subtracted it.
    let origin = root.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?;
    let subtracts = root
        .text("tiledversion")
        .is_some_and(|version| version.starts_with("1.8."));
    let style = Style {
        parallax_origin: if subtracts { origin } else { -origin },
        ..Style::default()
    };
    reader.layers(
        root,
        &first_ids,
        &Layer {
            style,
            ..Layer::default()
        },
        0,
    )?;
    if let Some(error) = reader.missing.values().next() {
        reader.builder.warn("unused file", || error.clone());
    }

    let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let blank = Map::blank(reader.lattice, reader.area(root)?);
    let mut map = Map {
        file: root.place().file(),
        line: root.place().line(),
        name: file_name
            .rsplit_once('.')
            .map_or(file_name, |(stem, _)| stem)
            .into(),
        background: root.color("backgroundcolor").map(Color::from),
        properties: properties::read(root)?,
        layers: Rc::new(reader.layers),
        objects: reader.objects.into(),
        ..blank
    };
    reader.builder.finish(std::slice::from_mut(&mut map))?;
    Ok(map)
}

fn read_lattice(map: Element) -> Result<Lattice> {
    let side = |name| map.int(name, 1..=TILE_SIDE, None);
    let size = ivec2(side("tilewidth")?, side("tileheight")?);
    let mut lattice = Lattice::orthogonal(size.as_vec2());
    match map.text("orientation").unwrap_or("orthogonal") {
        "orthogonal" => {}
        "isometric" => {
            let rows = map.int("height", 0..=CELL_RANGE, Some(0))?;
            lattice.kind = Kind::Isometric;
            lattice.origin.x = (rows * size.x / 2) as f32;
        }
        "oblique" => {
            lattice.kind = Kind::Oblique(map.pair("skewx", "skewy", Vec2::ZERO)?);
            if lattice.axes().determinant() == 0.0 {
                return Err(map.error("the skew flattens the grid into a line"));
            }
        }
        name @ ("staggered" | "hexagonal") => {
            let side = map.int("hexsidelength", -TILE_SIDE..=TILE_SIDE, Some(0))?;
            lattice.kind = Kind::Staggered(Stagger {
                columns: map.text("staggeraxis") == Some("x"),
                even: map.text("staggerindex") == Some("even"),
                side: if name == "hexagonal" {
                    side as f32
                } else {
                    0.0
                },
            });
            // Tiled rounds these cells down to an even size.
            lattice.size = (size / 2 * 2).max(IVec2::splat(2)).as_vec2();
        }
        _ => {
            let known = "orthogonal, isometric, staggered, hexagonal or oblique";
            return Err(map.expected("orientation", known));
        }
    }
    let order = map.text("renderorder").unwrap_or_default();
    (lattice.leftward, lattice.upward) = (order.starts_with("left"), order.ends_with("up"));
    Ok(lattice)
}

impl Reader<'_> {
    /// The cells of the map, once its layers are read.
    fn area(&self, map: Element) -> Result<Area> {
        /// Tiled grows an infinite map in blocks of this side.
        const BLOCK: IVec2 = IVec2::splat(16);
        let used = self
            .layers
            .iter()
            .filter_map(|layer| layer.tiles()?.planes[0].used());
        let area = match (map.flag("infinite", false)?, used.reduce(Area::union)) {
            (false, _) => cells::read_area(map)?,
            (true, Some(used)) => Area {
                start: used.start.div_euclid(BLOCK) * BLOCK,
                end: (used.end + BLOCK - 1).div_euclid(BLOCK) * BLOCK,
            },
            (true, None) => Area::of_size(IVec2::ONE),
        };
        let farthest = area.start.abs().max(area.end.abs()) * self.lattice.size.as_ivec2();
        if farthest.max_element() > PIXEL_RANGE {
            return Err(map.error(format!(
                "the map is too large: the limit is {PIXEL_RANGE} pixels from its origin"
            )));
        }
        Ok(area)
    }
}
