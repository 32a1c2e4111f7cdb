//! Rays. One walks from cell to cell across their sides, which works for cells of any shape.

use macroquad::math::{DVec2, IVec2, Vec2, dvec2};
use serde::{Deserialize, Serialize};

use crate::lattice::Kind;
use crate::shape::Shape;
use crate::terrain::Terrain;

/// Places this near each other are the same, but for rounding.
const SKIN: f64 = 1.0 / 256.0;

/// Where a ray met a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The point on the wall.
    pub point: Vec2,
    /// The direction straight out of the wall, with a length of 1.
    pub normal: Vec2,
    /// The wall's cell.
    pub cell: IVec2,
    /// How far the ray went.
    pub distance: f32,
}

/// A side by which the ray can leave any cell.
#[derive(Clone, Copy)]
struct Side {
    /// From the cell's centre to the side's middle.
    middle: DVec2,
    normal: DVec2,
}

impl Terrain {
    pub fn ray(&self, from: Vec2, direction: Vec2, reach: f32) -> Option<Hit> {
        let (from, way) = (from.as_dvec2(), direction.as_dvec2().try_normalize()?);
        let (mut entered, end) = self.clip(from, way, reach.into())?;
        let sides = self.sides(way);
        // A ray that starts on a wall's face, as after a bounce, is in the cell that it points to.
        let mut cell = (self.lattice).cell_at((from + way * (entered + SKIN)).as_vec2());
        let mut normal = -way;
        // No straight line crosses more cells than this.
        for _ in 0..4 * (self.area.size().element_sum() + 8) {
            let center = self.lattice.center(cell).as_dvec2();
            let distance =
                |side: &Side| (center + side.middle - from).dot(side.normal) / way.dot(side.normal);
            let distances = sides.map(|side| side.as_ref().map_or(f64::INFINITY, distance));
            let left = distances[0].min(distances[1]).min(distances[2]);

            let met = match self.shape_at(cell) {
                Shape::Solid => Some((entered, normal)),
                Shape::Slope(heights) if self.lattice.kind == Kind::Orthogonal => {
                    self.meet_slope(heights, from - center, way, [entered, left], normal)
                }
                _ => None,
            };
            if let Some((distance, normal)) = met {
                return (distance < end - SKIN).then(|| Hit {
                    point: (from + way * distance).as_vec2(),
                    normal: normal.as_vec2(),
                    cell,
                    distance: distance as f32,
                });
            }
            if left >= end {
                return None;
            }
            // Through a corner it takes the open side, so only two walls that touch there stop it.
            for (side, distance) in sides.into_iter().zip(distances) {
                if let Some(side) = side.filter(|_| distance <= left + SKIN) {
                    cell = (self.lattice).cell_at((center + side.middle * 2.0).as_vec2());
                    (entered, normal) = (distance.max(entered), -side.normal);
                    if !self.is_solid(cell) {
                        break;
                    }
                }
            }
        }
        None
    }

    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        // Always the same way round, so that rounding cannot let only one of the two see.
        let is_reversed = to.to_array() < from.to_array();
        let (from, to) = if is_reversed { (to, from) } else { (from, to) };
        self.ray(from, to - from, from.distance(to)).is_none()
    }

    /// The distances between which a ray is over the map, or just beside it.
    fn clip(&self, from: DVec2, way: DVec2, reach: f64) -> Option<(f64, f64)> {
        let (bounds, margin) = (self.lattice.bounds(self.area), self.lattice.size);
        let low = (bounds.point() - margin).as_dvec2();
        let high = (bounds.point() + bounds.size() + margin).as_dvec2();
        let (first, second) = ((low - from) / way, (high - from) / way);
        let start = first.min(second).max_element().max(0.0);
        let end = first.max(second).min_element().min(reach);
        (from.is_finite() && reach > 0.0 && start < end).then_some((start, end))
    }

    /// Of each pair of opposite sides, the one that faces along `way`.
    fn sides(&self, way: DVec2) -> [Option<Side>; 3] {
        let outline = self.lattice.outline();
        [0, 1, 2].map(|i| {
            let (a, b) = (outline[i].as_dvec2(), outline[i + 1].as_dvec2());
            let (middle, normal) = ((a + b) / 2.0, (b - a).perp().try_normalize()?);
            let normal = normal * normal.dot(way).signum();
            let middle = middle * middle.dot(normal).signum();
            (normal.dot(way) > 1e-12).then_some(Side { middle, normal })
        })
    }

    /// Where a ray meets a slope between two distances. `from` is measured from the cell's centre.
    fn meet_slope(
        &self,
        heights: [f32; 2],
        from: DVec2,
        way: DVec2,
        [entered, left]: [f64; 2],
        side: DVec2,
    ) -> Option<(f64, DVec2)> {
        let ([a, b], size) = (heights.map(f64::from), self.lattice.size.as_dvec2());
        let up = dvec2((a - b) * size.y, -size.x).normalize();
        let middle = dvec2(0.0, (1.0 - a - b) * size.y / 2.0);
        let height = |distance: f64| (from + way * distance - middle).dot(up);
        if height(entered) < -SKIN {
            return Some((entered, side));
        }
        let sinks = way.dot(up) < 0.0 && height(left) < 0.0;
        sinks.then(|| ((-height(0.0) / way.dot(up)).max(entered), up))
    }
}
