//! What a sound output is told: to start, adjust and stop numbered voices.

use crate::chunk::{Chunks, Stereo};

/// The time in which a change of volume, pan or pitch goes two thirds of the way.
pub const GLIDE_SECONDS: f32 = 0.008;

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
    /// Tells it from other files, and from the same file as saved at another time.
    pub id: u32,
    pub rate: u32,
    pub frames: u64,
    /// The frames that repeat when it is a [`Kind::Loop`]: from the first, up to the second.
    pub looped: (u64, u64),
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
