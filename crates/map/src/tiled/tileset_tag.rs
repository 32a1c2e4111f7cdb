//! Reads a `<tileset>` into a value that depends on no map, so that maps can share it.

use std::collections::BTreeMap;

use macroquad::prelude::{IVec2, Vec2, ivec2, vec2};

use super::element::Element;
use super::image::ImageTag;
use super::properties;
use crate::palette::Entry;
use crate::read::limits::{Budget, TILE_SIDE};
use crate::shape::Shape;
use crate::tile::Layout;
use tickquad_base::error::{Error, Result};

#[derive(Default)]
pub struct TilesetTag {
    pub offset: usize,
    pub name: String,
    /// Without the anchor, which is the map's to choose if this sets none.
    pub layout: Layout,
    pub anchor: Option<Vec2>,
    pub sheet: Option<SheetImage>,
    /// Without their pictures.
    pub entries: BTreeMap<u32, Entry>,
    pub tile_images: Vec<TileImage>,
    /// How many tiles and animation frames it defines.
    pub definitions: u64,
    pub unknown_slope: Option<Error>,
}

/// An image that is cut into tiles.
pub struct SheetImage {
    pub image: ImageTag,
    pub tile: IVec2,
    pub margin: i32,
    pub spacing: i32,
}

/// A tile of an image collection, which may be just a part of its image.
pub struct TileImage {
    pub id: u32,
    pub image: ImageTag,
    pub corner: IVec2,
    /// A side of 0 is that of the image.
    pub size: IVec2,
}

impl TilesetTag {
    pub fn read(element: Element) -> Result<Self> {
        let mut this = Self {
            offset: element.place().offset,
            name: element.text("name").unwrap_or_default().into(),
            layout: read_layout(element)?,
            anchor: read_anchor(element),
            ..Self::default()
        };
        if let Some(image) = ImageTag::read(element)? {
            let side = |name| element.int(name, 1..=TILE_SIDE, None);
            let gap = |name| element.int(name, 0..=TILE_SIDE, Some(0));
            this.sheet = Some(SheetImage {
                image,
                tile: ivec2(side("tilewidth")?, side("tileheight")?),
                margin: gap("margin")?,
                spacing: gap("spacing")?,
            });
        }
        for tile in element.all("tile") {
            this.add_tile(tile)?;
        }
        Ok(this)
    }

    fn add_tile(&mut self, tile: Element) -> Result<()> {
        let id = tile.int("id", 0..=i32::MAX, None)? as u32;
        let mut frames = Vec::new();
        for frame in tile.all("animation").flat_map(|list| list.all("frame")) {
            let number = |name| frame.int(name, 0..=i32::MAX, None);
            frames.push((number("tileid")? as u32, number("duration")? as u32));
        }
        self.definitions += 1 + frames.len() as u64;
        Budget::tiles().reach(self.definitions, tile.place())?;
        if let Some(image) = ImageTag::read(tile)? {
            let number = |name| tile.int(name, 0..=i32::MAX, Some(0));
            self.tile_images.push(TileImage {
                id,
                image,
                corner: ivec2(number("x")?, number("y")?),
                size: ivec2(number("width")?, number("height")?),
            });
        }
        let properties = properties::read(tile)?;
        properties::check_solid(&properties, tile)?;
        let slope = properties.text("slope");
        if let Some(value) = slope.filter(|text| Shape::slope(text).is_none()) {
            self.unknown_slope.get_or_insert_with(|| {
                tile.error(format!(
                    "`slide` ignores the slope \"{value:.60}\": it knows up, down, and the heights \
                     at the left and right in percent, such as \"0 50\""
                ))
            });
        }
        let entry = Entry {
            kind: tile.kind().unwrap_or_default().into(),
            shape: properties.shape(),
            properties,
            picture: None,
            frames,
        };
        self.entries.insert(id, entry);
        Ok(())
    }
}

fn read_layout(tileset: Element) -> Result<Layout> {
    let offset = tileset.child("tileoffset");
    Ok(Layout {
        offset: offset.map_or(Ok(Vec2::ZERO), |at| at.pair("x", "y", Vec2::ZERO))?,
        anchor: Vec2::ZERO,
        fit_grid: tileset.text("tilerendersize") == Some("grid"),
        keep_aspect: tileset.text("fillmode") == Some("preserve-aspect-fit"),
    })
}

fn read_anchor(tileset: Element) -> Option<Vec2> {
    #[rustfmt::skip]
    const ALIGNMENTS: [&str; 9] = [
        "topleft", "top", "topright",
        "left", "center", "right",
        "bottomleft", "bottom", "bottomright",
    ];
    let alignment = tileset.text("objectalignment")?;
    let place = ALIGNMENTS.iter().position(|&name| name == alignment)?;
    Some(vec2((place % 3) as f32, (place / 3) as f32) / 2.0)
}
