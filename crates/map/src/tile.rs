//! A tile of a tileset, and how it is laid on the map.

use std::rc::Rc;
use std::time::Duration;

use macroquad::prelude::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::geometry::{Flips, corners};
use crate::properties::Properties;
use crate::shape::Shape;

/// Names a tile for [`Map::set_tile`](crate::Map::set_tile), in any map that has its tileset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TileId(
    /// A checksum of the tileset's name.
    pub(super) u32,
    /// The tile's number in that tileset.
    pub(super) u32,
);

/// What a tileset says about one of its tiles, or an IntGrid layer about one of its values.
#[derive(Clone, Debug)]
pub struct Tile {
    pub(super) id: TileId,
    pub(super) kind: Rc<str>,
    pub(super) properties: Properties,
    pub(super) shape: Option<Shape>,
    /// The size of its image.
    pub(super) size: Vec2,
    pub(super) layout: Layout,
    pub(super) picture: usize,
    pub(super) frames: Vec<Frame>,
}

/// How a tileset places its tiles.
#[derive(Clone, Copy, Debug, Default)]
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
#[derive(Clone, Debug)]
pub(super) struct Stamp {
    pub tile: Rc<Tile>,
    /// Where the corners of its picture go, clockwise from the picture's top left.
    pub corners: [Vec2; 4],
    pub alpha: u8,
    pub shape: Option<Shape>,
}

impl Stamp {
    pub fn new(tile: Rc<Tile>, corners: [Vec2; 4], flips: Flips) -> Self {
        Self {
            shape: tile.shape.map(|shape| shape.flipped(flips)),
            tile,
            corners,
            alpha: u8::MAX,
        }
    }

    /// A tile that stands on the bottom left corner of a cell of this size.
    pub fn in_cell(tile: Rc<Tile>, cell: Vec2, flips: Flips) -> Self {
        let fitted = tile.layout.fit_grid;
        let size = if fitted { cell } else { tile.size };
        let corner = vec2(0.0, cell.y - size.y);
        let corners = tile.corners(size, flips).map(|point| corner + point);
        Self::new(tile, corners, flips)
    }
}

impl Tile {
    /// What [`Map::set_tile`](crate::Map::set_tile) takes to place another of these.
    pub fn id(&self) -> TileId {
        self.id
    }

    /// Its type or class in Tiled. In LDtk, the name of an IntGrid value or a tile's first tag.
    /// Empty if it has none.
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

    /// The picture's corners when it fills a box of `size`.
    pub(super) fn corners(&self, size: Vec2, flips: Flips) -> [Vec2; 4] {
        let (mut scale, mut drawn) = (size / self.size, size);
        if self.layout.keep_aspect {
            scale = Vec2::splat(scale.min_element());
            drawn = self.size * scale;
        }
        let mut centre = size / 2.0 + self.layout.offset * scale;
        let mut points = corners(-drawn / 2.0, drawn);
        if flips.transpose {
            points = points.map(|point| vec2(point.y, point.x));
            // A tile that is not square keeps its bottom left corner in place.
            centre += (size.y - size.x) / 2.0;
        }
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        points = points.map(|point| point * vec2(sign(flips.x), sign(flips.y)));
        if flips.degrees != 0.0 {
            points = points.map(|point| Vec2::from_angle(flips.degrees.to_radians()).rotate(point));
        }
        points.map(|point| centre + point)
    }
}
