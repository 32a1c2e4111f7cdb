//! Gives a map its tilesets, and finds tiles in them by global id.

use std::rc::Rc;

use macroquad::prelude::{IVec2, Vec2, vec2};

use super::Reader;
use super::element::{Element, File};
use super::image::{Content, ImageTag};
use super::tileset_tag::TilesetTag;
use crate::geometry::Flips;
use crate::lattice::Kind;
use crate::order::sorted;
use crate::palette::{Sheet, Tileset};
use crate::picture::Picture;
use crate::read::source::{Place, Source};
use crate::tile::{Layout, Tile};
use tickquad_base::error::Result;

/// The top bits of a global tile id, which say how the tile is turned.
pub const FLAGS: u32 = 0xf000_0000;

/// The tilesets of a map or template: each one's first global id, and its index in the palette.
pub struct FirstIds(Vec<(u32, usize)>);

impl Reader<'_> {
    /// Reads the tilesets of a `<map>` or `<template>`.
    pub fn tilesets(&mut self, owner: Element) -> Result<FirstIds> {
        let mut first_ids = Vec::new();
        for element in owner.all("tileset") {
            let place = element.place();
            self.builder.budgets.tiles.spend(1, place)?;
            let first = element.int("firstgid", 1..=!FLAGS as i32, None)?;
            let index = match element.text("source") {
                Some(_) => self.external_tileset(&element.path("source")?, place)?,
                None => self.tileset(&TilesetTag::read(element)?, place.source)?,
            };
            first_ids.push((first as u32, index));
        }
        Ok(FirstIds(sorted(&first_ids, |(first, _)| first.into())))
    }

    fn external_tileset(&mut self, path: &str, at: Place) -> Result<usize> {
        if let Some(&index) = self.tileset_files.get(path) {
            return Ok(index);
        }
        // A game's maps mostly share one tileset, which can take longer to parse than they do.
        let assets = self.builder.assets;
        let file = assets.cached(path, || {
            let text = assets.text(path)?;
            let tag = TilesetTag::read(File::parse(path, &text)?.root("tileset")?)?;
            Ok(Rc::new((tag, text)))
        });
        let file = file.map_err(|cause| self.builder.blame(cause, path, at));
        let index = match self.unless_missing(file, path, None)?.as_deref() {
            Some((tag, text)) => {
                self.builder.budgets.text.spend(text.len() as u64, at)?;
                self.tileset(tag, &Source::new(path, text))?
            }
            None => self.builder.palette.add(Tileset::default()),
        };
        self.tileset_files.insert(path.into(), index);
        Ok(index)
    }

    /// Puts off the error for a file that is not there, until a tile needs it: maps often keep a
    /// tileset that they no longer use. `tile` is of the tileset being read, or `None` for all.
    fn unless_missing<T>(
        &mut self,
        read: Result<T>,
        path: &str,
        tile: Option<u32>,
    ) -> Result<Option<T>> {
        match read {
            Err(error) if !self.builder.assets.exists(path) => {
                let set = self.builder.palette.tilesets.len();
                self.missing.insert((set, tile), error);
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    /// The image of the tileset being read, or of one of its tiles.
    fn tileset_image(
        &mut self,
        image: &ImageTag,
        file: &Source,
        tile: Option<u32>,
    ) -> Result<Option<Picture>> {
        let picture = image.load(&mut self.builder, file);
        match &image.content {
            Content::Path(path) => self.unless_missing(picture, path, tile),
            Content::Bytes(_) => picture.map(Some),
        }
    }

    /// Adds a tileset from `file` to the palette.
    fn tileset(&mut self, tag: &TilesetTag, file: &Source) -> Result<usize> {
        let place = file.at(tag.offset);
        self.builder.budgets.tiles.spend(tag.definitions, place)?;
        if let Some(warning) = &tag.unknown_slope {
            self.builder.warn("slope", || warning.clone());
        }
        let mut tileset = Tileset {
            name: tag.name.clone(),
            layout: Layout {
                anchor: tag.anchor.unwrap_or(self.usual_anchor()),
                ..tag.layout
            },
            entries: tag.entries.clone(),
            ..Tileset::default()
        };
        if let Some(sheet) = &tag.sheet {
            // Like Tiled, this trusts the image's real size over `columns` and `tilecount`.
            let cut = |image| Sheet::new(image, sheet.tile, sheet.margin, sheet.spacing);
            tileset.sheet = self.tileset_image(&sheet.image, file, None)?.map(cut);
        }
        for own in &tag.tile_images {
            let image = self.tileset_image(&own.image, file, Some(own.id))?;
            tileset.entries.entry(own.id).or_default().picture = image.and_then(|image| {
                let size = IVec2::select(own.size.cmpeq(IVec2::ZERO), image.size, own.size);
                image.part(own.corner, size)
            });
        }
        Ok(self.builder.palette.add(tileset))
    }

    /// The tile with a global id. If there is none, a warning says that `user` has that id.
    pub fn tile(
        &mut self,
        first_ids: &FirstIds,
        gid: u32,
        at: Element,
        user: &dyn Fn() -> String,
    ) -> Result<Option<Rc<Tile>>> {
        let gid = gid & !FLAGS;
        let earlier = &first_ids.0[..first_ids.0.partition_point(|&(first, _)| first <= gid)];
        let mut problem = "which no tileset has".into();
        if let Some(&(first, set)) = earlier.last() {
            let number = gid - first;
            let missing = |tile| self.missing.get(&(set, tile));
            if let Some(error) = missing(None).or(missing(Some(number))) {
                return Err(error.clone());
            }
            let id = self.builder.palette.id(set, number);
            if let Some(tile) = self.builder.tile(id, at.place())? {
                return Ok(Some(tile));
            }
            let name = &self.builder.palette.tilesets[set].name;
            problem = format!("but the tileset \"{name:.60}\" has no tile {number}");
        }
        self.builder.warn("stale tile", || {
            let outcome = "it is left empty, like any other such tile. Replace it in Tiled";
            at.error(format!(
                "{} has tile id {gid}, {problem}: {outcome}",
                user()
            ))
        });
        Ok(None)
    }

    /// What the flags of a global id mean on this map.
    pub fn flips(&self, gid: u32) -> Flips {
        let [x, y, third, fourth] = [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
        let sixths = f32::from(third) + 2.0 * f32::from(fourth);
        Flips {
            x,
            y,
            transpose: third && !self.is_hexagonal,
            degrees: if self.is_hexagonal {
                60.0 * sixths
            } else {
                0.0
            },
        }
    }

    /// The point of a tile object that its position names, unless its tileset says otherwise.
    pub fn usual_anchor(&self) -> Vec2 {
        match self.lattice.kind {
            Kind::Isometric => vec2(0.5, 1.0),
            _ => Vec2::Y,
        }
    }
}
