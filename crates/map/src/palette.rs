//! A map's tilesets. A tile is made, and its picture joins the atlas, when it is first used.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use macroquad::prelude::{IVec2, Vertex, ivec2};

use crate::atlas::Atlas;
use crate::picture::Picture;
use crate::properties::Properties;
use crate::shape::Shape;
use crate::tile::{Frame, Layout, Tile, TileId};

#[derive(Default)]
pub struct Palette {
    pub tilesets: Vec<Tileset>,
    pub atlas: Atlas,
    /// Drawing writes over these in place, so that it neither allocates nor clears anything.
    pub quads: Vec<[Vertex; 4]>,
    /// What has been said about mistakes in a game's changes.
    pub complaints: BTreeSet<String>,
    /// The index of each tileset by its key, which is the first half of a `TileId`.
    by_key: BTreeMap<u32, usize>,
    keys: Vec<u32>,
    tiles: BTreeMap<TileId, Rc<Tile>>,
    pictures: BTreeMap<TileId, (usize, IVec2)>,
}

#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub layout: Layout,
    /// The image that is cut into tiles. An image collection has none.
    pub sheet: Option<Sheet>,
    /// The tiles that the file has something to say about.
    pub entries: BTreeMap<u32, Entry>,
    /// Whether these are the values of an IntGrid layer.
    pub is_values: bool,
}

pub struct Sheet {
    pub image: Picture,
    pub tile: IVec2,
    pub margin: i32,
    pub spacing: i32,
    /// Its columns and rows.
    pub count: IVec2,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub kind: Rc<str>,
    pub properties: Properties,
    pub shape: Option<Shape>,
    pub picture: Option<Picture>,
    /// Tile ids, with their durations in milliseconds.
    pub frames: Vec<(u32, u32)>,
}

impl Sheet {
    /// As many whole tiles as the image holds.
    pub fn new(image: Picture, tile: IVec2, margin: i32, spacing: i32) -> Self {
        Self {
            count: (image.size - margin + spacing).max(IVec2::ZERO) / (tile + spacing),
            image,
            tile,
            margin,
            spacing,
        }
    }

    fn cut(&self, id: u32) -> Option<Picture> {
        let (columns, rows) = self.count.into();
        let id = i32::try_from(id).ok().filter(|&id| id < columns * rows)?;
        let corner = ivec2(id % columns, id / columns) * (self.tile + self.spacing) + self.margin;
        self.image.part(corner, self.tile)
    }
}

impl Tileset {
    pub fn picture(&self, id: u32) -> Option<Picture> {
        let own = self.entries.get(&id).and_then(|e| e.picture.clone());
        own.or_else(|| self.sheet.as_ref()?.cut(id))
    }
}

impl Palette {
    /// Returns the tileset's index.
    pub fn add(&mut self, tileset: Tileset) -> usize {
        let index = self.tilesets.len();
        // Saves hold keys, so they follow the name and outlast a change of order.
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(tileset.name.as_bytes());
        while self.by_key.contains_key(&checksum.clone().finalize()) {
            checksum.update(&(index as u32).to_le_bytes());
        }
        let key = checksum.finalize();
        self.by_key.insert(key, index);
        self.keys.push(key);
        self.tilesets.push(tileset);
        index
    }

    pub fn id(&self, set: usize, number: u32) -> TileId {
        TileId(self.keys[set], number)
    }

    pub fn tileset_of(&self, id: TileId) -> Option<&Tileset> {
        Some(&self.tilesets[*self.by_key.get(&id.0)?])
    }

    pub fn tile(&mut self, id: TileId) -> Option<Rc<Tile>> {
        if let Some(tile) = self.tiles.get(&id) {
            return Some(tile.clone());
        }
        let (picture, size) = self.picture(id)?;
        let tileset = self.tileset_of(id)?;
        let layout = tileset.layout;
        let entry = tileset.entries.get(&id.1).cloned().unwrap_or_default();
        let mut frames = Vec::new();
        let mut end = 0_u64;
        for (number, duration) in entry.frames {
            // Tiled stops at a frame that has no duration.
            end = match duration {
                0 => u64::MAX,
                _ => end.saturating_add(duration.into()),
            };
            let frame = self.picture(TileId(id.0, number));
            let picture = frame.map_or(picture, |(picture, _)| picture);
            frames.push(Frame { picture, end });
        }
        let tile = Rc::new(Tile {
            id,
            kind: entry.kind,
            properties: entry.properties,
            shape: entry.shape,
            size: size.as_vec2(),
            layout,
            picture,
            frames,
        });
        self.tiles.insert(id, tile.clone());
        Some(tile)
    }

    /// A tile of no tileset, that is only a picture.
    pub fn loose_tile(&mut self, picture: Picture) -> Rc<Tile> {
        Rc::new(Tile {
            id: TileId(0, u32::MAX),
            kind: Rc::default(),
            properties: Properties::default(),
            shape: None,
            size: picture.size.as_vec2(),
            layout: Layout::default(),
            picture: self.atlas.add(picture),
            frames: Vec::new(),
        })
    }

    /// The index of a tile's picture in the atlas, and its size.
    fn picture(&mut self, id: TileId) -> Option<(usize, IVec2)> {
        if let Some(&known) = self.pictures.get(&id) {
            return Some(known);
        }
        let picture = self.tileset_of(id)?.picture(id.1)?;
        let size = picture.size;
        let index = self.atlas.add(picture);
        self.pictures.insert(id, (index, size));
        Some((index, size))
    }
}
