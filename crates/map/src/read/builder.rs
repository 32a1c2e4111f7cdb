//! Gathers the tiles and pictures of the maps in one file, within the limits.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::images::{Frames, Images};
use super::limits::Budgets;
use super::source::Place;
use crate::map::Map;
use crate::palette::Palette;
use crate::picture::Picture;
use crate::tile::{Tile, TileId};
use tickquad_base::assets::Assets;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;

pub struct Builder<'a> {
    pub assets: &'a Assets,
    pub budgets: Budgets,
    pub palette: Palette,
    editor: &'static str,
    images: Images<'a>,
    warnings: BTreeMap<&'static str, Error>,
}

impl<'a> Builder<'a> {
    pub fn new(assets: &'a Assets, editor: &'static str, frames: Frames, budgets: Budgets) -> Self {
        Self {
            assets,
            budgets,
            palette: Palette::default(),
            editor,
            images: Images::new(assets, frames),
            warnings: BTreeMap::new(),
        }
    }

    /// The error for a file that is referred to `at` some place, and could not be read.
    pub fn blame(&self, cause: Error, path: &str, at: Place) -> Error {
        // A file that is there but broken is at fault itself.
        if self.assets.exists(path) {
            return cause;
        }
        at.error(format!(
            "{cause} (after moving a file, open the map in {} and point it to the new place)",
            self.editor
        ))
    }

    pub fn text(&mut self, path: &str, at: Place) -> Result<String> {
        let text = (self.assets.text(path)).map_err(|cause| self.blame(cause, path, at))?;
        self.budgets.text.spend(text.len() as u64, at)?;
        Ok(text)
    }

    pub fn image(&mut self, path: &str, at: Place) -> Result<Picture> {
        let picture = (self.images.file(path)).map_err(|cause| self.blame(cause, path, at))?;
        self.check_images(at)?;
        Ok(picture)
    }

    /// An image whose file is inside the map's.
    pub fn embedded_image(&mut self, bytes: Vec<u8>, at: Place) -> Result<Picture> {
        let picture = self.images.embedded(bytes, at)?;
        self.check_images(at)?;
        Ok(picture)
    }

    pub fn check_images(&mut self, at: Place) -> Result<()> {
        self.budgets.source_pixels.reach(self.images.pixels, at)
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
    pub fn finish(mut self, maps: &mut [Map]) -> Result<()> {
        self.images.decode()?;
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
        Ok(())
    }
}
