//! Turns a file into frames, a little at a time. What comes out is exactly as long as the header
//! says, with silence where the file is damaged.

mod decoder;
mod mp3;
mod vorbis;
mod wav;

use crate::chunk::{Chunk, Chunks, Stereo};
use crate::file::{Encoding, File};
use decoder::{Decoder, Piece};
use std::ops::Range;
use std::sync::Arc;

const CHUNK_FRAMES: usize = 1024;
/// A loop of up to this many frames is decoded only once, since each jump back costs a page.
const SHORT_LOOP: u64 = 48_000;

/// `file` from the frame `from`: to its end, or round and round in `looped`.
/// Nothing is done until the first chunk is asked for.
pub fn chunks(file: Arc<File>, from: u64, looped: Option<Range<u64>>) -> Chunks {
    let end = looped.as_ref().map_or(file.header.frames, |it| it.end);
    let (mut reader, mut lap) = (None, None);
    Box::new(std::iter::from_fn(move || {
        let reader = reader.get_or_insert_with(|| Reader::new(Arc::clone(&file), from, end));
        let mut frames = Vec::new();
        while frames.len() < CHUNK_FRAMES {
            match &looped {
                _ if reader.position < end => frames.append(&mut reader.read()),
                Some(looped) if end - looped.start <= SHORT_LOOP => {
                    let lap = lap.get_or_insert_with(|| reader.all_from(looped.start));
                    frames.extend_from_slice(lap);
                }
                Some(looped) => reader.seek(looped.start),
                None => break,
            }
        }
        let rate = file.header.rate;
        (!frames.is_empty()).then_some(Chunk { rate, frames })
    }))
}

struct Reader {
    file: Arc<File>,
    decoder: Option<Box<dyn Decoder>>,
    position: u64,
    /// It gives no frame from this one on.
    end: u64,
    /// A piece that comes after a gap.
    waiting: Option<Piece>,
}

impl Reader {
    fn new(file: Arc<File>, from: u64, end: u64) -> Self {
        let decoder = match file.encoding {
            Encoding::Wav(_) => Ok(Box::new(wav::Wav::default()) as Box<dyn Decoder>),
            Encoding::Vorbis(_) => vorbis::open(&file),
            Encoding::Mp3(_) => mp3::open(),
        };
        let mut reader = Self {
            decoder: decoder.map_err(|why| file.note_damage(why)).ok(),
            file,
            position: 0,
            end,
            waiting: None,
        };
        reader.seek(from);
        reader
    }

    fn seek(&mut self, frame: u64) {
        (self.position, self.waiting) = (frame, None);
        if let Some(decoder) = &mut self.decoder {
            decoder.seek(&self.file, frame);
        }
    }

    /// The frames at `position`, which may be none.
    fn read(&mut self) -> Vec<Stereo> {
        let (position, end) = (self.position as i64, self.end as i64);
        let piece = self.waiting.take();
        let piece = piece.or_else(|| self.decoder.as_mut()?.next_piece(&self.file));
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

    fn all_from(&mut self, frame: u64) -> Vec<Stereo> {
        self.seek(frame);
        let mut frames = Vec::new();
        while self.position < self.end {
            frames.append(&mut self.read());
        }
        frames
    }
}
