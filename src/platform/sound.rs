//! The sound device, with or without the `audio` feature.

#[cfg(feature = "audio")]
pub use super::target::sound::SoundOutput;

#[cfg(not(feature = "audio"))]
pub struct SoundOutput;

#[cfg(not(feature = "audio"))]
impl SoundOutput {
    pub fn new() -> Self {
        Self
    }

    pub fn send(&mut self, _: crate::audio::Command) {}

    pub fn poll(&mut self) -> Option<crate::error::Error> {
        None
    }
}
