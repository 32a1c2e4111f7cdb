//! Where the cells of a grid lie, for each of Tiled's orientations.

use macroquad::prelude::{BVec2, IVec2, Mat2, Rect, Vec2, Vec2Swizzles, ivec2, vec2};
use serde::{Deserialize, Serialize};

use crate::geometry::{around, corners};
use crate::grid::Area;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    pub kind: Kind,
    /// Of the box around a cell.
    pub size: Vec2,
    /// Where the grid's lines start: on an isometric map, at the top of cell 0,0.
    pub origin: Vec2,
    /// Tiled's render order: whether rows are drawn right to left, and bottom to top.
    pub leftward: bool,
    pub upward: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Orthogonal,
    Isometric,
    /// Each row is moved right by `x`, and each column down by `y`.
    Oblique(Vec2),
    /// Hexagons, or diamonds if their flat sides have no length.
    Staggered(Stagger),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stagger {
    /// Whether every other column is shifted, rather than every other row.
    pub columns: bool,
    /// Whether the even ones are shifted, rather than the odd ones.
    pub even: bool,
    /// The length of a hexagon's flat sides.
    pub side: f32,
}

impl Stagger {
    /// Swaps the axes if columns are shifted, so that the rest need only think of rows.
    pub(crate) fn turn<T: Vec2Swizzles>(self, pair: T) -> T {
        if self.columns { pair.yx() } else { pair }
    }

    fn is_shifted(self, row: i32) -> bool {
        (row & 1 == 1) != self.even
    }

    /// How far a cell's tip sticks out, and the distance from one row to the next.
    fn tip_and_step(self, size: Vec2) -> (f32, f32) {
        let tip = ((self.turn(size).y - self.side) / 2.0).trunc();
        (tip, (tip + self.side).max(1.0))
    }

    /// Half of a cell's size, turned. With a side of odd length, it is a pixel shorter than its tile.
    fn half(self, size: Vec2) -> Vec2 {
        let (tip, step) = self.tip_and_step(size);
        vec2(self.turn(size).x, tip + step) / 2.0
    }
}

impl Lattice {
    pub fn orthogonal(size: Vec2) -> Self {
        Self {
            kind: Kind::Orthogonal,
            size,
            origin: Vec2::ZERO,
            leftward: false,
            upward: false,
        }
    }

    /// The steps to the next column and to the next row, unless the grid is staggered.
    pub fn axes(&self) -> Mat2 {
        let Vec2 { x, y } = self.size;
        match self.kind {
            Kind::Isometric => Mat2::from_cols(vec2(x, y), vec2(-x, y)) * 0.5,
            Kind::Oblique(skew) => Mat2::from_cols(vec2(x, skew.y), vec2(skew.x, y)),
            _ => Mat2::from_diagonal(self.size),
        }
    }

    /// The point at a column and row, which need not be whole.
    pub fn project(&self, place: Vec2) -> Vec2 {
        self.origin + self.axes() * place
    }

    /// The opposite of `project`. It divides last, so that a point on a line is exactly on it.
    fn unproject(&self, point: Vec2) -> Vec2 {
        let (axes, point) = (self.axes(), point - self.origin);
        let (x, y) = (axes.x_axis, axes.y_axis);
        vec2(point.perp_dot(y), x.perp_dot(point)) / x.perp_dot(y)
    }

    /// The top left of the box that a cell's tile fills.
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        match self.kind {
            Kind::Orthogonal => self.project(cell.as_vec2()),
            Kind::Isometric => self.project(cell.as_vec2()) - vec2(self.size.x / 2.0, 0.0).trunc(),
            Kind::Oblique(skew) => self.project(cell.as_vec2()) + vec2(skew.x, 0.0),
            Kind::Staggered(stagger) => {
                let (cell, width) = (stagger.turn(cell), stagger.turn(self.size).x);
                let shift = f32::from(stagger.is_shifted(cell.y)) / 2.0;
                let (_, step) = stagger.tip_and_step(self.size);
                stagger.turn(vec2((cell.x as f32 + shift) * width, cell.y as f32 * step))
            }
        }
    }

    pub fn center(&self, cell: IVec2) -> Vec2 {
        match self.kind {
            Kind::Staggered(stagger) => self.corner(cell) + stagger.turn(stagger.half(self.size)),
            _ => self.project(cell.as_vec2() + 0.5),
        }
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let stagger = match self.kind {
            Kind::Orthogonal => return ((point - self.origin) / self.size).floor().as_ivec2(),
            Kind::Staggered(stagger) => stagger,
            _ => return self.unproject(point).floor().as_ivec2(),
        };
        let (point, width) = (stagger.turn(point), stagger.turn(self.size).x);
        let (tip, step) = stagger.tip_and_step(self.size);
        let column = |row| point.x / width - f32::from(stagger.is_shifted(row)) / 2.0;
        let mut row = (point.y / step).floor() as i32;
        // Beside a cell's tip lie the cells of the row before.
        let from_middle = (column(row).rem_euclid(1.0) - 0.5).abs();
        if point.y - row as f32 * step < 2.0 * from_middle * tip {
            row = row.saturating_sub(1);
        }
        stagger.turn(ivec2(column(row).floor() as i32, row))
    }

    /// The corners of a cell from its centre, in order round it. Some may be the same.
    pub fn outline(&self) -> [Vec2; 6] {
        let [a, b, c] = match self.kind {
            Kind::Staggered(stagger) => {
                let (half, side) = (stagger.half(self.size), stagger.side / 2.0);
                let points = [vec2(0.0, -half.y), vec2(half.x, -side), vec2(half.x, side)];
                points.map(|point| stagger.turn(point))
            }
            _ => [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, -0.5)].map(|at| self.axes() * at),
        };
        [a, b, c, -a, -b, -c]
    }

    /// The box around some cells.
    pub fn bounds(&self, area: Area) -> Rect {
        let Kind::Staggered(stagger) = self.kind else {
            let places = corners(area.start.as_vec2(), area.size().as_vec2());
            let Rect { x, y, w, h } = around(&places.map(|place| self.project(place)));
            return Rect::new(x.trunc(), y.trunc(), w.trunc(), h.trunc());
        };
        let (tip, step) = stagger.tip_and_step(self.size);
        let cell = vec2(stagger.turn(self.size).x, step);
        let count = stagger.turn(area.size());
        let shift = if count.y > 1 { cell.x / 2.0 } else { 0.0 };
        let mut start = stagger.turn(self.corner(area.start));
        if stagger.is_shifted(stagger.turn(area.start).y) {
            start.x -= shift;
        }
        let end = start + count.as_vec2() * cell + vec2(shift, tip);
        around(&[stagger.turn(start), stagger.turn(end)])
    }

    /// Visits the cells of `area` in Tiled's order of drawing: all whose corners lie between two
    /// points, and some around them.
    pub fn visit(&self, area: Area, from: Vec2, to: Vec2, each: &mut dyn FnMut(IVec2)) {
        let reach = corners(from - self.size, to - from + 2.0 * self.size);
        let mut cells = reach.map(|point| self.cell_at(point));
        if let Kind::Oblique(skew) = self.kind {
            cells = reach.map(|point| self.cell_at(point - vec2(skew.x, 0.0)));
        }
        let least = cells.into_iter().fold(IVec2::MAX, IVec2::min);
        let most = cells.into_iter().fold(IVec2::MIN, IVec2::max);
        let first = least.saturating_sub(IVec2::ONE).clamp(area.start, area.end);
        let last = most
            .saturating_add(IVec2::ONE)
            .clamp(area.start - 1, area.end - 1);
        match self.kind {
            Kind::Isometric => {
                for sum in first.element_sum()..=last.element_sum() {
                    for x in first.x.max(sum - last.y)..=last.x.min(sum - first.y) {
                        let corner = self.corner(ivec2(x, sum - x));
                        if corner.cmpge(from).all() && corner.cmple(to).all() {
                            each(ivec2(x, sum - x));
                        }
                    }
                }
            }
            Kind::Staggered(stagger) => {
                for y in first.y..=last.y {
                    // The shifted columns are lower on the screen, so they come second.
                    for lower in [false, true] {
                        let is_lower = |x| stagger.columns && stagger.is_shifted(x);
                        let columns = (first.x..=last.x).filter(|&x| is_lower(x) == lower);
                        columns.for_each(|x| each(ivec2(x, y)));
                    }
                }
            }
            _ => {
                let reversed = BVec2::new(self.leftward, self.upward);
                let (start, end) = (first, last + 1);
                for cell in (Area { start, end }).cells() {
                    each(IVec2::select(reversed, first + last - cell, cell));
                }
            }
        }
    }
}
