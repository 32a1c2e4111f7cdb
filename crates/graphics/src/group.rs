//! Drawing several things under one pose.

use crate::shader::brush;
use crate::sprite::Pose;
use crate::target::Group;
use macroquad::math::Vec2;

impl Pose {
    /// Places, turns, scales and tints all that `draw` draws, as if it were one sprite of `size`.
    /// In there, (0, 0) is the group's top left corner. Groups can hold groups.
    ///
    /// ```no_run
    /// # use {macroquad::prelude::*, tickquad::{Font, Pose}};
    /// # fn draw(font: &Font) {
    /// let pose = Pose::at(vec2(160.0, 90.0)).rotation(0.2);
    /// pose.draw_group(vec2(60.0, 80.0), || {
    ///     draw_rectangle(0.0, 0.0, 60.0, 80.0, BEIGE);
    ///     font.draw("Strike", vec2(6.0, 6.0), BLACK);
    /// });
    /// # }
    /// ```
    pub fn draw_group(&self, size: Vec2, draw: impl FnOnce()) {
        let transform = self.transform(size);
        // A group with no area shows nothing, and a layer inside it could not undo its transform.
        if transform.matrix2.determinant().is_normal() {
            let _group = Group::enter(transform);
            brush::tinted(self.tint, draw);
        }
    }
}
