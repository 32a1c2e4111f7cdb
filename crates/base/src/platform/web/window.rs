//! The page as a window.

use macroquad::miniquad::conf::Conf;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_ready();
    safe fn tickquad_is_fullscreen() -> i32;
    safe fn tickquad_set_fullscreen(on: i32);
}

pub fn is_fullscreen() -> bool {
    tickquad_is_fullscreen() != 0
}

pub fn set_fullscreen(fullscreen: bool) {
    tickquad_set_fullscreen(fullscreen.into());
}

pub fn prepare_window(_: &mut Conf) {}

pub fn window_opened(_fullscreen: bool) {}

pub fn keeps_focus() -> bool {
    false
}

pub fn alert(_title: &str, _message: &str) {}

/// The browser paces frames itself; all that is left is to tell the page that they have begun.
pub struct FrameCap;

impl FrameCap {
    pub fn new(_max_fps: u32) -> Self {
        tickquad_ready();
        Self
    }

    pub fn wait(&mut self) {}
}
