//! What a window needs on Linux.

use macroquad::miniquad::{conf::Conf, window};
use std::cell::Cell;

// miniquad's window is global, and does not say this.
thread_local!(static FULLSCREEN: Cell<bool> = const { Cell::new(false) });

pub fn prepare_window(_: &mut Conf) {}

pub fn window_opened(fullscreen: bool) {
    FULLSCREEN.set(fullscreen);
}

pub fn is_fullscreen() -> bool {
    FULLSCREEN.get()
}

pub fn set_fullscreen(fullscreen: bool) {
    FULLSCREEN.set(fullscreen);
    window::set_fullscreen(fullscreen);
}

/// Whether the window has the focus although miniquad has just said that it lost it.
pub fn keeps_focus() -> bool {
    false
}

/// Tells a player why no window opens, where what is printed would be lost.
pub fn alert(_title: &str, _message: &str) {}
