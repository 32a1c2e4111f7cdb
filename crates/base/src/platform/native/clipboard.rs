use macroquad::input::{KeyCode, is_key_down, is_key_pressed, is_key_released};
use macroquad::miniquad::window::{clipboard_get, clipboard_set};

/// The system's clipboard. It needs a window.
#[derive(Default)]
pub struct Clipboard {
    pasted: Option<String>,
}

impl Clipboard {
    pub fn set(&mut self, text: &str) {
        clipboard_set(text);
    }

    /// Has `take` give the clipboard's text.
    pub fn ask(&mut self) {
        self.pasted = Some(clipboard_get().unwrap_or_default());
    }

    /// Call it in each frame in which the game takes a paste.
    pub fn watch_keys(&mut self) {
        use KeyCode::*;
        // In a slow frame, the modifier may have come up again already.
        let was_down = |&key: &KeyCode| is_key_down(key) || is_key_released(key);
        let any = |keys: &[KeyCode]| keys.iter().any(was_down);
        if is_key_pressed(V) && any(&[LeftControl, RightControl, LeftSuper, RightSuper])
            || is_key_pressed(Insert) && any(&[LeftShift, RightShift])
        {
            self.ask();
        }
    }

    pub fn take(&mut self) -> Option<String> {
        self.pasted.take()
    }
}
