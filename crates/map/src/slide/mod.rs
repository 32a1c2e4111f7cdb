//! Moves a box through a map.

mod body;
mod floors;
mod polygons;
mod walls;

use macroquad::prelude::{Rect, Vec2};

use crate::lattice::Kind;
use crate::layer::Layer;
use crate::map::Map;

/// Where [`Map::slide`] left a box, and which of its sides met a wall.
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

impl Map {
    /// Moves `rect` by `motion`, stopping at [solid](Self::is_solid) cells and sliding along them.
    ///
    /// No speed takes it through a wall. Infinite motion goes as far as an `f32` can, and NaN
    /// counts as 0. A box that starts partly in a wall, and moves further in, is put back against
    /// it; otherwise it is free to leave.
    ///
    /// A one-way platform stops only a box that comes down on it. A slope lifts a box that walks
    /// into it, and keeps hold of one that walks down it while `motion.y` is above 0. A
    /// one-way slope does so only for a box whose feet are above it.
    #[must_use = "this returns the moved box"]
    pub fn slide(&self, rect: Rect, motion: Vec2) -> Slide {
        if !rect.point().is_finite() || !rect.size().is_finite() {
            return Slide::new(rect, [0, 0]);
        }
        let motion = Vec2::select(motion.is_nan_mask(), Vec2::ZERO, motion);
        let motion = motion.clamp(Vec2::MIN, Vec2::MAX);
        if self.lattice.kind != Kind::Orthogonal {
            self.slide_by_polygons(rect, motion)
        } else if self.layers.iter().any(Layer::has_floors) {
            self.slide_by_floors(rect, motion)
        } else {
            self.slide_by_walls(rect, motion)
        }
    }
}

/// An overlap this thin is a rounding error, which must not catch on a wall's seams.
fn skin(map: &Map, axis: usize) -> f64 {
    // Far from the origin, the steps between one f32 and the next are wider.
    let cells = map.area.start[axis].abs().max(map.area.end[axis].abs());
    let extent = f64::from(cells) * f64::from(map.lattice.size[axis]);
    (2.0 * extent * f64::from(f32::EPSILON)).max(1.0 / 256.0)
}
