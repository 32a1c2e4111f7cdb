//! Reads tilesets, and finds tiles in them by global id.

use std::rc::Rc;

use macroquad::prelude::{IVec2, Vec2, ivec2, vec2};

use super::element::{Element, File};
use super::{Reader, cells, properties};
use crate::geometry::Flips;
use crate::lattice::Kind;
use crate::order::sorted;
use crate::palette::{Entry, Sheet, Tileset};
use crate::picture::Picture;
use crate::read::limits::TILE_SIDE;
use crate::shape::Shape;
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
            self.builder.budgets.tiles.spend(1, element.place())?;
            let first = element.int("firstgid", 1..=!FLAGS as i32, None)?;
            let index = match element.text("source") {
                Some(_) => self.external_tileset(element)?,
                None => self.tileset(element)?,
            };
            first_ids.push((first as u32, index));
        }
        Ok(FirstIds(sorted(&first_ids, |(first, _)| first.into())))
    }

    fn external_tileset(&mut self, reference: Element) -> Result<usize> {
        let path = reference.path("source")?;
        if let Some(&index) = self.tileset_files.get(&path) {
            return Ok(index);
        }
        let text = self.builder.text(&path, reference.place());
        let index = match self.unless_missing(text, reference, None)? {
            Some(text) => self.tileset(File::parse(&path, &text)?.root("tileset")?)?,
            None => self.builder.palette.add(Tileset::default()),
        };
        self.tileset_files.insert(path, index);
        Ok(index)
    }

    /// Puts off the error for a file that is not there, until a tile needs it: maps often keep a
    /// tileset that they no longer use. `tile` is of the tileset being read, or `None` for all.
    fn unless_missing<T>(
        &mut self,
        read: Result<T>,
        at: Element,
        tile: Option<u32>,
    ) -> Result<Option<T>> {
        match (read, at.path("source")) {
            (Err(error), Ok(path)) if !self.builder.assets.exists(&path) => {
                let set = self.builder.palette.tilesets.len();
                self.missing.insert((set, tile), error);
                Ok(None)
            }
            (read, _) => read.map(Some),
        }
    }

    /// The image of the tileset being read, or of one of its tiles.
    fn tileset_image(&mut self, owner: Element, tile: Option<u32>) -> Result<Option<Picture>> {
        let picture = self.image(owner);
        let at = owner.child("image").unwrap_or(owner);
        Ok(self.unless_missing(picture, at, tile)?.flatten())
    }

    fn tileset(&mut self, element: Element) -> Result<usize> {
        let mut tileset = Tileset {
            name: element.text("name").unwrap_or_default().into(),
            layout: self.layout(element)?,
            ..Tileset::default()
        };
        if let Some(image) = self.tileset_image(element, None)? {
            let side = |name| element.int(name, 1..=TILE_SIDE, None);
            let gap = |name| element.int(name, 0..=TILE_SIDE, Some(0));
            let tile = ivec2(side("tilewidth")?, side("tileheight")?);
            // Like Tiled, this trusts the image's real size over `columns` and `tilecount`.
            tileset.sheet = Some(Sheet::new(image, tile, gap("margin")?, gap("spacing")?));
        }
        for tile in element.all("tile") {
            let id = tile.int("id", 0..=i32::MAX, None)? as u32;
            tileset.entries.insert(id, self.entry(tile, id)?);
        }
        Ok(self.builder.palette.add(tileset))
    }

    fn entry(&mut self, tile: Element, id: u32) -> Result<Entry> {
        let mut frames = Vec::new();
        for frame in tile.all("animation").flat_map(|list| list.all("frame")) {
            let number = |name| frame.int(name, 0..=i32::MAX, None);
            frames.push((number("tileid")? as u32, number("duration")? as u32));
        }
        let definitions = 1 + frames.len() as u64;
        self.builder
            .budgets
            .tiles
            .spend(definitions, tile.place())?;
        let picture = match self.tileset_image(tile, Some(id))? {
            Some(image) => crop(&image, tile)?,
            None => None,
        };
        let properties = properties::read(tile)?;
        properties::check_solid(&properties, tile)?;
        if let Some(value) = properties
            .text("slope")
            .filter(|text| Shape::slope(text).is_none())
        {
            self.builder.warn("slope", || {
                tile.error(format!(
                    "`slide` ignores the slope \"{value:.60}\": it knows up, down, and the heights \
                     at the left and right in percent, such as \"0 50\""
                ))
            });
        }
        Ok(Entry {
            kind: tile.kind().unwrap_or_default().into(),
            shape: Shape::of(&properties),
            properties,
            picture,
            frames,
        })
    }

    /// Reads the whole of an element's `<image>`, if one was chosen.
    pub fn image(&mut self, owner: Element) -> Result<Option<Picture>> {
        let Some(image) = owner.child("image") else {
            return Ok(None);
        };
        let mut picture = if image.text("source").is_some() {
            self.builder.image(&image.path("source")?, image.place())?
        } else if let Some(data) = image.child("data") {
            let bytes = cells::base64_content(data)?;
            self.builder.embedded_image(bytes, image.place())?
        } else {
            return Ok(None);
        };
        picture.key = image.color("trans").map(|[r, g, b, _]| [r, g, b, 255]);
        Ok(Some(picture))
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

    fn layout(&self, tileset: Element) -> Result<Layout> {
        #[rustfmt::skip]
        const ALIGNMENTS: [&str; 9] = [
            "topleft", "top", "topright",
            "left", "center", "right",
            "bottomleft", "bottom", "bottomright",
        ];
        let alignment = tileset.text("objectalignment");
        let anchor = match ALIGNMENTS.iter().position(|&name| Some(name) == alignment) {
            Some(place) => vec2((place % 3) as f32, (place / 3) as f32) / 2.0,
            None => self.usual_anchor(),
        };
        let offset = tileset.child("tileoffset");
        Ok(Layout {
            offset: offset.map_or(Ok(Vec2::ZERO), |at| at.pair("x", "y", Vec2::ZERO))?,
            anchor,
            fit_grid: tileset.text("tilerendersize") == Some("grid"),
            keep_aspect: tileset.text("fillmode") == Some("preserve-aspect-fit"),
        })
    }
}

/// A tile of an image collection may be just a part of its image.
fn crop(image: &Picture, tile: Element) -> Result<Option<Picture>> {
    let number = |name| tile.int(name, 0..=i32::MAX, Some(0));
    let size = ivec2(number("width")?, number("height")?);
    let size = IVec2::select(size.cmpeq(IVec2::ZERO), image.size, size);
    Ok(image.part(ivec2(number("x")?, number("y")?), size))
}
