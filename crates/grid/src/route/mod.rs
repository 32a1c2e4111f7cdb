//! Paths and flow fields.

mod flow;
mod search;
mod steps;

use std::cell::Cell;
use std::rc::Rc;

use macroquad::prelude::IVec2;

use crate::grid::Area;
use crate::terrain::Terrain;
pub use flow::Flow;
pub use search::Search;
use steps::Steps;

/// A search covers at most the square of this, which bounds its memory.
const MOST_SIDE: i32 = 4096;
/// Far past any map, and near enough that no distance overflows.
const FAR: IVec2 = IVec2::splat(1 << 24);

/// The rules for finding ways on a map, from `Map::routes`.
#[derive(Clone, Copy)]
#[must_use]
pub struct Routes<'a> {
    terrain: &'a Rc<Terrain>,
    memory: &'a Cell<Search>,
    cost: Option<&'a dyn Fn(IVec2) -> Option<u8>>,
    diagonals: bool,
    walls: bool,
    detour: i32,
}

impl<'a> Routes<'a> {
    #[doc(hidden)]
    pub fn new(terrain: &'a Rc<Terrain>, memory: &'a Cell<Search>) -> Self {
        Self {
            terrain,
            memory,
            cost: None,
            diagonals: true,
            walls: true,
            detour: FAR.x,
        }
    }

    /// Says what entering a cell costs, from 1 for the easiest ground, or `None` if it is blocked.
    pub fn costs(mut self, cost: &'a dyn Fn(IVec2) -> Option<u8>) -> Self {
        self.cost = Some(cost);
        self
    }

    /// Steps only across the sides of cells. Hexagons have no other steps anyway.
    pub fn without_diagonals(mut self) -> Self {
        self.diagonals = false;
        self
    }

    /// Leaves walls to [`costs`](Self::costs), for doors and for things that dig.
    pub fn through_walls(mut self) -> Self {
        self.walls = false;
        self
    }

    /// Looks at most this many cells outside the box around a path's ends, or a flow's goals.
    pub fn within(mut self, cells: u32) -> Self {
        self.detour = cells.min(FAR.x as u32) as i32;
        self
    }

    /// Puts the cheapest way in `path`, without `from` and with `to`, and returns true. If there
    /// is none it returns false, and `path` leads as near as one can get.
    pub fn path(self, from: IVec2, to: IVec2, path: &mut Vec<IVec2>) -> bool {
        path.clear();
        let to = to.clamp(-FAR, FAR);
        // It is taken out, so that `cost` may search too.
        let mut search = self.memory.take();
        let (window, toll) = (self.window(&[from, to]), |cell| self.toll(cell));
        let mut end = search.run(window, self.steps(), &toll, &[from], Some(to));
        let arrives = end.is_some_and(|end| search.cell(end) == to);
        while let Some(index) = end.filter(|&index| search.cell(index) != from) {
            path.push(search.cell(index));
            end = search.reached(index).map(|node| node.parent as usize);
        }
        path.reverse();
        self.memory.set(search);
        arrives
    }

    /// Fills `flow` with the way from every cell to the goal that is cheapest to reach.
    ///
    /// Without [`costs`](Self::costs), it returns at once if nothing has changed since last time.
    pub fn flow(self, goals: &[IVec2], flow: &mut Flow) {
        let rules = (self.cost.is_none()).then_some((self.steps(), self.detour, self.walls));
        let is_same_map = flow.terrain.as_ptr() == Rc::as_ptr(self.terrain);
        if is_same_map && rules.is_some() && flow.rules == rules && flow.goals == goals {
            return;
        }
        (flow.terrain, flow.rules) = (Rc::downgrade(self.terrain), rules);
        goals.clone_into(&mut flow.goals);

        let (mut search, window) = (self.memory.take(), self.window(goals));
        search.run(window, self.steps(), &|cell| self.toll(cell), goals, None);
        flow.take(&search, window, self.terrain.lattice);
        self.memory.set(search);
    }

    fn steps(&self) -> Steps {
        Steps::new(&self.terrain.lattice, self.diagonals)
    }

    fn toll(&self, cell: IVec2) -> u8 {
        match self.cost {
            _ if self.walls && self.terrain.is_solid(cell) => 0,
            Some(cost) => cost(cell).map_or(0, |cost| cost.max(1)),
            None => 1,
        }
    }

    /// The part of the map to search.
    fn window(&self, ends: &[IVec2]) -> Area {
        let around = |&cell: &IVec2, reach: i32| Area {
            start: cell.clamp(-FAR, FAR) - reach,
            end: cell.clamp(-FAR, FAR) + reach + 1,
        };
        let boxes = ends.iter().map(|cell| around(cell, self.detour));
        let window = boxes.reduce(Area::union).unwrap_or_default();
        let window = window.within(self.terrain.area);
        if window.count() <= (MOST_SIDE * MOST_SIDE) as u64 {
            return window;
        }
        window.within(around(&ends[0], MOST_SIDE / 2 - 1))
    }
}
