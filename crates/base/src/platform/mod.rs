//! All that differs between a native program and a web page. Both sides offer the same items.

#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod target;

mod keys;
mod pads;

pub use keys::*;
pub use pads::*;
pub use target::keys::{
    KeysAndMouse, WHEEL, hide_text_box, is_touch_screen, show_text_box, text_box,
};
#[cfg(feature = "gamepad")]
pub use target::pads::Pads;
pub use target::*;

/// A file's length and when it was last written: what tells that it has changed.
pub type Stamp = (u64, Option<std::time::SystemTime>);

/// Call it before copying pixels out of the window. The page turns antialiasing off for a game that
/// has this call in it: with both, Chromium can show many of the frames black.
pub fn copies_window() {
    #[cfg(target_arch = "wasm32")]
    {
        #[link(wasm_import_module = "env")]
        unsafe extern "C" {
            safe fn tickquad_copies_window();
        }
        tickquad_copies_window();
    }
}

/// Where a native game puts the replay of a panic.
pub enum CrashPlace {
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    File(std::path::PathBuf),
    WithSaves,
    Temporary,
}

/// What `cargo dev` or `cargo web` is doing.
#[cfg(debug_assertions)]
#[derive(Clone)]
pub enum BuildReport {
    Fine,
    Building,
    /// With the compiler's errors.
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    Failed(String),
}

/// Gives the bytes that carry play over to the next build.
#[cfg(debug_assertions)]
pub type PlaySoFar = fn() -> Option<Vec<u8>>;
