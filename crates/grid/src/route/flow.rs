//! The way to the nearest goal, from everywhere at once.

use std::rc::Weak;

use macroquad::prelude::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::search::{Search, UNREACHED};
use super::steps::{STRAIGHT, Steps};
use crate::grid::Area;
use crate::lattice::Lattice;
use crate::terrain::Terrain;

/// A flow field: the way from every cell to the nearest of some goals. `Map::flow` fills it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Flow {
    lattice: Option<Lattice>,
    window: Area,
    /// For each cell, the cost of its way and the next cell on that.
    cells: Vec<(u32, IVec2)>,
    /// What it was filled from, so that the same is not worked out twice.
    #[serde(skip)]
    pub(super) terrain: Weak<Terrain>,
    #[serde(skip)]
    pub(super) rules: Option<(Steps, i32, bool)>,
    #[serde(skip)]
    pub(super) goals: Vec<IVec2>,
}

impl Flow {
    /// The direction in which to go from a point, with a length of 1: towards the middle of the
    /// next cell. It is `None` in a goal's own cell, and where no goal can be reached.
    pub fn direction(&self, point: Vec2) -> Option<Vec2> {
        let lattice = self.lattice.as_ref()?;
        let next = self.next(lattice.cell_at(point))?;
        (lattice.center(next) - point).try_normalize()
    }

    /// The cell to step to from `cell`, unless that is a goal or no goal can be reached.
    pub fn next(&self, cell: IVec2) -> Option<IVec2> {
        Some(self.get(cell)?.1).filter(|&next| next != cell)
    }

    /// What the way from `cell` costs, if there is one. A straight step on plain ground costs 1.
    pub fn distance(&self, cell: IVec2) -> Option<f32> {
        Some(self.get(cell)?.0 as f32 / STRAIGHT as f32)
    }

    fn get(&self, cell: IVec2) -> Option<(u32, IVec2)> {
        let found = *self.cells.get(self.window.index(cell)?)?;
        (found.0 != UNREACHED).then_some(found)
    }

    pub(super) fn take(&mut self, search: &Search, window: Area, lattice: Lattice) {
        (self.lattice, self.window) = (Some(lattice), window);
        let way = |index| match search.reached(index) {
            Some(node) => (node.total, search.cell(node.parent as usize)),
            None => (UNREACHED, IVec2::ZERO),
        };
        self.cells.clear();
        self.cells.extend((0..window.count() as usize).map(way));
    }
}
