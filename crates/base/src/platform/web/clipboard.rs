//! The page's half is `web/clipboard.js`.

use super::staged_text;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_copy(text: *const u8, len: usize);
    safe fn tickquad_ask_paste();
    safe fn tickquad_pasted() -> i32; // staged
}

#[derive(Default)]
pub struct Clipboard;

impl Clipboard {
    pub fn set(&mut self, text: &str) {
        tickquad_copy(text.as_ptr(), text.len());
    }

    pub fn ask(&mut self) {
        tickquad_ask_paste();
    }

    /// The browser knows its own keys for pasting.
    pub fn watch_keys(&mut self) {}

    pub fn take(&mut self) -> Option<String> {
        staged_text(tickquad_pasted())
    }
}
