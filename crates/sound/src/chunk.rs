//! Decoded sound, on its way from a decoder to an output.

// Without sound, nothing is decoded.
#![cfg_attr(not(feature = "audio"), allow(dead_code))]

/// One frame: the left sample and the right.
pub type Stereo = [f32; 2];

pub struct Chunk {
    pub rate: u32,
    pub frames: Vec<Stereo>,
}

/// A voice's sound, decoded as it is asked for. An empty chunk means "not yet".
pub type Chunks = Box<dyn Iterator<Item = Chunk> + Send>;
