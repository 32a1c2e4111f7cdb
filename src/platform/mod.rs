//! All that differs between a native program and a web page. Both sides offer the same items.

#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod target;

pub use target::*;

#[cfg(not(feature = "audio"))]
pub struct SoundOutput;

#[cfg(not(feature = "audio"))]
impl SoundOutput {
    pub fn new() -> Self {
        Self
    }

    pub fn send(&mut self, _: crate::audio::Command) {}

    pub fn poll(&mut self) -> Option<crate::Error> {
        None
    }
}

#[cfg(not(feature = "gamepad"))]
pub struct Pads;

#[cfg(not(feature = "gamepad"))]
impl Pads {
    pub fn new() -> Self {
        Self
    }

    pub fn poll(&mut self) -> [crate::input::PadState; 4] {
        Default::default()
    }
}
