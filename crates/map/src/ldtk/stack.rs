//! Sorts a list of tiles, which may be stacked and may overlap their neighbours, into grids.
//!
//! Grids are drawn one after another, each row by row. A tile goes into the first in which that
//! draws it after all the earlier tiles that it touches.

use macroquad::prelude::{IVec2, Vec2, ivec2};

use crate::geometry::around;
use crate::grid::{Area, Grid};
use crate::order::sorted;
use crate::read::limits::Budget;
use crate::read::source::Place;
use crate::tile::Stamp;
use tickquad_base::error::Result;

/// A *turn* counts the cells of all the grids, in the order of drawing.
pub struct Stack {
    area: Area,
    cell_size: Vec2,
    /// For each cell, the first turn after those of the tiles that touch it.
    free: Vec<i64>,
    /// Each tile's turn and number.
    tiles: Vec<(i64, u32)>,
}

impl Stack {
    /// `area` starts at 0,0 and is not empty.
    pub fn new(area: Area, cell_size: Vec2) -> Self {
        Self {
            area,
            cell_size,
            free: vec![0; area.count() as usize],
            tiles: Vec::new(),
        }
    }

    /// The cell that a tile with its top left at `place` belongs to.
    pub fn cell_of(&self, place: Vec2) -> IVec2 {
        self.nearest((place / self.cell_size + 0.5).floor())
    }

    fn nearest(&self, cell: Vec2) -> IVec2 {
        cell.as_ivec2().clamp(IVec2::ZERO, self.area.end - 1)
    }

    /// Puts a tile on top. Returns how many cells it touches.
    pub fn add(&mut self, cell: IVec2, number: u32, stamp: &Stamp) -> u64 {
        let reach = around(&stamp.corners).offset(cell.as_vec2() * self.cell_size);
        let (from, to) = (reach.point(), reach.point() + reach.size());
        let touched = Area {
            start: self.nearest((from / self.cell_size).floor()).min(cell),
            end: self.nearest((to / self.cell_size).ceil() - 1.0).max(cell) + 1,
        };
        let index = |cell: IVec2| (cell.y * self.area.end.x + cell.x) as usize;
        let earliest = touched
            .cells()
            .map(|cell| self.free[index(cell)])
            .max()
            .unwrap_or(0);
        let turn = earliest + (index(cell) as i64 - earliest).rem_euclid(self.free.len() as i64);
        for cell in touched.cells() {
            self.free[index(cell)] = turn + 1;
        }
        self.tiles.push((turn, number));
        touched.count()
    }

    pub fn into_planes(self, budget: &mut Budget, at: Place) -> Result<Vec<Grid>> {
        let (count, width) = (self.free.len() as i64, self.area.end.x);
        let mut planes = Vec::new();
        for (turn, number) in sorted(&self.tiles, |(turn, _)| turn) {
            let (plane, index) = ((turn / count) as usize, (turn % count) as i32);
            planes.resize_with(plane + 1, Grid::default);
            let gaps = planes[plane].set(ivec2(index % width, index / width), number);
            budget.spend(gaps, at)?;
        }
        Ok(planes)
    }
}
