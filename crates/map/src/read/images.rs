//! The images of a map. None is decoded until all their headers have been held to the limits.

use std::collections::BTreeMap;

use macroquad::prelude::{IVec2, Image};

use super::source::Place;
use crate::picture::Picture;
use tickquad_base::assets::decode::{self, Format};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_graphics::Texture;

/// What an editor makes of an Aseprite file with several frames.
#[derive(Clone, Copy)]
pub enum Frames {
    First,
    /// Row by row, in the smallest square that holds them all.
    InGrid,
}

pub struct Images<'a> {
    assets: &'a Assets,
    frames: Frames,
    /// Each file's picture, and the side of its grid of frames.
    files: BTreeMap<String, (Picture, u32)>,
    /// Each picture from inside a map's file, with its bytes, that file and the line.
    embedded: Vec<(Picture, Vec<u8>, String, usize)>,
    /// The pixels of all of them.
    pub pixels: u64,
}

#[derive(Clone, Copy)]
struct Header {
    size: IVec2,
    aseprite_frames: u32,
}

impl<'a> Images<'a> {
    pub fn new(assets: &'a Assets, frames: Frames) -> Self {
        Self {
            assets,
            frames,
            files: BTreeMap::new(),
            embedded: Vec::new(),
            pixels: 0,
        }
    }

    pub fn file(&mut self, name: &str) -> Result<Picture> {
        if let Some((picture, _)) = self.files.get(name) {
            return Ok(picture.clone());
        }
        let header = self
            .assets
            .cached(name, || read_header(self.assets, name))?;
        let count = header.aseprite_frames;
        let side = match self.frames {
            Frames::First => 1,
            Frames::InGrid => (count - 1).isqrt() + 1,
        };
        let size = header.size.as_uvec2() * side;
        let size = decode::check_size(size.x, size.y).map_err(|why| {
            let message = format!("LDtk lays these {count} frames out in a grid, and then {why}");
            Error::new(name, message)
        })?;
        let picture = self.add(size);
        self.files.insert(name.into(), (picture.clone(), side));
        Ok(picture)
    }

    pub fn embedded(&mut self, bytes: Vec<u8>, at: Place) -> Result<Picture> {
        let size = self.assets.decoders.open(&bytes).map(|image| image.size);
        let picture = self.add(size.map_err(|why| at.error(why))?);
        let file = at.file().to_string();
        (self.embedded).push((picture.clone(), bytes, file, at.line()));
        Ok(picture)
    }

    fn add(&mut self, size: IVec2) -> Picture {
        let picture = Picture::awaited(size);
        self.pixels += picture.area();
        picture
    }

    /// Gives every picture its pixels.
    pub fn decode(self) -> Result<()> {
        let assets = self.assets;
        for (name, (picture, side)) in &self.files {
            let texture = match side {
                1 => Texture::load(assets, name)?,
                _ => assets.cached(name, || read_grid(assets, name, *side))?.0,
            };
            if texture.size() != picture.size.as_vec2() {
                return Err(Error::new(name, CHANGED));
            }
            picture.texture.get_or_init(|| texture);
        }
        for (picture, bytes, file, line) in self.embedded {
            let image = (assets.decoders.open(&bytes)).and_then(decode::Picture::first_frame);
            let image = image.map_err(|why| Error::new(file, why).at_line(line))?;
            picture.texture.get_or_init(|| Texture::from_image(image));
        }
        Ok(())
    }
}

const CHANGED: &str = "the image changed while it was being read; save it again";

fn read_header(assets: &Assets, name: &str) -> Result<Header> {
    let bytes = assets.bytes(name)?;
    let image = (assets.decoders.open(&bytes)).map_err(|why| Error::new(name, why))?;
    Ok(Header {
        size: image.size,
        aseprite_frames: match image.format {
            Format::Aseprite => image.frame_count() as u32,
            _ => 1,
        },
    })
}

/// A type of its own, so that the cache keeps it apart from the file's first frame.
#[derive(Clone)]
struct FrameGrid(Texture);

fn read_grid(assets: &Assets, name: &str, side: u32) -> Result<FrameGrid> {
    let bytes = assets.bytes(name)?;
    let grid = (assets.decoders.open(&bytes)).and_then(|image| lay_out(image, side));
    let grid = grid.map_err(|why| Error::new(name, why))?;
    Ok(FrameGrid(Texture::from_image(grid)))
}

fn lay_out(image: decode::Picture, side: u32) -> Result<Image, String> {
    let size = image.size.as_uvec2() * side;
    decode::check_size(size.x, size.y)?;
    let mut grid = decode::blank(size.x as usize, size.y as usize);
    let (side, row_bytes, height) = (
        side as usize,
        4 * image.size.x as usize,
        image.size.y as usize,
    );
    for (index, frame) in image.frames()?.take(side * side).enumerate() {
        for (y, row) in frame?.bytes.chunks(row_bytes).enumerate() {
            let start = ((index / side * height + y) * side + index % side) * row_bytes;
            grid.bytes[start..][..row_bytes].copy_from_slice(row);
        }
    }
    Ok(grid)
}
