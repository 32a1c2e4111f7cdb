//! Where voices are heard: a device, a page, or nowhere.

// Natively the mixer serves the device. In a page it has no use, and without sound nothing has.
#![cfg_attr(any(target_arch = "wasm32", not(feature = "audio")), allow(dead_code))]

mod mixer;
pub mod order;
mod resampler;
#[cfg_attr(not(feature = "audio"), path = "silent.rs")]
#[cfg_attr(all(feature = "audio", target_arch = "wasm32"), path = "web.rs")]
#[cfg_attr(
    all(feature = "audio", not(target_arch = "wasm32")),
    path = "native/mod.rs"
)]
mod target;

pub use mixer::Mixer;
pub use target::SoundOutput;
