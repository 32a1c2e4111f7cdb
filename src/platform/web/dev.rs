//! What the development tools need of the page.

use crate::platform::PlaySoFar;
use std::sync::OnceLock;

static PLAY: OnceLock<PlaySoFar> = OnceLock::new();

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_resume() -> i32; // staged
    safe fn tickquad_keep_replay(replay: *const u8, len: usize);
}

/// `cargo web` watches the files, and reloads the page.
pub struct Watcher;

impl Watcher {
    pub fn new(_folder: &str) -> Self {
        Self
    }

    pub fn changed(&self) -> bool {
        false
    }
}

pub fn take_resume(play: PlaySoFar) -> Option<Vec<u8>> {
    PLAY.get_or_init(|| play);
    super::staged(tickquad_resume())
}

pub fn hand_over_if_asked() {}

/// The page calls this just before `cargo web` reloads it.
#[unsafe(export_name = "tickquad_keep")]
pub extern "C" fn keep_for_resume() {
    if let Some(replay) = PLAY.get().and_then(|play| play()) {
        tickquad_keep_replay(replay.as_ptr(), replay.len());
    }
}
