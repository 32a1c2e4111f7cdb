//! Windows, macOS and Linux.

mod clipboard;
#[cfg(debug_assertions)]
mod dev;
mod files;
pub(super) mod keys;
#[cfg(feature = "gamepad")]
pub(super) mod pads;
mod store;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod system;
mod window;

pub use clipboard::Clipboard;
#[cfg(debug_assertions)]
pub use dev::*;
pub use files::*;
pub use store::Store;
pub use system::*;
pub use window::*;

use super::CrashPlace;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const IS_NATIVE: bool = true;

/// Monotonic time since the first call.
pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// This frame's timestamp.
pub fn frame_time() -> Duration {
    clock()
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) >> 32 // short enough to type after --seed
}

pub fn args() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

// Not `println!`, which panics when the output is a closed pipe.
pub fn print(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

pub fn warn(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Reports an error that ends the game.
pub fn fail(message: &str) {
    warn(&format!("error: {message}"));
}

pub fn exit(code: i32) {
    std::process::exit(code);
}

/// Hands a panic's replay to the player, and returns what to tell them.
pub fn report_panic(
    message: &str,
    replay: Option<&[u8]>,
    game: &str,
    place: &CrashPlace,
) -> String {
    let Some(replay) = replay else {
        return message.into();
    };
    // Without its end: the CRC is the same for every file that ends in its own.
    let checksum = crc32fast::hash(&replay[..replay.len().saturating_sub(4)]);
    let name = format!("crash-{checksum:08x}.replay");
    let path = match (place, data_folder(game)) {
        (CrashPlace::File(path), _) => path.clone(),
        (CrashPlace::WithSaves, Ok(folder)) => folder.join(name),
        _ => std::env::temp_dir().join(format!("{game}-{name}")),
    };
    let note = match write_kept(&path, replay) {
        Ok(()) => format!("The replay that led to this is in {}", path.display()),
        Err(error) => format!("The replay that led to this was lost: {error}"),
    };
    warn(&note);
    format!("{message}\n\n{note}")
}
