//! What a window needs on Windows.

use macroquad::miniquad::{conf::Conf, window};
use std::cell::Cell;
use winapi::shared::{
    minwindef::{BOOL, LPARAM},
    windef::HWND,
};
use winapi::um::processthreadsapi::GetCurrentThreadId;
use winapi::um::shellapi::DragAcceptFiles;
use winapi::um::winuser::{EnumThreadWindows, MB_ICONERROR, MessageBoxW, SetProcessDPIAware};

/// A window's size and position.
type Place = ((f32, f32), (u32, u32));

thread_local! {
    /// While in fullscreen: where to go back to. miniquad's window is global, and forgets it.
    static WINDOWED: Cell<Option<Place>> = const { Cell::new(None) };
}

pub fn prepare_window(conf: &mut Conf) {
    // miniquad's own `high_dpi` rounds the size to scaled units and back. At 150% that makes 1279
    // of 1280, and so costs a whole step of the canvas's scale. This way it sees plain pixels.
    if std::mem::take(&mut conf.high_dpi) {
        // SAFETY: it takes nothing, and no window is open yet.
        unsafe { SetProcessDPIAware() };
    }
    // It opens as a window, to have a place to go back to.
    conf.fullscreen = false;
}

pub fn window_opened(fullscreen: bool) {
    // miniquad aborts on a drop that it cannot read, such as a folder.
    unsafe extern "system" fn refuse_drops(window: HWND, _: LPARAM) -> BOOL {
        // SAFETY: Windows has just named this window.
        unsafe { DragAcceptFiles(window, 0) };
        1
    }
    // SAFETY: the callback has the type that Windows expects.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(refuse_drops), 0) };
    // It would take WASD from a Japanese or Chinese player.
    window::set_ime_enabled(false);
    set_fullscreen(fullscreen);
}

pub fn is_fullscreen() -> bool {
    WINDOWED.get().is_some()
}

pub fn set_fullscreen(fullscreen: bool) {
    if fullscreen == is_fullscreen() {
        return;
    }
    let place = (window::screen_size(), window::get_window_position());
    window::set_fullscreen(fullscreen);
    // miniquad leaves the window as large as the screen.
    if let Some(((width, height), (x, y))) = WINDOWED.replace(fullscreen.then_some(place)) {
        window::set_window_size(width as u32, height as u32);
        window::set_window_position(x, y);
    }
}

pub fn keeps_focus() -> bool {
    false
}

/// A release has no console to print to.
pub fn alert(title: &str, message: &str) {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().chain([0]));
    let (title, message) = (wide(title), wide(message));
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe {
        MessageBoxW(
            std::ptr::null_mut(),
            message.as_ptr(),
            title.as_ptr(),
            MB_ICONERROR,
        )
    };
}
