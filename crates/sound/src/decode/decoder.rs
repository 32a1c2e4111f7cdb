//! What the decoder of each format does.

use crate::chunk::Stereo;
use crate::file::File;
use symphonia_core::audio::{Audio, GenericAudioBufferRef};
use symphonia_core::codecs::audio::AudioDecoder;
use symphonia_core::packet::PacketRef;

/// Frames, and the place in the sound of the first. That is negative in an encoder's lead-in.
pub type Piece = (i64, Vec<Stereo>);

pub trait Decoder: Send {
    /// Makes the next piece begin at `frame`, or before it.
    fn seek(&mut self, file: &File, frame: u64);
    fn next_piece(&mut self, file: &File) -> Option<Piece>;
}

pub fn decode_packet(codec: &mut impl AudioDecoder, packet: &[u8]) -> Option<Vec<Stereo>> {
    let packet = PacketRef::new(0, 0.into(), 0_u64.into(), packet);
    let GenericAudioBufferRef::F32(buffer) = codec.decode_ref(&packet).ok()? else {
        return None;
    };
    let left = buffer.plane(0)?;
    let right = buffer.plane(1).unwrap_or(left);
    Some(left.iter().zip(right).map(|(&l, &r)| [l, r]).collect())
}
