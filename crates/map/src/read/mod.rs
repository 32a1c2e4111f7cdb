//! What the readers of all formats share.

pub mod foreign;
pub mod json;
pub mod limits;
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use source::{Place, Source};

use super::atlas::Picture;
use super::palette::Palette;
use super::{Map, Tile, TileId};
use limits::Budgets;
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_graphics::Texture;

/// Gathers the tiles and pictures of the maps in one file, within the limits.
pub struct Builder<'a> {
    pub assets: &'a Assets,
    pub budgets: Budgets,
    pub palette: Palette,
    editor: &'static str,
    image_files: BTreeSet<String>,
    warnings: BTreeMap<&'static str, Error>,
}

impl<'a> Builder<'a> {
    pub fn new(assets: &'a Assets, editor: &'static str, budgets: Budgets) -> Self {
        Self {
            assets,
            budgets,
            palette: Palette::default(),
            editor,
            image_files: BTreeSet::new(),
            warnings: BTreeMap::new(),
        }
    }

    /// Loads a file that is referred to `at` some place.
    fn read<T: Asset>(&self, path: &str, at: Place) -> Result<T> {
        T::load(self.assets, path).map_err(|cause| {
            // A file that is there but broken is at fault itself.
            if self.assets.exists(path) {
                return cause;
            }
            at.error(format!(
                "{cause} (after moving a file, open the map in {} and point it to the new place)",
                self.editor
            ))
        })
    }

    pub fn text(&mut self, path: &str, at: Place) -> Result<String> {
        let text: String = self.read(path, at)?;
        self.budgets.text.spend(text.len() as u64, at)?;
        Ok(text)
    }

    pub fn image(&mut self, path: &str, at: Place) -> Result<Picture> {
        let picture = Picture::whole(self.read::<Texture>(path, at)?);
        if self.image_files.insert(path.into()) {
            self.count(&picture, at)?;
        }
        Ok(picture)
    }

    /// An image whose file is inside the map's.
    pub fn embedded_image(&mut self, bytes: &[u8], at: Place) -> Result<Picture> {
        let image = (self.assets.decoders.open(bytes)).and_then(|picture| picture.first_frame());
        let image = image.map_err(|why| at.error(why))?;
        let picture = Picture::whole(Texture::from_image(image));
        self.count(&picture, at)?;
        Ok(picture)
    }

    fn count(&mut self, picture: &Picture, at: Place) -> Result<()> {
        let pixels = picture.size.x as u64 * picture.size.y as u64;
        self.budgets.source_pixels.spend(pixels, at)
    }

    /// A tile, unless its tileset has none of that number.
    pub fn tile(&mut self, id: TileId, at: Place) -> Result<Option<Rc<Tile>>> {
        let tile = self.palette.tile(id);
        self.check_atlas(at)?;
        Ok(tile)
    }

    /// Reserves a place in the atlas, and returns the picture's index.
    pub fn add_picture(&mut self, picture: Picture, at: Place) -> Result<usize> {
        let index = self.palette.atlas.add(picture);
        self.check_atlas(at)?;
        Ok(index)
    }

    pub fn check_atlas(&mut self, at: Place) -> Result<()> {
        let pixels = self.palette.atlas.pixels;
        self.budgets.atlas_pixels.reach(pixels, at)
    }

    /// Notes a fault that the file can be used in spite of. Only the first on each topic is kept.
    pub fn warn(&mut self, topic: &'static str, fault: impl FnOnce() -> Error) {
        self.warnings.entry(topic).or_insert_with(fault);
    }

    /// Gives the maps their pictures and warnings.
    pub fn finish(mut self, maps: &mut [Map]) {
        let mut layers = maps.iter().flat_map(|map| map.layers.iter());
        let any_tint = layers.any(|layer| layer.style.ink(1.0).tinted);
        self.palette.atlas.seal(any_tint);
        let palette = Rc::new(self.palette.into());
        let warnings: Rc<[Error]> = self.warnings.into_values().collect();
        for warning in warnings.iter() {
            platform::warn(&format!("warning: {warning}"));
        }
        for map in maps {
            (map.palette, map.warnings) = (Rc::clone(&palette), warnings.clone());
        }
    }
}
