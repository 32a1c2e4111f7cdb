//! All that differs between a native program and a web page. Both sides offer the same items.

#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod target;

pub use target::*;
