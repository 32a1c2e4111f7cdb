//! What `draw` asks of the devices. It lasts one frame, so an error screen or a restart undoes it.

use std::cell::Cell;

#[derive(Clone, Copy, Default)]
pub struct Claims {
    pub hides_cursor: bool,
    /// Whether a GUI has the pointer, if there is a GUI.
    pub pointer: Option<bool>,
    /// Whether a GUI has the keys.
    pub keys: bool,
}

thread_local! {
    static CLAIMS: Cell<Claims> = Cell::default();
}

impl Claims {
    pub fn add(change: impl FnOnce(&mut Self)) {
        let mut claims = CLAIMS.get();
        change(&mut claims);
        CLAIMS.set(claims);
    }

    /// Those of the frame that was drawn last.
    pub fn take() -> Self {
        CLAIMS.take()
    }
}
