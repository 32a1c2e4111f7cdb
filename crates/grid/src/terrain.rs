//! A map as moving things see it.

use std::rc::Rc;

use macroquad::prelude::IVec2;

use crate::grid::{Area, Grid};
use crate::lattice::Lattice;
use crate::shape::Shape;

/// It shares the map's cells, so making one costs the same for a map of any size.
pub struct Terrain {
    pub lattice: Lattice,
    pub area: Area,
    /// From the top down.
    pub planes: Vec<Plane>,
    /// Whether it has slopes or one-way platforms.
    pub has_floors: bool,
}

/// One grid of a tile layer.
pub struct Plane {
    /// A cell that is not empty holds 1 + an index into `shapes`.
    pub grid: Grid,
    pub shapes: Rc<Vec<Option<Shape>>>,
    /// What the layer makes of all its tiles.
    pub layer: Option<Shape>,
    /// The layer's grid, if it is not the map's.
    pub own_lattice: Option<Lattice>,
}

impl Terrain {
    pub fn is_solid(&self, cell: IVec2) -> bool {
        matches!(self.shape_at(cell), Shape::Solid)
    }

    pub(crate) fn shape_at(&self, cell: IVec2) -> Shape {
        if !self.area.contains(cell) {
            return Shape::Open;
        }
        for plane in &self.planes {
            let number = plane.grid.get(match &plane.own_lattice {
                Some(own) => own.cell_at(self.lattice.center(cell)),
                None => cell,
            });
            let shape = match plane.shapes.get((number as usize).wrapping_sub(1)) {
                None => None,
                Some(&Some(floor)) if floor.is_floor() => Shape::both(Some(floor), plane.layer),
                Some(&tile) => plane.layer.or(tile),
            };
            if let Some(shape) = shape {
                return shape;
            }
        }
        Shape::Open
    }
}
