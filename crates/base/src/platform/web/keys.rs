//! The page gives keys by their place: see `web/input.js`.

use super::staged_text;
use crate::platform::keys::{Mouse, WheelUnits};
use macroquad::input::KeyCode;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_is_touch_screen() -> i32;
    fn tickquad_show_text_box(text: *const u8, length: usize, most: usize);
    safe fn tickquad_hide_text_box();
    safe fn tickquad_text_box() -> i32; // staged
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

/// Shows a box that brings up a phone's keyboard, with `text` in it and room for `most` letters.
pub fn show_text_box(text: &str, most: usize) {
    // SAFETY: the page only reads these bytes.
    unsafe { tickquad_show_text_box(text.as_ptr(), text.len(), most) }
}

pub fn hide_text_box() {
    tickquad_hide_text_box();
}

/// The box's text, if it has changed. After Enter it ends in a line break.
pub fn text_box() -> Option<String> {
    staged_text(tickquad_text_box())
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
