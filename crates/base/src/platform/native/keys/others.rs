//! On Windows and macOS, miniquad gives keys by their place.

use crate::platform::keys::Mouse;
use macroquad::input::KeyCode;

pub struct KeysAndMouse {
    is_dragging: bool,
}

impl KeysAndMouse {
    pub fn new() -> Self {
        Self { is_dragging: false }
    }

    pub fn correct(&self, key: KeyCode) -> Option<KeyCode> {
        Some(key)
    }

    pub fn take_own_events(&self) -> Vec<(KeyCode, bool)> {
        Vec::new()
    }

    /// Has the window hear of a drag that leaves it, so there is nothing to return.
    pub fn follow_drag(&mut self, is_dragging: bool) -> Option<Mouse> {
        if std::mem::replace(&mut self.is_dragging, is_dragging) != is_dragging {
            capture(is_dragging);
        }
        None
    }
}

#[cfg(windows)]
fn capture(is_on: bool) {
    use winapi::um::winuser::{GetActiveWindow, ReleaseCapture, SetCapture};
    // SAFETY: this is the window's thread, and `SetCapture` takes a null window too.
    unsafe {
        if is_on {
            SetCapture(GetActiveWindow());
        } else {
            ReleaseCapture();
        }
    }
}

/// macOS does it unasked.
#[cfg(not(windows))]
fn capture(_is_on: bool) {}
