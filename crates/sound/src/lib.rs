//! Sound, from a file to a device. Data flows one way:
//!
//! ```text
//! file ─► Sound ─► Audio ─► conductor ─► orders ─► output
//!                  (state)               (decode)
//! ```
//!
//! `update` changes an [`Audio`]. A [`Speaker`] or a [`WavFile`] only reads it.

// Opening a device is no default value.
#![allow(clippy::new_without_default)]

mod audio;
mod carried;
mod chunk;
mod conductor;
mod cue;
#[cfg(feature = "audio")]
mod decode;
mod file;
mod music;
mod output;
mod sound;
mod speaker;
#[cfg(all(test, feature = "audio"))]
mod tests;
mod track;
mod wav_file;

pub use audio::Audio;
#[doc(hidden)]
pub use carried::CarriedAudio;
pub use conductor::Volumes;
pub use cue::Cue;
pub use sound::{Sound, check};
pub use speaker::Speaker;
pub use track::Track;
pub use wav_file::WavFile;
