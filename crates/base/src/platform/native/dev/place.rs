//! Opening each build's window where the last one was.

use super::focus;
use crate::platform::target::{is_fullscreen, write_file};
use macroquad::miniquad::window;
use serde::{Deserialize, Serialize};
use std::{fs, path::Path};

#[derive(Default, Serialize, Deserialize)]
struct Kept {
    place: Option<Place>,
    /// What had the keyboard: most often the editor.
    focused: Option<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Place {
    size: (f32, f32),
    /// miniquad gives a negative coordinate as the `u32` of the same bits.
    position: Option<(u32, u32)>,
}

impl Kept {
    fn read(file: &Path) -> Self {
        let json = fs::read(file).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    /// It is only a convenience, so a failure is not reported.
    fn write(&self, file: &Path) {
        let _ = write_file(file, &serde_json::to_vec(self).unwrap_or_default());
    }
}

impl Place {
    fn now() -> Self {
        #[cfg(target_os = "linux")]
        let position = super::x11::position().or(Some(window::get_window_position()));
        #[cfg(windows)]
        let position = Some(window::get_window_position());
        #[cfg(not(any(target_os = "linux", windows)))]
        let position = None;
        #[cfg(target_os = "macos")]
        let size = crate::platform::target::system::frame_size();
        #[cfg(not(target_os = "macos"))]
        let size = window::screen_size();
        Self { size, position }
    }

    /// Windows moves a minimised window far off every screen, and the screen that a window was on
    /// may since have been unplugged. On X11 the window manager sees to both.
    fn is_on_a_screen(&self) -> bool {
        #[cfg(windows)]
        if let Some((x, y)) = self.position {
            use winapi::um::winuser::{MONITOR_DEFAULTTONULL, MonitorFromRect};
            let (left, top) = (x as i32, y as i32);
            let area = winapi::shared::windef::RECT {
                left,
                top,
                right: left + self.size.0 as i32,
                bottom: top + self.size.1 as i32,
            };
            // SAFETY: it only reads the rectangle.
            let screen = unsafe { MonitorFromRect(&area, MONITOR_DEFAULTTONULL) };
            // miniquad makes a minimised window one pixel wide a frame before it moves it.
            return !screen.is_null() && self.size.0 > 1.0;
        }
        true
    }
}

/// A minimised or fullscreen window leaves the place that it had before.
pub fn keep(file: &Path) {
    let now = Some(Place::now()).filter(|now| now.is_on_a_screen() && !is_fullscreen());
    let kept = Kept {
        place: now.or(Kept::read(file).place),
        focused: focus::holder(),
    };
    kept.write(file);
}

/// Puts the window where the previous build had it, and gives the keyboard back to the editor.
pub fn restore(file: &Path) {
    let mut kept = Kept::read(file);
    if let Some(Place { size, position }) = kept.place.filter(Place::is_on_a_screen)
        && !is_fullscreen()
    {
        window::set_window_size(size.0 as u32, size.1 as u32);
        position.inspect(|&(x, y)| window::set_window_position(x, y));
    }
    // The place holds for the next `cargo dev` too, but the focus does not.
    if let Some(editor) = kept.focused.take() {
        focus::give_back(editor);
        kept.write(file);
    }
}
