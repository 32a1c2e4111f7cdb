//! The page gives keys by their place: see `web/input.js`.

use crate::platform::keys::{Mouse, WheelUnits};
use macroquad::input::KeyCode;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_is_touch_screen() -> i32;
}

/// In CSS pixels. A notch is from 53 to 120 of them, or 4 on a Mac.
pub const WHEEL: WheelUnits = WheelUnits {
    step: 50.0,
    lone: 4.0,
};

/// Whether a finger is the main way to point, as on a phone.
pub fn is_touch_screen() -> bool {
    tickquad_is_touch_screen() != 0
}

pub struct KeysAndMouse;

impl KeysAndMouse {
    pub fn new() -> Self {
        Self
    }

    /// miniquad has no number for the backquote, so the page sends F24's.
    pub fn correct(&self, key: KeyCode) -> Option<KeyCode> {
        Some(match key {
            KeyCode::F24 => KeyCode::GraveAccent,
            _ => key,
        })
    }

    pub fn take_own_events(&self) -> Vec<(KeyCode, bool)> {
        Vec::new()
    }

    /// The page keeps hold of a drag that leaves the canvas.
    pub fn follow_drag(&mut self, _is_dragging: bool) -> Option<Mouse> {
        None
    }
}
