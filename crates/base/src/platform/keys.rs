//! Where the systems' keyboards and wheels differ.

pub use super::target::keys::{Keyboard, WHEEL, is_touch_screen};

/// The sizes of a wheel's movements.
#[derive(Clone, Copy)]
pub struct WheelUnits {
    /// How much makes a step.
    pub step: f32,
    /// How little does by itself: macOS shrinks a notch that is turned slowly.
    pub lone: f32,
}
