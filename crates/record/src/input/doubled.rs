//! Telling the second half of a double press or click.

use macroquad::math::Vec2;

const KEY_SECONDS: f32 = 0.3;
const CLICK_SECONDS: f32 = 0.5;
/// How far a mouse and a finger may drift within a double click, in canvas pixels.
const MOUSE_DRIFT: f32 = 4.0;
const FINGER_DRIFT: f32 = 12.0;

/// The last tick before this one in which anything was pressed. Actions have a bit each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LastPress {
    pub tick: u64,
    pub pressed: u64,
    /// What was still down at the end of that tick.
    pub down: u64,
    pub pointer: Vec2,
}

impl LastPress {
    /// The actions that a key or button would double in the tick `now`.
    pub fn by_key(&self, now: u64, rate: u32) -> u64 {
        match now - self.tick {
            // Only a test lets go and presses again in the very next tick, and it means both.
            1 => self.pressed & !self.down,
            ticks if ticks as f32 / rate as f32 <= KEY_SECONDS => self.pressed,
            _ => 0,
        }
    }

    /// The actions that a click at `pointer` would double in the tick `now`.
    pub fn by_click(&self, now: u64, rate: u32, pointer: Vec2, is_finger: bool) -> u64 {
        let drift = if is_finger { FINGER_DRIFT } else { MOUSE_DRIFT };
        let is_soon = (now - self.tick) as f32 / rate as f32 <= CLICK_SECONDS;
        if is_soon && self.pointer.distance(pointer) <= drift {
            self.pressed
        } else {
            0
        }
    }
}
