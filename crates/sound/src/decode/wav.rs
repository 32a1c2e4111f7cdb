use super::decoder::{Decoder, Piece};
use crate::file::{Encoding, File};

const PIECE_FRAMES: usize = 1024;

#[derive(Default)]
pub struct Wav {
    next: usize,
}

impl Decoder for Wav {
    fn seek(&mut self, _: &File, frame: u64) {
        self.next = frame as usize;
    }

    fn next_piece(&mut self, file: &File) -> Option<Piece> {
        let (header, bytes, start) = (&file.header, &file.bytes, self.next);
        let Encoding::Wav(layout) = &file.encoding else {
            return None;
        };
        self.next = (start + PIECE_FRAMES).min(header.frames as usize);
        let frame = |index: usize| {
            let (left, right) = (index * header.channels, (index + 1) * header.channels - 1);
            [layout.sample(bytes, left), layout.sample(bytes, right)]
        };
        Some((start as i64, (start..self.next).map(frame).collect()))
    }
}
