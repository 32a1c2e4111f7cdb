//! Reads a `.tmx` file, and holds what its parts share while it loads.

use std::collections::{BTreeMap, BTreeSet};

use macroquad::prelude::{Color, IVec2, Vec2, ivec2};

use super::atlas::{Atlas, Picture};
use super::grid::Area;
use super::layer::Content;
use super::limits::{Budgets, PIXEL_RANGE, TILE_SIDE};
use super::object::Design;
use super::tileset::Tileset;
use super::xml::{Element, File};
use super::{Layer, Map, Object, Properties, Tile};
use crate::assets::{Asset, Assets};
use crate::error::Result;

/// A map under construction. The modules for tilesets, layers and objects add its methods.
pub(super) struct Loader<'a> {
    pub assets: &'a Assets,
    pub budgets: Budgets,
    pub tile_size: Vec2,
    pub infinite: bool,
    pub tilesets: Vec<Tileset>,
    pub tileset_files: BTreeMap<String, usize>,
    pub image_files: BTreeSet<String>,
    pub templates: BTreeMap<String, Design>,
    pub pictures: Vec<Picture>,
    pub tiles: Vec<Tile>,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
}

impl Asset for Map {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let text = assets.text(name)?;
        let file = File::parse(name, &text)?;
        let root = file.root("map")?;
        if let Some(other) = root.text("orientation").filter(|&o| o != "orthogonal") {
            return Err(root.error(format!(
                "{other:.60} maps are not supported: in Tiled's Map Properties, set Orientation \
                 to Orthogonal"
            )));
        }
        let orders = ["right-down", "right-up", "left-down", "left-up"];
        let order = orders[root.choice("renderorder", &orders)?];
        let side = |name| root.int(name, 1..=TILE_SIDE, None);
        let mut loader = Loader {
            assets,
            budgets: Budgets::new(),
            tile_size: ivec2(side("tilewidth")?, side("tileheight")?).as_vec2(),
            infinite: root.flag("infinite", false)?,
            tilesets: Vec::new(),
            tileset_files: BTreeMap::new(),
            image_files: BTreeSet::new(),
            templates: BTreeMap::new(),
            pictures: Vec::new(),
            tiles: Vec::new(),
            layers: Vec::new(),
            objects: Vec::new(),
        };
        loader.budgets.text.spend(text.len() as u64, root)?;
        let first_ids = loader.tilesets(root)?;
        loader.layers(root, &first_ids, &Layer::default(), 0)?;
        let area = loader.area(root)?;
        let any_tint = loader
            .layers
            .iter()
            .any(|layer| layer.style.ink(1.0).tinted);
        Ok(Self {
            file: root.file(),
            line: root.line(),
            area,
            tile_size: loader.tile_size,
            background: root.color("backgroundcolor")?.map(Color::from),
            properties: Properties::read(root)?,
            leftward: order.starts_with("left"),
            upward: order.ends_with("up"),
            parallax_origin: root.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
            layers: loader.layers,
            objects: loader.objects,
            tiles: loader.tiles,
            atlas: Atlas::pack(loader.pictures, any_tint),
        })
    }
}

impl Loader<'_> {
    /// Loads a file that the element `at` refers to.
    pub fn read<T: Asset>(&self, path: &str, at: Element) -> Result<T> {
        T::load(self.assets, path).map_err(|cause| {
            // A file that is there but broken is at fault itself.
            if self.assets.exists(path) {
                return cause;
            }
            at.error(format!(
                "{cause} (after moving a file, open the map in Tiled and point it to the new place)"
            ))
        })
    }

    /// The text of a tileset or template that the element `at` refers to.
    pub fn text(&mut self, path: &str, at: Element) -> Result<String> {
        let text: String = self.read(path, at)?;
        self.budgets.text.spend(text.len() as u64, at)?;
        Ok(text)
    }

    /// Reserves a place in the atlas, and returns the picture's index.
    pub fn add_picture(&mut self, picture: Picture, at: Element) -> Result<usize> {
        let pixels = picture.size.x as u64 * picture.size.y as u64;
        self.budgets.atlas_pixels.spend(pixels, at)?;
        self.pictures.push(picture);
        Ok(self.pictures.len() - 1)
    }

    /// The cells of the map, once its layers are read.
    fn area(&self, map: Element) -> Result<Area> {
        /// Tiled grows an infinite map in blocks of this side.
        const BLOCK: IVec2 = IVec2::splat(16);
        let used = self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Tiles(tiles) => tiles.grid.used(),
            _ => None,
        });
        let area = match (self.infinite, used.reduce(Area::union)) {
            (false, _) => Area::read(map)?,
            (true, Some(used)) => Area {
                start: used.start.div_euclid(BLOCK) * BLOCK,
                end: (used.end + BLOCK - 1).div_euclid(BLOCK) * BLOCK,
            },
            (true, None) => Area {
                start: IVec2::ZERO,
                end: IVec2::ONE,
            },
        };
        let farthest = area.start.abs().max(area.end.abs()) * self.tile_size.as_ivec2();
        if farthest.max_element() > PIXEL_RANGE {
            return Err(map.error(format!(
                "the map is too large: the limit is {PIXEL_RANGE} pixels from its origin"
            )));
        }
        Ok(area)
    }
}
