//! The contents of a tile layer.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::prelude::{IVec2, Rect};

use crate::geometry::around;
use crate::grid::Grid;
use crate::lattice::Lattice;
use crate::shape::Shape;
use crate::tile::{Stamp, TileId};

/// In each grid, a cell that is not empty holds 1 + an index into `stamps`.
#[derive(Clone, Default)]
pub struct Tiles {
    /// From the bottom up. There are several where tiles are stacked.
    pub planes: Vec<Grid>,
    /// The values of an IntGrid layer, and whether their colours stand in for missing art.
    pub values: Grid,
    pub draws_values: bool,
    /// Placed from the top left of the cell.
    pub stamps: Vec<Stamp>,
    /// The shape of each stamp.
    pub shapes: Rc<Vec<Option<Shape>>>,
    /// The box around all the stamps, which may reach outside their cells.
    pub reach: Rect,
    /// Whether any stamp has a shape, and any is a slope or a one-way platform.
    pub has_shapes: bool,
    pub has_floors: bool,
    /// The layer's grid, if it is not the map's.
    pub own_lattice: Option<Lattice>,
    /// What code has put in each cell of the map, and the number of each tile that it has used.
    pub changed: Grid,
    pub placed: BTreeMap<TileId, u32>,
}

impl Tiles {
    /// Returns the number that stands for the stamp in a grid.
    pub fn add(&mut self, stamp: Stamp) -> u32 {
        let reach = around(&stamp.corners);
        self.reach = match self.stamps[..] {
            [] => reach,
            _ => self.reach.combine_with(reach),
        };
        self.has_shapes |= stamp.shape.is_some();
        self.has_floors |= stamp.shape.is_some_and(Shape::is_floor);
        Rc::make_mut(&mut self.shapes).push(stamp.shape);
        self.stamps.push(stamp);
        self.stamps.len() as u32
    }

    pub fn stamp(&self, number: u32) -> Option<&Stamp> {
        self.stamps.get(number.checked_sub(1)? as usize)
    }

    /// The layer's cell in the middle of one of the map's.
    pub fn own_cell(&self, cell: IVec2, map: &Lattice) -> IVec2 {
        match &self.own_lattice {
            Some(own) => own.cell_at(map.center(cell)),
            None => cell,
        }
    }

    /// A cell's IntGrid value, then its tiles from the top down.
    pub fn stamps_at(&self, cell: IVec2) -> impl Iterator<Item = &Stamp> {
        (self.top_down()).filter_map(move |grid| self.stamp(grid.get(cell)))
    }

    pub fn top_down(&self) -> impl Iterator<Item = &Grid> {
        std::iter::once(&self.values).chain(self.planes.iter().rev())
    }

    /// The grids to draw, in order.
    pub fn drawn(&self) -> impl Iterator<Item = &Grid> {
        let values = self.draws_values.then_some(&self.values);
        values.into_iter().chain(&self.planes)
    }
}
