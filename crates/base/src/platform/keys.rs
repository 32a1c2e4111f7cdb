//! What the systems say of their mice.

use macroquad::input::MouseButton;
use macroquad::math::Vec2;

/// The sizes of a wheel's movements.
#[derive(Clone, Copy)]
pub struct WheelUnits {
    /// How much makes a step.
    pub step: f32,
    /// How little does by itself: macOS shrinks a notch that is turned slowly.
    pub lone: f32,
}

/// The mouse at one moment.
pub struct Mouse {
    /// In the window's physical pixels.
    pub point: Vec2,
    pub down: Vec<MouseButton>,
}
