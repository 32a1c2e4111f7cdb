//! Turns a file into frames, a little at a time. What comes out is exactly as long as the header
//! says, with silence where the file is damaged.

mod mp3;
mod vorbis;

use super::Sound;
use super::file::Encoding;
use crate::output::{Chunk, Chunks, Stereo};
use symphonia_core::audio::{Audio, GenericAudioBufferRef};
use symphonia_core::codecs::audio::AudioDecoder;
use symphonia_core::packet::PacketRef;

const CHUNK_FRAMES: usize = 1024;

/// Frames, and the place in the sound of the first. That is negative in an encoder's lead-in.
type Piece = (i64, Vec<Stereo>);

trait Decoder: Send {
    /// Makes the next piece begin at `frame`, or before it.
    fn seek(&mut self, sound: &Sound, frame: u64);
    fn next_piece(&mut self, sound: &Sound) -> Option<Piece>;
}

/// `sound` from the frame `from`, and then again and again from `loop_frame` if there is one.
/// Nothing is done until the first chunk is asked for.
pub fn chunks(sound: Sound, from: u64, loop_frame: Option<u64>) -> Chunks {
    let mut reader = None;
    Box::new(std::iter::from_fn(move || {
        let reader = reader.get_or_insert_with(|| Reader::new(sound.clone(), from));
        let mut frames = Vec::new();
        while frames.len() < CHUNK_FRAMES {
            if reader.position < sound.header().frames {
                frames.append(&mut reader.read());
            } else if let Some(frame) = loop_frame {
                reader.seek(frame);
            } else {
                break;
            }
        }
        let rate = sound.header().rate;
        (!frames.is_empty()).then_some(Chunk { rate, frames })
    }))
}

struct Reader {
    sound: Sound,
    decoder: Option<Box<dyn Decoder>>,
    position: u64,
    /// A piece that comes after a gap.
    waiting: Option<Piece>,
}

impl Reader {
    fn new(sound: Sound, from: u64) -> Self {
        let decoder = match sound.header().encoding {
            Encoding::Wav(_) => Ok(Box::new(Wav { next: 0 }) as Box<dyn Decoder>),
            Encoding::Vorbis(_) => vorbis::open(&sound),
            Encoding::Mp3(_) => mp3::open(),
        };
        let mut reader = Self {
            decoder: decoder.map_err(|why| sound.note_damage(why)).ok(),
            sound,
            position: 0,
            waiting: None,
        };
        reader.seek(from);
        reader
    }

    fn seek(&mut self, frame: u64) {
        (self.position, self.waiting) = (frame, None);
        if let Some(decoder) = &mut self.decoder {
            decoder.seek(&self.sound, frame);
        }
    }

    /// The frames at `position`, which may be none.
    fn read(&mut self) -> Vec<Stereo> {
        let (position, end) = (self.position as i64, self.sound.header().frames as i64);
        let piece = self.waiting.take();
        let piece = piece.or_else(|| self.decoder.as_mut()?.next_piece(&self.sound));
        let (start, mut frames) = piece.unwrap_or((end, Vec::new()));
        if start > position {
            self.waiting = Some((start, frames));
            frames = vec![[0.0; 2]; (start - position).min(CHUNK_FRAMES as i64) as usize];
        } else {
            frames.drain(..(position - start).min(frames.len() as i64) as usize);
        }
        frames.truncate((end - position).min(frames.len() as i64) as usize);
        self.position += frames.len() as u64;
        frames
    }
}

struct Wav {
    next: usize,
}

impl Decoder for Wav {
    fn seek(&mut self, _: &Sound, frame: u64) {
        self.next = frame as usize;
    }

    fn next_piece(&mut self, sound: &Sound) -> Option<Piece> {
        let (header, bytes, start) = (sound.header(), sound.bytes(), self.next);
        let Encoding::Wav(layout) = &header.encoding else {
            return None;
        };
        self.next = (start + CHUNK_FRAMES).min(header.frames as usize);
        let frame = |index: usize| {
            let (left, right) = (index * header.channels, (index + 1) * header.channels - 1);
            [layout.sample(bytes, left), layout.sample(bytes, right)]
        };
        Some((start as i64, (start..self.next).map(frame).collect()))
    }
}

fn decode_packet(codec: &mut impl AudioDecoder, packet: &[u8]) -> Option<Vec<Stereo>> {
    let packet = PacketRef::new(0, 0.into(), 0_u64.into(), packet);
    let GenericAudioBufferRef::F32(buffer) = codec.decode_ref(&packet).ok()? else {
        return None;
    };
    let left = buffer.plane(0)?;
    let right = buffer.plane(1).unwrap_or(left);
    Some(left.iter().zip(right).map(|(&l, &r)| [l, r]).collect())
}
