//! Saves in `localStorage`.

use super::staged_text;
use crate::error::{Error, Result};
use std::collections::BTreeMap;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_storage_read(prefix: *const u8, len: usize) -> i32; // staged
    safe fn tickquad_storage_write(
        key: *const u8,
        len: usize,
        text: *const u8,
        text_len: usize,
    ) -> i32;
    safe fn tickquad_storage_forgets() -> i32;
}

// Jam sites serve every game from one origin, so each key starts with the game's id.
fn read_all(game: &str) -> Result<BTreeMap<String, String>> {
    let prefix = format!("{game}/");
    let json = staged_text(tickquad_storage_read(prefix.as_ptr(), prefix.len()));
    (json.and_then(|json| serde_json::from_str(&json).ok())).ok_or_else(|| {
        Error::new(
            "localStorage",
            "the browser blocks it, so nothing can be saved",
        )
    })
}

pub fn read_storage(game: &str) -> Result<BTreeMap<String, String>> {
    let mut all = read_all(game)?;
    all.retain(|key, _| !key.contains('.'));
    Ok(all)
}

/// Stores `text`, or removes what is stored.
pub fn write_stored(game: &str, key: &str, text: Option<&str>) -> Result<()> {
    let key = format!("{game}/{key}");
    let (text, len) = text.map_or((std::ptr::null(), 0), |text| (text.as_ptr(), text.len()));
    match tickquad_storage_write(key.as_ptr(), key.len(), text, len) {
        0 => Ok(()),
        len => Err(Error::new(
            "localStorage",
            staged_text(len).unwrap_or_default(),
        )),
    }
}

/// Copies a stored value to a key that [`read_storage`] passes over.
pub fn keep_stored(game: &str, key: &str) -> Result<()> {
    read_all(game)?.get(key).map_or(Ok(()), |text| {
        let copy = format!("{key}.unreadable-{:08x}", crc32fast::hash(text.as_bytes()));
        write_stored(game, &copy, Some(text))
    })
}

/// What the player should know if a save that was written may not last.
pub fn storage_doubt() -> Option<Error> {
    let message =
        "this browser may forget it on closing, as the game is inside another site's page";
    (tickquad_storage_forgets() != 0).then(|| Error::new("Your save", message))
}
