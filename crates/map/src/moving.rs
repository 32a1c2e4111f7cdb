//! What moving things ask of a map. `tickquad-grid` works out the answers.

use std::rc::Rc;

use macroquad::prelude::{IVec2, Rect, Vec2};
use tickquad_grid::terrain::{Plane, Terrain};
use tickquad_grid::{CircleSlide, Flow, Hit, Routes, Slide};

use crate::layer::Layer;
use crate::map::Map;

impl Map {
    /// Whether a cell blocks movement. Outside the map nothing does.
    ///
    /// The topmost tile with a `solid` property decides, so a bridge's `false` beats the water
    /// below it. On a layer with `solid` set, even a hidden one, every tile is solid.
    /// Slopes and one-way platforms are not solid.
    pub fn is_solid(&self, cell: IVec2) -> bool {
        self.terrain().is_solid(cell)
    }

    /// Moves `rect` by `motion`, stopping at [solid](Self::is_solid) cells and sliding along them.
    ///
    /// No speed takes it through a wall. Infinite motion goes as far as an `f32` can, and NaN
    /// counts as 0. A box that starts partly in a wall, and moves further in, is put back against
    /// it; otherwise it is free to leave.
    ///
    /// A one-way platform stops only a box that comes down on it. A slope lifts a box that walks
    /// into it, and keeps hold of one that walks down it while `motion.y` is above 0. A
    /// one-way slope does so only for a box whose feet are above it.
    #[must_use = "this returns the moved box"]
    pub fn slide(&self, rect: Rect, motion: Vec2) -> Slide {
        self.terrain().slide(rect, motion)
    }

    /// Moves a circle by `motion`, along walls and slopes and round their corners. It passes
    /// through one-way platforms.
    ///
    /// No speed takes it through a wall, and it moves at most 8,192 times its radius. A circle that
    /// starts partly in a wall is pushed out, and one whose centre is in a wall is free to leave.
    #[must_use = "this returns the moved circle"]
    pub fn slide_circle(&self, center: Vec2, radius: f32, motion: Vec2) -> CircleSlide {
        self.terrain().slide_circle(center, radius, motion)
    }

    /// The first wall or slope within `reach` of `from`, in a direction of any length.
    ///
    /// A ray passes one-way platforms, and the very corner of a wall, but not between two walls
    /// that touch at their corners. One that starts inside a wall hits it at once.
    pub fn ray(&self, from: Vec2, direction: Vec2, reach: f32) -> Option<Hit> {
        self.terrain().ray(from, direction, reach)
    }

    /// Whether a [ray](Self::ray) gets from one point to the other. It is the same both ways.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.terrain().sees(from, to)
    }

    /// Puts the shortest way round the walls in `path`, without `from` and with `to`, and returns
    /// true. If there is none it returns false, and `path` leads as near as one can get.
    pub fn path(&self, from: IVec2, to: IVec2, path: &mut Vec<IVec2>) -> bool {
        self.routes().path(from, to, path)
    }

    /// Fills `flow` with the way from every cell to the nearest goal. It returns at once if the
    /// map and the goals are as they were, so call it in every tick.
    pub fn flow(&self, goals: &[IVec2], flow: &mut Flow) {
        self.routes().flow(goals, flow);
    }

    /// Paths and flows with costs, or other rules. By default they stay on the map, keep out of
    /// walls, and step diagonally where that cuts no corner.
    pub fn routes(&self) -> Routes<'_> {
        Routes::new(self.terrain(), &self.search)
    }

    fn terrain(&self) -> &Rc<Terrain> {
        self.terrain.get_or_init(|| {
            Rc::new(Terrain {
                lattice: self.lattice,
                area: self.area,
                planes: self.layers.iter().rev().flat_map(planes).collect(),
                has_floors: self.layers.iter().any(Layer::has_floors),
            })
        })
    }
}

/// The grids of a layer that have a say in moving, from the top down.
fn planes(layer: &Layer) -> impl Iterator<Item = Plane> {
    let tiles = (layer.tiles()).filter(|tiles| tiles.has_shapes || layer.shape.is_some());
    tiles.into_iter().flat_map(|tiles| {
        let grids = tiles.top_down().filter(|grid| !grid.is_blank());
        grids.map(|grid| Plane {
            grid: grid.clone(),
            shapes: tiles.shapes.clone(),
            layer: layer.shape,
            own_lattice: tiles.own_lattice,
        })
    })
}
