//! Moves a box or a circle through a map.

mod body;
mod circle;
mod floors;
mod polygons;
mod walls;

use macroquad::prelude::{Rect, Vec2};

use crate::lattice::Kind;
use crate::terrain::Terrain;
pub use circle::CircleSlide;

/// Where `Map::slide` left a box, and which of its sides met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The box after the move.
    pub rect: Rect,
    /// It was stopped while moving left.
    pub left: bool,
    /// It was stopped while moving right.
    pub right: bool,
    /// It was stopped while moving up: a ceiling.
    pub top: bool,
    /// It was stopped while moving down: the ground.
    pub bottom: bool,
}

impl Slide {
    /// Along each axis, `stopped` has the direction in which the box met a wall, or 0.
    fn new(rect: Rect, stopped: [i32; 2]) -> Self {
        let [x, y] = stopped;
        Self {
            rect,
            left: x == -1,
            right: x == 1,
            top: y == -1,
            bottom: y == 1,
        }
    }
}

impl Terrain {
    pub fn slide(&self, rect: Rect, motion: Vec2) -> Slide {
        if !rect.point().is_finite() || !rect.size().is_finite() {
            return Slide::new(rect, [0, 0]);
        }
        let motion = finite(motion);
        if self.lattice.kind != Kind::Orthogonal {
            self.slide_by_polygons(rect, motion)
        } else if self.has_floors {
            self.slide_by_floors(rect, motion)
        } else {
            self.slide_by_walls(rect, motion)
        }
    }
}

fn finite(motion: Vec2) -> Vec2 {
    Vec2::select(motion.is_nan_mask(), Vec2::ZERO, motion).clamp(Vec2::MIN, Vec2::MAX)
}

/// An overlap this thin is a rounding error, which must not catch on a wall's seams.
fn skin(map: &Terrain, axis: usize) -> f64 {
    // Far from the origin, the steps between one f32 and the next are wider.
    let cells = map.area.start[axis].abs().max(map.area.end[axis].abs());
    let extent = f64::from(cells) * f64::from(map.lattice.size[axis]);
    (2.0 * extent * f64::from(f32::EPSILON)).max(1.0 / 256.0)
}
