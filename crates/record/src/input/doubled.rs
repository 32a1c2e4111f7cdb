use super::{Action, Input};
use macroquad::math::Vec2;

const KEY_SECONDS: f32 = 0.3;
const CLICK_SECONDS: f32 = 0.5;
/// How far the pointer may drift within a double click, in canvas pixels.
const DRIFT: f32 = 4.0;

/// The last tick before this one in which anything was pressed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LastPress {
    actions: u64,
    pointer: Vec2,
    ticks_ago: u32,
}

impl Input {
    /// Whether `action` was pressed in this tick as the second half of a double press or click:
    /// within 0.3 s of the first, or 0.5 s and 4 pixels for [`Action::CLICK`].
    pub fn doubled(&self, action: Action) -> bool {
        let last = self.last_press;
        let seconds = last.ticks_ago as f32 / self.rate as f32;
        let is_close = if action == Action::CLICK {
            seconds <= CLICK_SECONDS && last.pointer.distance(self.pointer) <= DRIFT
        } else {
            // No hand presses in two ticks running, but tests do, and mean both.
            seconds <= KEY_SECONDS && last.ticks_ago > 1
        };
        is_close && self.pressed(action) && self.has(last.actions, action)
    }

    /// Call it before moving on to the next tick.
    pub(super) fn remember_press(&mut self) {
        if self.pressed != 0 {
            self.last_press = LastPress {
                actions: self.pressed,
                pointer: self.pointer,
                ticks_ago: 0,
            };
        }
        self.last_press.ticks_ago = self.last_press.ticks_ago.saturating_add(1);
    }
}
