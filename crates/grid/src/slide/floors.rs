//! Moves a box through a map that has slopes or one-way platforms.
//!
//! The move is cut into short steps, each made along one axis and then the other. Every step looks
//! at all the cells on its way, so their number decides only how closely the box keeps to its path.
//! On a slope the box rests on its uphill corner, and so is level with the ground at the top.

use macroquad::math::{DVec2, Rect, Vec2, dvec2, ivec2};

use super::body::{Body, Floor, X, Y};
use super::{Slide, skin};
use crate::shape::Shape;
use crate::terrain::Terrain;

const STEPS_PER_CELL: f64 = 4.0;
const MOST_STEPS: f64 = 256.0;
/// How far a game pushes a box down to drop it through a one-way floor.
const DROP: f64 = 1.0;

impl Terrain {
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
            let stood_on = (step.y > 0.0).then(|| self.floor(self.slack())).flatten();
            let walks = step.x != 0.0 && stopped[X] == 0;
            let mut drop = if stopped[Y] == 1 { 0.0 } else { step.y };
            if walks
                && drop > 0.0
                && stood_on.is_none()
                && let Some(first) = self.drop_under_slope(step)
            {
                stopped[Y] = i32::from(self.fall(first, None));
                drop = 0.0;
            }
            if walks && !self.walk(step.x) {
                stopped[X] = step.x.signum() as i32;
            }
            if step.y > 0.0 && self.fall(drop, self.downhill(step, stood_on)) {
                stopped[Y] = 1;
            }
            if step.x == 0.0 && stopped[Y] != 0 {
                break;
            }
        }
        stopped
    }

    /// Moves down by `drop`, or on to `floor`. Returns whether the box ends on the ground.
    fn fall(&mut self, drop: f64, floor: Option<Floor>) -> bool {
        let floor = floor.or_else(|| self.floor(drop));
        self.at.y = floor.map_or(self.at.y + drop, |floor| floor.y - self.size.y);
        floor.is_some()
    }

    /// The ground that keeps hold of a box which has taken a step on to a slope, or off one.
    fn downhill(&self, step: DVec2, stood_on: Option<Floor>) -> Option<Floor> {
        let before = stood_on?;
        let below = self.floor(self.steepest(step))?;
        (before.is_slope || below.is_slope).then_some(below)
    }

    /// How far a box just under a one-way slope falls before its step sideways, which could
    /// otherwise bring it out on top. One that is dropping through keeps up with the slope.
    fn drop_under_slope(&self, step: DVec2) -> Option<f64> {
        let reach = self.steepest(step) + DROP;
        let above = self.moved(dvec2(0.0, -reach)).floor(reach);
        let above = above.filter(|floor| floor.is_slope)?;
        let is_dropping = (self.feet() - above.y - DROP).abs() <= self.slack();
        let ahead = self.moved(dvec2(step.x, -DROP)).floor(self.steepest(step));
        Some(match ahead {
            Some(ahead) if is_dropping && ahead.is_slope => {
                step.y.max(ahead.y + DROP - self.feet())
            }
            _ => step.y,
        })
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
            // The lowest that the feet may be now, for the cell to lift them.
            let lowest = match shape {
                Shape::Open | Shape::OneWay => None,
                Shape::Solid => Some(top),
                Shape::Slope(_) => Some(self.edge(Y, row + 1)),
                Shape::OneWaySlope(_) => {
                    self.top(shape, column, row, self.at.x, self.at.x + self.size.x)
                }
            };
            if lowest.is_some_and(|lowest| self.feet() <= lowest + self.slack()) {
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
        let (rows, columns) = (self.rows(), self.columns());
        let mut ground = self.feet() - self.slack();
        let mut buried = false;
        // A slope's foot may be in the row above the one that the box has sunk into.
        for row in rows.clone() {
            for column in columns.clone() {
                let shape = self.map.shape_at(ivec2(column, row));
                let top = self.top(shape, column, row, self.at.x, self.at.x + self.size.x);
                let Some(top) = top.filter(|&top| !shape.is_one_way() && top < ground) else {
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
}
