//! Moves a box through a map that has slopes or one-way platforms.
//!
//! The move is cut into short steps, each made along one axis and then the other. Every step looks
//! at all the cells on its way, so their number decides only how closely the box keeps to its path.
//! On a slope the box rests on its uphill corner, and so is level with the ground at the top.

use std::ops::RangeInclusive;

use macroquad::math::{DVec2, Rect, Vec2, ivec2};

use super::{Slide, skin};
use crate::Map;
use crate::shape::Shape;

const STEPS_PER_CELL: f64 = 4.0;
const MOST_STEPS: f64 = 256.0;
const X: usize = 0;
const Y: usize = 1;

impl Map {
    pub(super) fn slide_by_floors(&self, mut rect: Rect, motion: Vec2) -> Slide {
        let skin = skin(self, X).max(skin(self, Y));
        let mut body = Body {
            map: self,
            at: rect.point().as_dvec2(),
            size: rect.size().as_dvec2().max(DVec2::splat(4.0 * skin)),
            tile: self.lattice.size.as_dvec2(),
            skin,
        };
        let stopped = body.travel(motion.as_dvec2());
        for (axis, place) in [(X, &mut rect.x), (Y, &mut rect.y)] {
            *place = (body.at[axis] as f32).clamp(f32::MIN, f32::MAX);
            // Rounding must not put the far edge into what stopped it.
            let far = (body.at[axis] + body.size[axis]) as f32;
            if stopped[axis] == 1 && *place + body.size[axis] as f32 > far {
                *place = place.next_down();
            }
        }
        Slide::new(rect, stopped)
    }
}

struct Body<'a> {
    map: &'a Map,
    at: DVec2,
    size: DVec2,
    tile: DVec2,
    skin: f64,
}

/// Ground under the box.
#[derive(Clone, Copy)]
struct Floor {
    y: f64,
    is_slope: bool,
}

impl Body<'_> {
    /// Returns the direction in which each axis was stopped, or 0.
    fn travel(&mut self, motion: DVec2) -> [i32; 2] {
        let cells = (motion / self.tile).abs().max_element();
        let steps = (cells * STEPS_PER_CELL).ceil().clamp(1.0, MOST_STEPS);
        let step = motion / steps;
        let mut stopped = [0, 0];
        if step.y > 0.0 && self.climb_out() {
            stopped[Y] = 1;
        }
        for _ in 0..steps as u32 {
            // Rising comes first, so that a slope adds nothing to a jump that clears it.
            if step.y < 0.0 && stopped[Y] == 0 {
                let room = self.headroom(self.columns(), -step.y);
                self.at.y -= room;
                stopped[Y] = -i32::from(room < -step.y);
            }
            let stood_on = self.floor(self.slack()).filter(|_| step.y > 0.0);
            if step.x != 0.0 && stopped[X] == 0 && !self.walk(step.x) {
                stopped[X] = step.x.signum() as i32;
            }
            if step.y > 0.0 && self.fall(step, stood_on, stopped[Y] == 1) {
                stopped[Y] = 1;
            }
        }
        stopped
    }

    /// Moves down by a step, or follows a slope. Returns whether the box ends on the ground.
    fn fall(&mut self, step: DVec2, stood_on: Option<Floor>, has_landed: bool) -> bool {
        let drop = if has_landed { 0.0 } else { step.y };
        let steepest = step.x.abs().min(self.tile.x) * self.tile.y / self.tile.x + self.slack();
        let downhill = stood_on.and_then(|before| {
            let below = self.floor(steepest)?;
            (before.is_slope || below.is_slope).then_some(below)
        });
        let floor = downhill.or_else(|| self.floor(drop));
        self.at.y = floor.map_or(self.at.y + drop, |floor| floor.y - self.size.y);
        floor.is_some()
    }

    /// Moves sideways, a column at a time and up any slope. Returns false at a wall.
    fn walk(&mut self, distance: f64) -> bool {
        let (rightward, goal) = (distance > 0.0, self.at.x + distance);
        let (ahead, front) = if rightward {
            (1, self.size.x)
        } else {
            (-1, 0.0)
        };
        let (columns, area) = (self.columns(), self.map.area);
        let mut column = *if rightward {
            columns.end()
        } else {
            columns.start()
        };
        // A box whose front is already in a wall goes back, unless the rest is in one too.
        let behind = column - ahead;
        let mut entering = columns.contains(&behind) && !self.is_wall(behind, !rightward);
        loop {
            let near = self.edge(X, column + i32::from(!rightward)) - front;
            if entering && self.is_wall(column, rightward) {
                self.at.x = near;
                return false;
            }
            let mut next = self.edge(X, column + i32::from(rightward)) - front;
            let is_last = if rightward {
                column >= area.end.x
            } else {
                column < area.start.x
            };
            let arrives = is_last || (goal - next) * distance.signum() <= 0.0;
            if arrives {
                next = goal;
            }
            if !self.climb(column, next) {
                return false;
            }
            if arrives {
                return true;
            }
            (column, entering) = (column + ahead, true);
        }
    }

    /// Moves to `x`, up what is underfoot in the leading column. Returns false if a ceiling
    /// wedges the box on the way.
    fn climb(&mut self, column: i32, x: f64) -> bool {
        let mut ground = self.feet();
        for row in self.rows() {
            let shape = self.map.shape_at(ivec2(column, row));
            let Some(top) = self.top(shape, column, row, x, x + self.size.x) else {
                continue;
            };
            let lowest = match shape {
                Shape::Slope(_) => self.edge(Y, row + 1),
                _ => top,
            };
            if shape != Shape::OneWay && self.feet() <= lowest + self.slack() {
                ground = ground.min(top);
            }
        }
        let rise = self.feet() - ground;
        let (left, right) = (self.at.x.min(x), self.at.x.max(x) + self.size.x);
        let room = self.headroom(self.lines(X, left + self.skin, right - self.skin), rise);
        self.at.y -= room;
        let fits = rise - room <= self.skin;
        self.at.x = if fits {
            x
        } else {
            self.at.x + (x - self.at.x) * room / rise
        };
        fits
    }

    /// Lifts a box that was placed a little into the ground.
    fn climb_out(&mut self) -> bool {
        let rows = self.rows();
        let mut ground = self.feet() - self.slack();
        let mut buried = false;
        // A slope's foot may be in the row above the one that the box has sunk into.
        for row in rows.clone() {
            for column in self.columns() {
                let shape = self.map.shape_at(ivec2(column, row));
                let top = self.top(shape, column, row, self.at.x, self.at.x + self.size.x);
                let Some(top) = top.filter(|&top| shape != Shape::OneWay && top < ground) else {
                    continue;
                };
                let highest = rows.end() - i32::from(shape != Shape::Solid);
                if row < highest || (shape == Shape::Solid && top <= self.at.y) {
                    return false;
                }
                (ground, buried) = (top, true);
            }
        }
        if buried {
            self.at.y = ground - self.size.y;
        }
        buried
    }

    /// Whether a column blocks the box at its left side, or else at its right.
    fn is_wall(&self, column: i32, at_left: bool) -> bool {
        let side = self.edge(X, column + i32::from(!at_left));
        self.rows().any(|row| {
            let shape = self.map.shape_at(ivec2(column, row));
            let top = self.top(shape, column, row, side, side);
            shape != Shape::OneWay && top.is_some_and(|top| top < self.feet() - self.slack())
        })
    }

    /// The nearest ground within `depth` below the box.
    fn floor(&self, depth: f64) -> Option<Floor> {
        let (from, to) = (self.feet() - self.slack(), self.feet() + depth);
        // The foot of a slope is at the very bottom of its row.
        for row in self.lines(Y, from - self.skin, to + self.skin) {
            let mut best: Option<Floor> = None;
            for column in self.columns() {
                let shape = self.map.shape_at(ivec2(column, row));
                let top = self.top(shape, column, row, self.at.x, self.at.x + self.size.x);
                if let Some(y) = top.filter(|&y| from <= y && y < to)
                    && best.is_none_or(|best| y < best.y)
                {
                    let is_slope = matches!(shape, Shape::Slope(_));
                    best = Some(Floor { y, is_slope });
                }
            }
            if best.is_some() {
                return best;
            }
        }
        None
    }

    /// How much of `wanted` the box can rise in some columns.
    fn headroom(&self, columns: RangeInclusive<i32>, wanted: f64) -> f64 {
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
    fn top(&self, shape: Shape, column: i32, row: i32, from: f64, to: f64) -> Option<f64> {
        let [left, right] = match shape {
            Shape::Open => return None,
            Shape::Solid | Shape::OneWay => return Some(self.edge(Y, row)),
            Shape::Slope(heights) => heights.map(f64::from),
        };
        let uphill = if right > left { to } else { from };
        let along = ((uphill - self.edge(X, column)) / self.tile.x).clamp(0.0, 1.0);
        Some(self.edge(Y, row + 1) - (left + (right - left) * along) * self.tile.y)
    }

    /// How far from the ground the box may be and still be on it. A skin's width along the
    /// steepest slope is within this.
    fn slack(&self) -> f64 {
        self.skin * (2.0 + 2.0 * self.tile.y / self.tile.x)
    }

    fn feet(&self) -> f64 {
        self.at.y + self.size.y
    }

    fn columns(&self) -> RangeInclusive<i32> {
        self.lines(
            X,
            self.at.x + self.skin,
            self.at.x + self.size.x - self.skin,
        )
    }

    fn rows(&self) -> RangeInclusive<i32> {
        self.lines(Y, self.at.y + self.skin, self.feet())
    }

    /// Where a column or row starts.
    fn edge(&self, axis: usize, line: i32) -> f64 {
        f64::from(line) * self.tile[axis] + f64::from(self.map.lattice.origin[axis])
    }

    /// The columns or rows between two places. All that is off the map counts as one on each side.
    fn lines(&self, axis: usize, from: f64, to: f64) -> RangeInclusive<i32> {
        let line = |place: f64| {
            let line = ((place - self.edge(axis, 0)) / self.tile[axis]).floor() as i32;
            line.clamp(self.map.area.start[axis] - 1, self.map.area.end[axis])
        };
        line(from)..=line(to)
    }
}
