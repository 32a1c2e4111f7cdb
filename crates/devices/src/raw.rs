use macroquad::math::Vec2;
use macroquad::miniquad::{KeyCode, MouseButton, TouchPhase};

/// An event of the window.
///
/// Points are in the window's physical pixels. A `bool` says down, or focused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Raw {
    Key(KeyCode, bool),
    Char(char),
    Motion(Vec2),
    Button(MouseButton, bool),
    Wheel(f32),
    Touch(TouchPhase, u64, Vec2),
    Focus(bool),
}
