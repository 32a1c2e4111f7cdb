//! A web page. The imports are in the library's JavaScript plugin.

mod clipboard;
#[cfg(debug_assertions)]
mod dev;
pub(super) mod keys;
#[cfg(feature = "gamepad")]
pub(super) mod pads;
mod store;
mod window;

pub use clipboard::Clipboard;
#[cfg(debug_assertions)]
pub use dev::*;
pub use store::Store;
pub use window::*;

use super::CrashPlace;
use crate::error::{Error, Result};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

pub const IS_NATIVE: bool = false;

// Those marked "staged" put bytes aside and return their length, or -1 for none.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn tickquad_take(into: *mut u8);
    safe fn tickquad_frame_time() -> f64;
    safe fn tickquad_clock() -> f64;
    safe fn tickquad_seed() -> u32;
    safe fn tickquad_args() -> i32; // staged
    safe fn tickquad_replay() -> i32; // staged
    // These only read the memory they are shown.
    safe fn tickquad_print(text: *const u8, len: usize);
    safe fn tickquad_give_recording(replay: *const u8, len: usize);
    safe fn tickquad_warn(text: *const u8, len: usize);
    safe fn tickquad_fail(text: *const u8, len: usize, replay: *const u8, replay_len: usize);
    safe fn tickquad_fold(text: *const u8, len: usize) -> i32; // staged
}

/// The bytes that an import has put aside, given the length that it returned.
pub fn staged(len: i32) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(len).ok()?];
    // SAFETY: the page writes exactly the `len` bytes that it announced.
    unsafe { tickquad_take(bytes.as_mut_ptr()) };
    Some(bytes)
}

fn staged_text(len: i32) -> Option<String> {
    String::from_utf8(staged(len)?).ok()
}

fn from_millis(millis: f64) -> Duration {
    Duration::from_nanos((millis * 1e6) as u64)
}

pub fn clock() -> Duration {
    from_millis(tickquad_clock())
}

/// The timestamp that `requestAnimationFrame` gave this frame.
pub fn frame_time() -> Duration {
    from_millis(tickquad_frame_time())
}

pub fn random_seed() -> u64 {
    tickquad_seed().into()
}

pub fn args() -> Vec<OsString> {
    let text = staged_text(tickquad_args()).unwrap_or_default();
    text.lines().map(OsString::from).collect()
}

pub fn print(line: &str) {
    tickquad_print(line.as_ptr(), line.len());
}

pub fn warn(line: &str) {
    tickquad_warn(line.as_ptr(), line.len());
}

pub fn fail(message: &str) {
    tickquad_fail(message.as_ptr(), message.len(), std::ptr::null(), 0);
}

pub fn give_recording(replay: &[u8]) {
    tickquad_give_recording(replay.as_ptr(), replay.len());
}

/// A page stays open.
pub fn exit(_code: i32) {}

pub fn report_panic(message: &str, replay: Option<&[u8]>, _: &str, _: &CrashPlace) -> String {
    let replay = replay.unwrap_or_default();
    tickquad_fail(
        message.as_ptr(),
        message.len(),
        replay.as_ptr(),
        replay.len(),
    );
    message.into()
}

/// A page has no folders: its assets are embedded.
pub fn list_files(_folder: &Path) -> Vec<String> {
    Vec::new()
}

pub fn stamp(_path: &Path) -> Option<super::Stamp> {
    None
}

/// The browser has the Unicode tables, which saves downloading them.
pub fn fold(name: &str) -> String {
    staged_text(tickquad_fold(name.as_ptr(), name.len())).unwrap_or_default()
}

pub fn read_file(name: &str, _path: &Path) -> Result<Vec<u8>> {
    Err(Error::new(name, "a page cannot read files"))
}

pub fn read_replay(path: &Path) -> Result<Vec<u8>> {
    staged(tickquad_replay()).ok_or_else(|| Error::new(path.display(), "was not downloaded"))
}

pub fn write_file(path: &Path, _bytes: &[u8]) -> Result<()> {
    Err(Error::new(path.display(), "a page cannot write files"))
}

pub use write_file as write_kept;

pub fn screenshot(path: &Path) -> Result<()> {
    write_file(path, &[])
}
