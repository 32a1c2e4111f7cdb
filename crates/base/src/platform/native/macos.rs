//! What a window needs on macOS.

// objc's macros ask for a feature that this crate does not have.
#![allow(unexpected_cfgs)]

use macroquad::miniquad::{conf::Conf, window};
use objc::runtime::{BOOL, NO, Object};
use objc::{msg_send, sel, sel_impl};

pub use window::set_fullscreen;

pub fn prepare_window(_: &mut Conf) {}

pub fn window_opened(_fullscreen: bool) {}

fn ns_window() -> *mut Object {
    // SAFETY: the view lives as long as the game, and this is the main thread.
    unsafe { msg_send![window::apple_view(), window] }
}

/// Asked of the window, since its green button changes this too.
pub fn is_fullscreen() -> bool {
    const FULL_SCREEN: usize = 1 << 14;
    // SAFETY: `styleMask` is an NSUInteger, and 0 for no window.
    let style: usize = unsafe { msg_send![ns_window(), styleMask] };
    style & FULL_SCREEN != 0
}

/// The size that miniquad's `set_window_size` takes here: in points, and with the title bar.
#[cfg(debug_assertions)]
pub(super) fn frame_size() -> (f32, f32) {
    #[repr(C)]
    struct NsRect {
        origin: [f64; 2],
        size: [f64; 2],
    }
    // SAFETY: `frame` is an NSRect, and the window is open.
    let frame: NsRect = unsafe { msg_send![ns_window(), frame] };
    (frame.size[0] as f32, frame.size[1] as f32)
}

/// miniquad reports each move of the window as a loss of focus.
pub fn keeps_focus() -> bool {
    // SAFETY: `isKeyWindow` is a BOOL, and NO for no window.
    let is_key: BOOL = unsafe { msg_send![ns_window(), isKeyWindow] };
    is_key != NO
}

pub fn alert(_title: &str, _message: &str) {}
