//! What miniquad gets wrong of a desktop's keys and mouse.

#[cfg_attr(target_os = "linux", path = "keys/x11.rs")]
#[cfg_attr(not(target_os = "linux"), path = "keys/others.rs")]
mod system;

pub use system::KeysAndMouse;

use crate::platform::keys::WheelUnits;

pub const WHEEL: WheelUnits = {
    let (step, lone) = if cfg!(windows) {
        (120.0, 120.0)
    } else if cfg!(target_os = "macos") {
        (20.0, 1.0)
    } else {
        (1.0, 1.0)
    };
    WheelUnits { step, lone }
};

pub fn is_touch_screen() -> bool {
    false
}

/// Only a page needs a box to type into.
pub fn show_text_box(_text: &str, _most: usize) {}

pub fn hide_text_box() {}

pub fn text_box() -> Option<String> {
    None
}
