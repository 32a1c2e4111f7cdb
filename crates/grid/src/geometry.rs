//! Corners, boxes and flips.

use macroquad::prelude::{Rect, Vec2, vec2};

/// How a tile is turned. It is transposed first, then mirrored, then rotated.
#[derive(Clone, Copy, Default)]
pub struct Flips {
    pub transpose: bool,
    pub x: bool,
    pub y: bool,
    /// Clockwise, on hexagonal maps.
    pub degrees: f32,
}

/// A rectangle's corners, clockwise from the top left.
pub fn corners(start: Vec2, size: Vec2) -> [Vec2; 4] {
    let end = start + size;
    [start, vec2(end.x, start.y), end, vec2(start.x, end.y)]
}

/// The box around some points.
pub fn around(points: &[Vec2]) -> Rect {
    let start = points.iter().copied().fold(Vec2::MAX, Vec2::min);
    let size = points.iter().copied().fold(Vec2::MIN, Vec2::max) - start;
    Rect::new(start.x, start.y, size.x, size.y)
}
