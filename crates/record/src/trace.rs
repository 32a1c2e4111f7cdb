//! What a tick marks for the tools to show.

use macroquad::math::Vec2;

/// A point of a trail or, in its `y`, a number of a graph.
#[derive(Clone, Debug)]
pub struct Traced {
    pub name: String,
    pub is_graph: bool,
    pub value: Vec2,
}
