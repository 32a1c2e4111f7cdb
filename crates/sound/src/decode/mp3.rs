use super::decoder::{Decoder, Piece, decode_packet};
use crate::file::{Encoding, File, mp3::Layout};
use symphonia_bundle_mp3::MpaDecoder;
use symphonia_core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia_core::codecs::audio::{AudioCodecParameters, AudioDecoder};

/// A packet may keep its bits in those before it, so decoding starts this many early.
const RUN_UP: u64 = 10;

struct Mp3 {
    codec: MpaDecoder,
    next: u64,
    /// Packets before this one may fail for want of their bits.
    first_wanted: u64,
}

pub fn open() -> Result<Box<dyn Decoder>, String> {
    let mut parameters = AudioCodecParameters::new();
    let codec = MpaDecoder::try_new(parameters.for_codec(CODEC_ID_MP3), &Default::default());
    Ok(Box::new(Mp3 {
        codec: codec.map_err(|error| error.to_string())?,
        next: 0,
        first_wanted: 0,
    }))
}

fn layout(file: &File) -> Option<&Layout> {
    match &file.encoding {
        Encoding::Mp3(layout) => Some(layout),
        _ => None,
    }
}

impl Decoder for Mp3 {
    fn seek(&mut self, file: &File, frame: u64) {
        let Some(layout) = layout(file) else { return };
        self.codec.reset();
        self.first_wanted = (frame + layout.delay) / layout.frames_per_packet;
        self.next = self.first_wanted.saturating_sub(RUN_UP);
    }

    fn next_piece(&mut self, file: &File) -> Option<Piece> {
        let (layout, index) = (layout(file)?, self.next);
        let packet = &file.bytes[layout.packets.get(index as usize)?.clone()];
        self.next += 1;
        let start = index * layout.frames_per_packet;
        let frames = decode_packet(&mut self.codec, packet);
        if frames.is_none() && index > self.first_wanted {
            file.note_damage_at(start);
        }
        let start = start as i64 - layout.delay as i64;
        Some((start, frames.unwrap_or_default()))
    }
}
