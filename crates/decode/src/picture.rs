//! What every image format is read into.

use macroquad::math::{IVec2, Rect, Vec2, ivec2};
use macroquad::texture::Image;

pub type Result<T> = std::result::Result<T, String>;

/// The longest side of an image.
const MAX_SIDE: u32 = 8192;
/// The pixels of one file that are held at once.
pub const MAX_PIXELS: u64 = 1 << 27;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Aseprite,
    Gif,
    Jpeg,
    Png,
}

/// Frames of one size, each decoded when it is reached.
pub type Frames<'a> = Box<dyn Iterator<Item = Result<Image>> + 'a>;

/// An image or an animation whose pixels are not decoded yet.
pub struct Picture<'a> {
    pub format: Format,
    pub size: IVec2,
    pub timeline: Timeline,
    /// Given how many frames are wanted, from the first on.
    pub(crate) decode: Box<dyn FnOnce(usize) -> Result<Frames<'a>> + 'a>,
}

impl<'a> Picture<'a> {
    pub(crate) fn still(
        format: Format,
        size: IVec2,
        decode: impl FnOnce() -> Result<Image> + 'a,
    ) -> Self {
        Self {
            format,
            size,
            timeline: Timeline {
                milliseconds: vec![0],
                ..Timeline::default()
            },
            decode: Box::new(|_| Ok(Box::new(std::iter::once_with(decode)))),
        }
    }

    /// At least 1.
    pub fn frame_count(&self) -> usize {
        self.timeline.milliseconds.len()
    }

    pub fn first_frame(self) -> Result<Image> {
        (self.decode)(1)?.next().ok_or("the image has no frames")?
    }

    /// Every frame, unless together they would take too much memory or time.
    pub fn frames(self) -> Result<Frames<'a>> {
        let (count, (width, height)) = (self.frame_count(), self.size.into());
        if area(self.size) * count as u64 > MAX_PIXELS {
            return Err(format!(
                "it has {count} frames of {width}x{height}; the limit is {MAX_PIXELS} pixels in all"
            ));
        }
        (self.decode)(count)
    }
}

/// What a file says about its frames, besides their pixels.
#[derive(Clone, Default)]
pub struct Timeline {
    /// How long each frame shows.
    pub milliseconds: Vec<u32>,
    /// How many times all the frames play; 0 is for ever.
    pub repeats: u32,
    /// Each lies within the frames.
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

/// A named run of frames.
#[derive(Clone)]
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
#[derive(Clone, Debug)]
pub struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

#[derive(Clone, Debug)]
pub struct SliceKey {
    pub frame: u32,
    pub bounds: Rect,
    /// What stretches in a nine-slice, from the corner of the bounds.
    pub center: Option<Rect>,
    /// From the corner of the bounds.
    pub pivot: Option<Vec2>,
}

/// The size, if an image may have it.
pub fn check_size(width: u32, height: u32) -> Result<IVec2> {
    if width.min(height) == 0 {
        return Err(format!(
            "the image is {width}x{height}, so it has no pixels"
        ));
    }
    if width.max(height) > MAX_SIDE {
        return Err(format!(
            "the image is {width}x{height}; the limit is {MAX_SIDE} a side"
        ));
    }
    Ok(ivec2(width as i32, height as i32))
}

pub fn area(size: IVec2) -> u64 {
    size.x as u64 * size.y as u64
}

/// A transparent image.
pub fn blank(width: usize, height: usize) -> Image {
    Image {
        bytes: vec![0; width * height * 4],
        width: width as u16,
        height: height as u16,
    }
}
