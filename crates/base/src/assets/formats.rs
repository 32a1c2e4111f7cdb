//! Leaves out of a release the decoders that its assets do not need.
//!
//! Each decoder is called only while its flag is set. `build.rs` lists the setters for the formats
//! among the assets; when nothing refers to a setter, link-time optimisation finds that its flag
//! stays false, and drops the decoder. Without that list, every flag is set.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static ASEPRITE: AtomicBool = AtomicBool::new(false);
static JPEG: AtomicBool = AtomicBool::new(false);
static TILED_JSON: AtomicBool = AtomicBool::new(false);
static ZSTD: AtomicBool = AtomicBool::new(false);

pub const ALL: &[fn()] = &[aseprite, jpeg, tiled_json, zstd];

pub fn aseprite() {
    ASEPRITE.store(true, Relaxed);
}

pub fn jpeg() {
    JPEG.store(true, Relaxed);
}

pub fn tiled_json() {
    TILED_JSON.store(true, Relaxed);
}

pub fn zstd() {
    ZSTD.store(true, Relaxed);
}

pub fn has_aseprite() -> bool {
    ASEPRITE.load(Relaxed)
}

pub fn has_jpeg() -> bool {
    JPEG.load(Relaxed)
}

pub fn has_tiled_json() -> bool {
    TILED_JSON.load(Relaxed)
}

pub fn has_zstd() -> bool {
    ZSTD.load(Relaxed)
}
