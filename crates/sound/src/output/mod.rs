//! What a sound output is told: to start, adjust and stop numbered voices.

// Natively the mixer serves the device. In a page it has no use, and without sound nothing has.
#![cfg_attr(any(target_arch = "wasm32", not(feature = "audio")), allow(dead_code))]

mod mixer;
mod resampler;
#[cfg(feature = "audio")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod target;

pub use mixer::Mixer;
pub use resampler::Resampler;
#[cfg(feature = "audio")]
pub use target::SoundOutput;

/// The time in which a change of volume, pan or pitch goes two thirds of the way.
pub const GLIDE_SECONDS: f32 = 0.008;

/// One frame: the left sample and the right.
pub type Stereo = [f32; 2];

pub struct Chunk {
    pub rate: u32,
    pub frames: Vec<Stereo>,
}

/// A voice's sound, decoded as it is asked for. An empty chunk means "not yet".
pub type Chunks = Box<dyn Iterator<Item = Chunk> + Send>;

pub struct Source {
    pub chunks: Chunks,
    pub kind: Kind,
    /// Set if `chunks` is a whole file, which an output may keep in place of decoding it again.
    pub clip: Option<Clip>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It plays once, now or not at all.
    Effect,
    /// It repeats, and its pitch may change.
    Loop,
    /// Its pitch is fixed, so it can be decoded far ahead.
    Music,
}

#[derive(Clone, Copy)]
pub struct Clip {
    pub id: u32,
    pub rate: u32,
    pub frames: u64,
}

impl Clip {
    pub fn seconds(self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Levels {
    pub gains: Stereo,
    pub pitch: f32,
}

pub enum Order {
    /// All the sounds that there now are, the shortest first, to be made ready.
    Prepare(Vec<Source>),
    Start(u32, Source, Levels),
    Adjust(u32, Levels),
    Stop(u32),
}

#[cfg(not(feature = "audio"))]
pub struct SoundOutput;

#[cfg(not(feature = "audio"))]
impl SoundOutput {
    pub fn new() -> Self {
        Self
    }

    pub fn now(&self) -> f64 {
        0.0
    }

    pub fn update(&mut self, _: Vec<Order>) {}
}
