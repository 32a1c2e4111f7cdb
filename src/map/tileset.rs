//! Reads tilesets, and finds tiles in them by id.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::prelude::{IVec2, Vec2, ivec2, vec2};

use super::Properties;
use super::atlas::Picture;
use super::limits::TILE_SIDE;
use super::load::Loader;
use super::order::sorted;
use super::tile::{FLAGS, Frame, Layout, Tile};
use super::xml::{Element, File};
use crate::error::Result;
use crate::graphics::Texture;

/// The tilesets of a map or template: each one's first global id, and its index in the loader.
pub struct FirstIds(Vec<(u32, usize)>);

pub struct Tileset {
    name: String,
    layout: Layout,
    /// The image that is cut into tiles. An image collection has none.
    sheet: Option<Sheet>,
    /// The tiles that the file has something to say about.
    entries: BTreeMap<u32, Entry>,
    /// By tile id, the loader's index of each tile and picture that is in use.
    tiles: BTreeMap<u32, usize>,
    pictures: BTreeMap<u32, usize>,
}

struct Sheet {
    image: Picture,
    tile: IVec2,
    margin: i32,
    spacing: i32,
}

#[derive(Clone, Default)]
struct Entry {
    kind: Rc<str>,
    properties: Properties,
    solid: Option<bool>,
    picture: Option<Picture>,
    /// Tile ids, with their durations in milliseconds.
    frames: Vec<(u32, u32)>,
}

impl Tileset {
    fn picture(&self, id: u32) -> Option<Picture> {
        let own = self.entries.get(&id).and_then(|e| e.picture.clone());
        own.or_else(|| self.sheet.as_ref()?.cut(id))
    }
}

impl Sheet {
    /// Like Tiled, this trusts the image's real size over `columns` and `tilecount`.
    fn cut(&self, id: u32) -> Option<Picture> {
        let step = self.tile + self.spacing;
        let count = (self.image.size - self.margin + self.spacing).max(IVec2::ZERO) / step;
        let id = i32::try_from(id)
            .ok()
            .filter(|&id| id < count.x * count.y)?;
        Some(Picture {
            corner: ivec2(id % count.x, id / count.x) * step + self.margin,
            size: self.tile,
            ..self.image.clone()
        })
    }
}

impl Loader<'_> {
    /// Reads the tilesets of a `<map>` or `<template>`.
    pub fn tilesets(&mut self, owner: Element) -> Result<FirstIds> {
        let mut first_ids = Vec::new();
        for element in owner.all("tileset") {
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
        let text = self.text(&path, reference)?;
        let index = self.tileset(File::parse(&path, &text)?.root("tileset")?)?;
        self.tileset_files.insert(path, index);
        Ok(index)
    }

    fn tileset(&mut self, element: Element) -> Result<usize> {
        let definitions = 1 + element.all("tile").count() as u64;
        self.budgets.tiles.spend(definitions, element)?;
        let side = |name| element.int(name, 1..=TILE_SIDE, None);
        let gap = |name| element.int(name, 0..=TILE_SIDE, Some(0));
        let sheet = match element.child("image") {
            Some(image) => Some(Sheet {
                image: self.image(image)?,
                tile: ivec2(side("tilewidth")?, side("tileheight")?),
                margin: gap("margin")?,
                spacing: gap("spacing")?,
            }),
            None => None,
        };
        let mut tileset = Tileset {
            name: element.text("name").unwrap_or_default().into(),
            layout: read_layout(element)?,
            sheet,
            entries: BTreeMap::new(),
            tiles: BTreeMap::new(),
            pictures: BTreeMap::new(),
        };
        for tile in element.all("tile") {
            let id = tile.int("id", 0..=i32::MAX, None)?;
            tileset.entries.insert(id as u32, self.entry(tile)?);
        }
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    fn entry(&mut self, tile: Element) -> Result<Entry> {
        let mut frames = Vec::new();
        for frame in tile.all("animation").flat_map(|list| list.all("frame")) {
            let number = |name| frame.int(name, 0..=i32::MAX, None);
            frames.push((number("tileid")? as u32, number("duration")? as u32));
        }
        let picture = match tile.child("image") {
            Some(image) => Some(crop(self.image(image)?, tile)?),
            None => None,
        };
        let properties = Properties::read(tile)?;
        Ok(Entry {
            kind: tile.kind().unwrap_or_default().into(),
            solid: properties.solid(tile)?,
            properties,
            picture,
            frames,
        })
    }

    /// Reads the whole of an `<image>`.
    pub fn image(&mut self, image: Element) -> Result<Picture> {
        if image.child("data").is_some() {
            let advice = "save it as a PNG file, and choose that file in Tiled";
            return Err(image.error(format!(
                "an image inside the file is not supported: {advice}"
            )));
        }
        let path = image.path("source")?;
        let texture: Texture = self.read(&path, image)?;
        let size = texture.size().as_ivec2();
        if self.image_files.insert(path) {
            let pixels = size.x as u64 * size.y as u64;
            self.budgets.source_pixels.spend(pixels, image)?;
        }
        Ok(Picture {
            texture,
            corner: IVec2::ZERO,
            size,
            key: image.color("trans")?.map(|[r, g, b, _]| [r, g, b, 255]),
        })
    }

    /// The index of the tile with a global id, which joins the map at its first use.
    /// `user` says what has that id, should it be wrong.
    pub fn tile(
        &mut self,
        first_ids: &FirstIds,
        gid: u32,
        at: Element,
        user: &dyn Fn() -> String,
    ) -> Result<usize> {
        let gid = gid & !FLAGS;
        let unknown = |problem: &str| {
            let advice = "replace it in Tiled, or restore the tileset";
            at.error(format!("{} has tile id {gid}, {problem}: {advice}", user()))
        };
        let earlier = &first_ids.0[..first_ids.0.partition_point(|&(first, _)| first <= gid)];
        let &(first, set) = earlier
            .last()
            .ok_or_else(|| unknown("which no tileset has"))?;
        let id = gid - first;
        let tileset = &self.tilesets[set];
        if let Some(&index) = tileset.tiles.get(&id) {
            return Ok(index);
        }
        let entry = tileset.entries.get(&id).cloned().unwrap_or_default();
        self.budgets.tiles.spend(entry.frames.len() as u64, at)?;

        let mut picture_of = |id| {
            self.tile_picture(set, id, at)?.ok_or_else(|| {
                let name = &self.tilesets[set].name;
                unknown(&format!("but the tileset \"{name}\" has no tile {id}"))
            })
        };
        let picture = picture_of(id)?;
        let mut frames = Vec::new();
        let mut end = 0_u64;
        for (id, duration) in entry.frames {
            // Tiled stops at a frame that has no duration.
            let duration = if duration == 0 {
                u64::MAX
            } else {
                duration.into()
            };
            end = end.saturating_add(duration);
            let picture = picture_of(id)?;
            frames.push(Frame { picture, end });
        }
        self.tilesets[set].tiles.insert(id, self.tiles.len());
        self.tiles.push(Tile {
            kind: entry.kind,
            properties: entry.properties,
            solid: entry.solid,
            size: self.pictures[picture].size.as_vec2(),
            layout: self.tilesets[set].layout,
            picture,
            frames,
        });
        Ok(self.tiles.len() - 1)
    }

    fn tile_picture(&mut self, set: usize, id: u32, at: Element) -> Result<Option<usize>> {
        if let Some(&index) = self.tilesets[set].pictures.get(&id) {
            return Ok(Some(index));
        }
        let Some(picture) = self.tilesets[set].picture(id) else {
            return Ok(None);
        };
        let index = self.add_picture(picture, at)?;
        self.tilesets[set].pictures.insert(id, index);
        Ok(Some(index))
    }
}

/// A tile of an image collection may be just a part of its image.
fn crop(image: Picture, tile: Element) -> Result<Picture> {
    let span = |start, length, whole: i32| -> Result<_> {
        let start = tile.int(start, 0..=whole - 1, Some(0))?;
        let rest = whole - start;
        Ok((start, tile.int(length, 1..=rest, Some(rest))?))
    };
    let (x, width) = span("x", "width", image.size.x)?;
    let (y, height) = span("y", "height", image.size.y)?;
    Ok(Picture {
        corner: ivec2(x, y),
        size: ivec2(width, height),
        ..image
    })
}

fn read_layout(tileset: Element) -> Result<Layout> {
    #[rustfmt::skip]
    const ALIGNMENTS: [&str; 10] = [
        "unspecified",
        "topleft", "top", "topright",
        "left", "center", "right",
        "bottomleft", "bottom", "bottomright",
    ];
    let alignment = tileset.choice("objectalignment", &ALIGNMENTS)?;
    let anchor = match alignment.checked_sub(1) {
        Some(place) => vec2((place % 3) as f32, (place / 3) as f32) / 2.0,
        None => Vec2::Y,
    };
    let offset = tileset.child("tileoffset");
    Ok(Layout {
        offset: offset.map_or(Ok(Vec2::ZERO), |at| at.pair("x", "y", Vec2::ZERO))?,
        anchor,
        fit_grid: tileset.choice("tilerendersize", &["tile", "grid"])? == 1,
        keep_aspect: tileset.choice("fillmode", &["stretch", "preserve-aspect-fit"])? == 1,
    })
}
