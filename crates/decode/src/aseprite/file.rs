//! A file's layers and cels, between reading and rendering.

use super::blend::{Mode, Pixel};
use macroquad::math::IVec2;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A sprite whose cels are still compressed.
pub struct File<'a> {
    pub size: IVec2,
    pub frames: Vec<Frame<'a>>,
    pub colors: Colors,
    /// Whether each group is flattened first, and then blended like a layer.
    pub blends_groups: bool,
    pub layers: Vec<Layer>,
    pub tilesets: BTreeMap<u32, Tileset>,
}

pub struct Frame<'a> {
    pub palette: Rc<[Pixel; 256]>,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colors {
    Rgba,
    Gray,
    Indexed { transparent: u8 },
}

impl Colors {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Gray => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub struct Layer {
    /// False too for a reference layer, and for one in a hidden group.
    pub shown: bool,
    pub background: bool,
    pub group: bool,
    pub parent: Option<usize>,
    pub depth: usize,
    /// Its place among the layers that a cel's z-index moves it past.
    pub order: i32,
    pub mode: Mode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub position: IVec2,
    pub opacity: u8,
    pub z_index: i32,
    /// In pixels, or in tiles.
    pub size: IVec2,
    pub content: Content,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Content {
    Raw,
    Compressed,
    Tiles(TileBits),
}

/// Which bits of a tilemap's cell mean what.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub transpose: u32,
}

pub struct Tileset {
    pub tile_size: IVec2,
    /// Early versions had a picture in tile 0, and an id out of range for an empty cell.
    pub zero_is_empty: bool,
    /// The tiles one below the other, in the file's colours.
    pub pixels: Vec<u8>,
}
