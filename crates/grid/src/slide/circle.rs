//! Moves a circle. It takes short steps, and after each is pushed out of the walls.

use macroquad::prelude::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};

use crate::lattice::Kind;
use crate::shape::Shape;
use crate::terrain::Terrain;

/// A longer move is cut short, so that no speed can stall a tick.
const MOST_STEPS: f32 = 16384.0;
const LEAST_RADIUS: f32 = 0.25;
/// In a corner, leaving one wall may enter another.
const PUSHES: usize = 8;
/// An overlap this thin is a rounding error.
const SKIN: f32 = 1.0 / 64.0;

/// Where `Map::slide_circle` left a circle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CircleSlide {
    /// Its centre after the move.
    pub center: Vec2,
    /// The direction straight out of the last wall that it met, if it met one.
    pub normal: Option<Vec2>,
}

impl Terrain {
    pub fn slide_circle(&self, center: Vec2, radius: f32, motion: Vec2) -> CircleSlide {
        let normal = None;
        let mut moved = CircleSlide { center, normal };
        if !center.is_finite() || !radius.is_finite() {
            return moved;
        }
        // A step of half the radius cannot put the centre in a wall.
        let radius = radius.max(LEAST_RADIUS);
        let motion = super::finite(motion).as_dvec2();
        let wanted = (motion.length() * 2.0 / f64::from(radius)).ceil().max(1.0);
        let step = (motion / wanted).as_vec2();
        for _ in 0..(wanted as f32).min(MOST_STEPS) as u32 {
            let (mut next, mut is_free) = (moved.center + step, false);
            for _ in 0..PUSHES {
                let Some(push) = self.push_circle(next, radius) else {
                    is_free = true;
                    break;
                };
                (next, moved.normal) = (next + push, push.try_normalize());
            }
            // A wedged circle stays where it was, but one that began in a wall may leave.
            if !is_free && self.push_circle(moved.center, radius).is_none() {
                break;
            }
            moved.center = next;
        }
        moved
    }

    /// The way out of the wall that a circle is deepest in, unless its centre is in that wall.
    fn push_circle(&self, center: Vec2, radius: f32) -> Option<Vec2> {
        let (lattice, area) = (&self.lattice, self.area);
        let (mut away, mut least) = (Vec2::ZERO, (radius - SKIN) * (radius - SKIN));
        let mut look = |cell| {
            if let Some(way) = self.way_from(cell, center)
                && way.length_squared() < least
            {
                (away, least) = (way, way.length_squared());
            }
        };
        if lattice.kind == Kind::Orthogonal {
            // Clamping to the map first lets a cast do the rounding, which is quicker than `floor`.
            let (start, last) = (area.start.as_vec2(), (area.size() - 1).as_vec2());
            let cell = |point: Vec2| {
                let place = (point - lattice.origin) / lattice.size - start;
                place.min(last).max(Vec2::ZERO).as_ivec2() + area.start
            };
            let (low, high) = (cell(center - radius), cell(center + radius));
            for y in low.y..high.y + 1 {
                for x in low.x..high.x + 1 {
                    look(ivec2(x, y));
                }
            }
        } else {
            let from = center - radius - lattice.size;
            lattice.visit(area, from, center + radius, &mut look);
        }
        Some(away.try_normalize()? * radius - away)
    }

    /// The way to a point from the nearest part of a cell, if that is a wall or a slope.
    fn way_from(&self, cell: IVec2, point: Vec2) -> Option<Vec2> {
        let shape = self.shape_at(cell);
        if !matches!(shape, Shape::Solid | Shape::Slope(_)) {
            return None;
        }
        let (point, half) = (point - self.lattice.center(cell), self.lattice.size / 2.0);
        match (shape, self.lattice.kind) {
            (Shape::Slope([left, right]), Kind::Orthogonal) => {
                let tops = [vec2(-1.0, 1.0 - 2.0 * left), vec2(1.0, 1.0 - 2.0 * right)];
                let corners = [tops[0], tops[1], Vec2::ONE, vec2(-1.0, 1.0)];
                Some(way_from_polygon(&corners.map(|at| at * half), point))
            }
            (Shape::Slope(_), _) => None,
            (_, Kind::Orthogonal) => Some(point - point.clamp(-half, half)),
            _ => Some(way_from_polygon(&self.lattice.outline(), point)),
        }
    }
}

/// The way to a point from the nearest part of a convex polygon, whose corners go clockwise.
fn way_from_polygon(corners: &[Vec2], point: Vec2) -> Vec2 {
    let (mut nearest, mut is_outside) = (Vec2::INFINITY, false);
    for (i, &corner) in corners.iter().enumerate() {
        let (side, offset) = (corners[(i + 1) % corners.len()] - corner, point - corner);
        let along = offset.dot(side) / side.length_squared().max(f32::MIN_POSITIVE);
        let way = offset - side * along.clamp(0.0, 1.0);
        is_outside |= side.perp_dot(offset) < 0.0;
        if way.length_squared() < nearest.length_squared() {
            nearest = way;
        }
    }
    if is_outside { nearest } else { Vec2::ZERO }
}
