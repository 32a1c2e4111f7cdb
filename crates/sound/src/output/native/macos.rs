//! Lets a game start on macOS before 14.2.
//!
//! cpal names two functions of that version, to record what other programs play, and an older
//! system refuses to start a program that needs them. A game never records, so we define them
//! here, and the linker takes these in place of the system's.

use std::ffi::c_void;

/// `kAudioHardwareUnsupportedOperationError`
const UNSUPPORTED: i32 = i32::from_be_bytes(*b"unop");

#[unsafe(export_name = "AudioHardwareCreateProcessTap")]
extern "C" fn create_tap(_description: *const c_void, _id: *mut u32) -> i32 {
    UNSUPPORTED
}

#[unsafe(export_name = "AudioHardwareDestroyProcessTap")]
extern "C" fn destroy_tap(_id: u32) -> i32 {
    UNSUPPORTED
}
