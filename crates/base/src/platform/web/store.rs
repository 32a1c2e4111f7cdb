//! Saves in `localStorage`.

use super::{staged, staged_text};
use crate::platform::Stamp;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

// What any of these may return instead of its answer.
const BLOCKED: i32 = -2;
const FULL: i32 = -3;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_storage_list(prefix: *const u8, len: usize) -> i32; // staged
    safe fn tickquad_storage_read(key: *const u8, len: usize) -> i32; // staged
    safe fn tickquad_storage_write(
        key: *const u8,
        len: usize,
        text: *const u8,
        text_len: usize,
    ) -> i32;
    safe fn tickquad_storage_forgets() -> i32;
}

/// Where one game keeps its saves, each under a name.
#[derive(Debug)]
pub struct Store {
    /// Jam sites serve every game from one origin, so each key starts with the game's id.
    prefix: String,
}

impl Store {
    /// How many bytes the kept copies of one save may take. All of a site's games share 5 MB.
    pub const ROOM_FOR_COPIES: usize = 128 << 10;

    pub fn of(game: &str) -> Self {
        let prefix = format!("{game}/");
        Self { prefix }
    }

    /// Every name, with a stamp that changes when it is written.
    pub fn list(&self) -> io::Result<BTreeMap<String, Stamp>> {
        let len = tickquad_storage_list(self.prefix.as_ptr(), self.prefix.len());
        let lines = staged_text(checked(len)?).unwrap_or_default();
        let stamped = |line: &str| {
            let (changes, name) = line.split_once(' ')?;
            Some((name.into(), (changes.parse().ok()?, None)))
        };
        Ok(lines.lines().filter_map(stamped).collect())
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let key = format!("{}{name}", self.prefix);
        checked(tickquad_storage_read(key.as_ptr(), key.len())).map(staged)
    }

    /// Stores `bytes`, which are UTF-8, or removes what is stored.
    pub fn write(&self, name: &str, bytes: Option<&[u8]>) -> io::Result<()> {
        let key = format!("{}{name}", self.prefix);
        let (text, len) = bytes.map_or((std::ptr::null(), 0), |it| (it.as_ptr(), it.len()));
        checked(tickquad_storage_write(key.as_ptr(), key.len(), text, len)).map(drop)
    }

    /// Runs `work`. `localStorage` has no lock, so another tab may write meanwhile.
    pub fn alone<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        work()
    }

    /// Whether what was written may be gone by the next run.
    pub fn may_forget(&self) -> bool {
        tickquad_storage_forgets() != 0
    }
}

fn checked(answer: i32) -> io::Result<i32> {
    let (kind, message) = match answer {
        BLOCKED => (ErrorKind::PermissionDenied, "localStorage is blocked"),
        FULL => (ErrorKind::StorageFull, "localStorage is full"),
        _ => return Ok(answer),
    };
    Err(io::Error::new(kind, message))
}
