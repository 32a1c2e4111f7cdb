//! Aseprite's own files, as its `docs/ase-file-specs.md` describes them.
//!
//! The crates that read them leave out z-order, tilemaps or blended groups, and trust the sizes
//! that a file claims.

mod blend;
mod bytes;
mod read;
mod render;

use macroquad::math::{IVec2, Rect, Vec2};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The messages are about the file as a whole: the caller adds its name.
type Result<T> = std::result::Result<T, String>;
/// Red, green, blue and alpha.
type Pixel = [u8; 4];

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// A sprite whose cels are still compressed.
pub struct File<'a> {
    pub size: IVec2,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    colors: Colors,
    /// Whether each group is flattened first, and then blended like a layer.
    blends_groups: bool,
    layers: Vec<Layer>,
    tilesets: BTreeMap<u32, Tileset>,
}

pub struct Frame<'a> {
    pub milliseconds: u32,
    palette: Rc<[Pixel; 256]>,
    /// By the index of their layer.
    cels: BTreeMap<usize, Cel<'a>>,
}

/// A named run of frames.
pub struct Tag {
    pub name: String,
    pub first: u32,
    pub last: u32,
    pub reverse: bool,
    pub ping_pong: bool,
    /// How many passes it makes; 0 is for ever.
    pub repeats: u32,
}

/// A named rectangle, which each key changes from its frame on.
#[derive(Debug)]
pub struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

#[derive(Debug)]
pub struct SliceKey {
    pub frame: u32,
    pub bounds: Rect,
    /// From the corner of the bounds.
    pub pivot: Option<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
enum Colors {
    Rgba,
    Gray,
    Indexed { transparent: u8 },
}

impl Colors {
    fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Gray => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

struct Layer {
    /// False too for a reference layer, and for one in a hidden group.
    shown: bool,
    background: bool,
    group: bool,
    parent: Option<usize>,
    depth: usize,
    /// Its place among the layers that a cel's z-index moves it past.
    order: i32,
    mode: blend::Mode,
    opacity: u8,
    tileset: Option<u32>,
}

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
struct Cel<'a> {
    position: IVec2,
    opacity: u8,
    z_index: i32,
    /// In pixels, or in tiles.
    size: IVec2,
    content: Content,
    data: &'a [u8],
}

#[derive(Clone, Copy)]
enum Content {
    Raw,
    Compressed,
    Tiles(TileBits),
}

/// Which bits of a tilemap's cell mean what.
#[derive(Clone, Copy)]
struct TileBits {
    id: u32,
    flip_x: u32,
    flip_y: u32,
    transpose: u32,
}

struct Tileset {
    tile_size: IVec2,
    /// Early versions had a picture in tile 0, and an id out of range for an empty cell.
    zero_is_empty: bool,
    /// The tiles one below the other, in the file's colours.
    pixels: Vec<u8>,
}

fn area(size: IVec2) -> u64 {
    size.x as u64 * size.y as u64
}
