//! A tile of a tileset, and how it is laid on the map.

use std::rc::Rc;
use std::time::Duration;

use macroquad::prelude::{Vec2, vec2};

use super::Properties;
use super::atlas::corners;

/// The flags in the top bits of a global tile id. The fourth matters only to hexagonal maps.
pub(super) const FLAGS: u32 = 0xf000_0000;
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;

/// What a tileset says about one of its tiles.
#[derive(Clone, Debug)]
pub struct Tile {
    pub(super) kind: Rc<str>,
    pub(super) properties: Properties,
    pub(super) solid: Option<bool>,
    /// The size of its image.
    pub(super) size: Vec2,
    pub(super) layout: Layout,
    pub(super) picture: usize,
    pub(super) frames: Vec<Frame>,
}

/// How a tileset places its tiles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub offset: Vec2,
    /// The point of a tile object that its position names, as a share of its size.
    pub anchor: Vec2,
    pub fit_grid: bool,
    pub keep_aspect: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub picture: usize,
    /// Milliseconds from the start of the animation.
    pub end: u64,
}

/// A tile in one size and orientation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    pub tile: usize,
    /// Where the corners of its picture go, clockwise from the picture's top left.
    pub corners: [Vec2; 4],
}

impl Tile {
    /// The tile's type or class in Tiled; empty if it has none.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The tile's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    #[inline(always)]
    pub(super) fn picture_at(&self, time: Duration) -> usize {
        let Some(last) = self.frames.last() else {
            return self.picture;
        };
        let now = time.as_millis() as u64 % last.end;
        self.frames[self.frames.partition_point(|frame| frame.end <= now)].picture
    }

    /// The picture's corners when it fills a box of `size`, flipped by the flags of `gid`.
    pub(super) fn corners(&self, size: Vec2, gid: u32) -> [Vec2; 4] {
        let (mut scale, mut drawn) = (size / self.size, size);
        if self.layout.keep_aspect {
            scale = Vec2::splat(scale.min_element());
            drawn = self.size * scale;
        }
        let mut centre = size / 2.0 + self.layout.offset * scale;
        let mut points = corners(-drawn / 2.0, drawn);
        if gid & TRANSPOSE != 0 {
            points = points.map(|point| vec2(point.y, point.x));
            // A tile that is not square keeps its bottom left corner in place.
            centre += (size.y - size.x) / 2.0;
        }
        let sign = |flag| if gid & flag == 0 { 1.0 } else { -1.0 };
        points.map(|point| centre + point * vec2(sign(FLIP_X), sign(FLIP_Y)))
    }
}
