//! What an LDtk level has beyond any other map.

use macroquad::prelude::Vec2;

use crate::layer::Layer;

/// A level that touches another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its index in [`Levels`](crate::Levels).
    pub level: usize,
    /// Where it lies, as LDtk says it: `n`, `e`, `s` or `w`, a corner such as `ne`, `o` if it
    /// overlaps, or `<` or `>` if it is at a lesser or a greater depth.
    pub side: String,
}

/// What only a map from LDtk has.
pub struct Level {
    pub world: String,
    pub position: Vec2,
    pub neighbours: Vec<Neighbour>,
    /// Whether LDtk's export has the background, and the bottom layer as it is drawn there.
    pub exports_background: bool,
    pub exported_image: Option<Layer>,
}
