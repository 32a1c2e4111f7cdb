//! A box on a map with slopes and one-way platforms, and what lies around it.

use std::ops::RangeInclusive;

use macroquad::math::{DVec2, ivec2};

use crate::shape::Shape;
use crate::terrain::Terrain;

pub const X: usize = 0;
pub const Y: usize = 1;

#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub map: &'a Terrain,
    pub at: DVec2,
    pub size: DVec2,
    pub tile: DVec2,
    pub skin: f64,
}

/// Ground under the box.
#[derive(Clone, Copy)]
pub struct Floor {
    pub y: f64,
    pub is_slope: bool,
}

impl Body<'_> {
    /// Whether a column blocks the box at its left side, or else at its right.
    pub fn is_wall(&self, column: i32, at_left: bool) -> bool {
        let side = self.edge(X, column + i32::from(!at_left));
        self.rows().any(|row| {
            let shape = self.map.shape_at(ivec2(column, row));
            let top = self.top(shape, column, row, side, side);
            !shape.is_one_way() && top.is_some_and(|top| top < self.feet() - self.slack())
        })
    }

    /// The nearest ground within `depth` below the box.
    pub fn floor(&self, depth: f64) -> Option<Floor> {
        let (from, to) = (self.feet() - self.slack(), self.feet() + depth);
        let columns = self.columns();
        // The foot of a slope is at the very bottom of its row.
        for row in self.lines(Y, from - self.skin, to + self.skin) {
            let mut best: Option<Floor> = None;
            for column in columns.clone() {
                let shape = self.map.shape_at(ivec2(column, row));
                let top = self.top(shape, column, row, self.at.x, self.at.x + self.size.x);
                if let Some(y) = top.filter(|&y| from <= y && y < to)
                    && best.is_none_or(|best| y < best.y)
                    && !self.is_overtopped(shape, column, row, y)
                {
                    let is_slope = shape.heights().is_some();
                    best = Some(Floor { y, is_slope });
                }
            }
            if best.is_some() {
                return best;
            }
        }
        None
    }

    /// Whether a one-way slope, whose tip is at `y`, rises on in the next column of the box. Such a
    /// tip is no ledge: a box that passes through a long slope would catch on each of its tiles.
    fn is_overtopped(&self, shape: Shape, column: i32, row: i32, y: f64) -> bool {
        let (next, seam) = match shape {
            Shape::OneWaySlope([left, right]) if left < right => (column + 1, column + 1),
            Shape::OneWaySlope([left, right]) if left > right => (column - 1, column),
            _ => return false,
        };
        let seam = self.edge(X, seam);
        let rises_on = |row| {
            let shape = self.map.shape_at(ivec2(next, row));
            let top = |from, to| self.top(shape, next, row, from, to);
            top(seam, seam).is_some_and(|foot| (foot - y).abs() <= self.skin)
                && top(self.at.x, self.at.x + self.size.x) < top(seam, seam)
        };
        self.columns().contains(&next) && (rises_on(row) || rises_on(row - 1))
    }

    /// How much of `wanted` the box can rise in some columns.
    pub fn headroom(&self, columns: RangeInclusive<i32>, wanted: f64) -> f64 {
        if wanted <= 0.0 {
            return 0.0;
        }
        let blocks = |row| {
            let mut shapes = columns.clone().map(|x| self.map.shape_at(ivec2(x, row)));
            shapes.any(|shape| matches!(shape, Shape::Solid | Shape::Slope(_)))
        };
        let mut rows = self
            .lines(Y, self.at.y - wanted, self.at.y + self.skin)
            .rev();
        let overhead = |row| self.edge(Y, row + 1) <= self.at.y + self.skin;
        let ceiling = rows.find(|&row| overhead(row) && blocks(row));
        ceiling.map_or(wanted, |row| self.at.y - self.edge(Y, row + 1))
    }

    /// The highest point of a cell between two values of `x`.
    pub fn top(&self, shape: Shape, column: i32, row: i32, from: f64, to: f64) -> Option<f64> {
        let [left, right] = match shape {
            Shape::Open => return None,
            Shape::Solid | Shape::OneWay => return Some(self.edge(Y, row)),
            Shape::Slope(heights) | Shape::OneWaySlope(heights) => heights.map(f64::from),
        };
        let uphill = if right > left { to } else { from };
        let along = ((uphill - self.edge(X, column)) / self.tile.x).clamp(0.0, 1.0);
        Some(self.edge(Y, row + 1) - (left + (right - left) * along) * self.tile.y)
    }

    /// How far from the ground the box may be and still be on it. A skin's width along the
    /// steepest slope is within this.
    pub fn slack(&self) -> f64 {
        self.skin * (2.0 + 2.0 * self.tile.y / self.tile.x)
    }

    /// How far the steepest slope falls along a step.
    pub fn steepest(&self, step: DVec2) -> f64 {
        step.x.abs().min(self.tile.x) * self.tile.y / self.tile.x + self.slack()
    }

    /// The same box somewhere else, to look around from.
    pub fn moved(mut self, by: DVec2) -> Self {
        self.at += by;
        self
    }

    pub fn feet(&self) -> f64 {
        self.at.y + self.size.y
    }

    pub fn columns(&self) -> RangeInclusive<i32> {
        self.lines(
            X,
            self.at.x + self.skin,
            self.at.x + self.size.x - self.skin,
        )
    }

    pub fn rows(&self) -> RangeInclusive<i32> {
        self.lines(Y, self.at.y + self.skin, self.feet())
    }

    /// Where a column or row starts.
    pub fn edge(&self, axis: usize, line: i32) -> f64 {
        f64::from(line) * self.tile[axis] + f64::from(self.map.lattice.origin[axis])
    }

    /// The columns or rows between two places. All that is off the map counts as one on each side.
    #[inline]
    pub fn lines(&self, axis: usize, from: f64, to: f64) -> RangeInclusive<i32> {
        let line = |place: f64| {
            let exact = (place - self.edge(axis, 0)) / self.tile[axis];
            // On x86-64 `floor` is a call, which is slow for so common a step.
            let line = (exact as i32).saturating_sub(i32::from(f64::from(exact as i32) > exact));
            line.max(self.map.area.start[axis] - 1)
                .min(self.map.area.end[axis])
        };
        line(from)..=line(to)
    }
}
