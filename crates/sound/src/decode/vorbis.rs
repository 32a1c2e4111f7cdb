use super::decoder::{Decoder, Piece, decode_packet};
use crate::file::ogg::{Layout, Page};
use crate::file::{Encoding, File};
use std::collections::VecDeque;
use symphonia_codec_vorbis::VorbisDecoder;
use symphonia_core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia_core::codecs::audio::{AudioCodecParameters, AudioDecoder};

struct Vorbis {
    codec: VorbisDecoder,
    packets: Packets,
    /// The first page after the headers.
    first_page: usize,
    /// The frame that the next packet begins at. After a jump, only a page's end tells.
    position: Option<i64>,
}

/// Joins the pieces on pages into packets.
#[derive(Default)]
struct Packets {
    next_page: usize,
    whole: VecDeque<Vec<u8>>,
    /// The start of a packet that goes on in the next page.
    partial: Vec<u8>,
    last_number: Option<u32>,
}

impl Packets {
    /// Takes in a page. Returns whether it is intact, and follows the one before.
    fn add(&mut self, page: &Page) -> bool {
        self.next_page += 1;
        let last_number = self.last_number.replace(page.number());
        let follows = last_number.is_none_or(|last| last.wrapping_add(1) == page.number());
        let is_intact = page.is_intact();
        if !follows || !is_intact {
            self.partial.clear();
        }
        let mut lacks_start = page.continues() && self.partial.is_empty();
        let mut body = page.body;
        for &size in page.pieces.iter().filter(|_| is_intact) {
            let (piece, rest) = body.split_at(size.into());
            body = rest;
            if lacks_start {
                lacks_start = size == 255;
                continue;
            }
            self.partial.extend(piece);
            if size < 255 && !self.partial.is_empty() {
                self.whole.push_back(std::mem::take(&mut self.partial));
            }
        }
        follows && is_intact
    }
}

fn layout(file: &File) -> Option<&Layout> {
    match &file.encoding {
        Encoding::Vorbis(layout) => Some(layout),
        _ => None,
    }
}

fn page(file: &File, index: usize) -> Option<Page<'_>> {
    Page::at(&file.bytes, *layout(file)?.pages.get(index)?)
}

pub fn open(file: &File) -> Result<Box<dyn Decoder>, String> {
    const DAMAGED: &str = "its headers are damaged";
    let mut packets = Packets::default();
    while packets.whole.len() < 3 {
        if !packets.add(&page(file, packets.next_page).ok_or(DAMAGED)?) {
            return Err(DAMAGED.into());
        }
    }
    // The second of the three holds only the tags.
    let headers = [&packets.whole[0][..], &packets.whole[2]].concat();
    let mut parameters = AudioCodecParameters::new();
    parameters
        .for_codec(CODEC_ID_VORBIS)
        .with_extra_data(headers.into());
    Ok(Box::new(Vorbis {
        codec: VorbisDecoder::try_new(&parameters, &Default::default()).map_err(|_| DAMAGED)?,
        first_page: packets.next_page,
        packets,
        position: None,
    }))
}

impl Vorbis {
    fn note_damage(&self, file: &File) {
        let frame = self.position.unwrap_or(0).max(0) as u64;
        file.note_damage_at(frame);
    }

    fn decode_next(&mut self, file: &File) -> Option<Piece> {
        let packet = self.packets.whole.pop_front()?;
        let frames = decode_packet(&mut self.codec, &packet);
        if frames.is_none() {
            self.note_damage(file);
        }
        let (start, frames) = (self.position.unwrap_or(0), frames.unwrap_or_default());
        self.position = Some(start + frames.len() as i64);
        Some((start, frames))
    }
}

impl Decoder for Vorbis {
    fn seek(&mut self, file: &File, frame: u64) {
        let Some(layout) = layout(file) else { return };
        let ends_by_then = |&index: &usize| {
            page(file, index).is_some_and(|page| {
                page.time()
                    .is_some_and(|time| time <= layout.origin + frame)
                    && page.is_intact()
            })
        };
        // Never the last page, whose time is cut to the sound's length.
        let earlier = (self.first_page..layout.pages.len() - 1).rfind(ends_by_then);
        self.packets = Packets {
            next_page: earlier.unwrap_or(self.first_page),
            ..Packets::default()
        };
        self.position = None;
        self.codec.reset();
    }

    fn next_piece(&mut self, file: &File) -> Option<Piece> {
        let layout = layout(file)?;
        while self.packets.whole.is_empty() {
            let page = page(file, self.packets.next_page)?;
            if !self.packets.add(&page) {
                self.note_damage(file);
                self.position = None;
                self.codec.reset();
            }
            if self.position.is_none() && !self.packets.whole.is_empty() {
                let pieces = std::iter::from_fn(|| self.decode_next(file));
                let frames: Vec<_> = pieces.flat_map(|(_, frames)| frames).collect();
                let length = frames.len() as i64;
                let is_only_page = layout.pages.len() == self.first_page + 1;
                let time = page.time().filter(|_| !is_only_page);
                let end = time.map_or(length, |time| time as i64 - layout.origin as i64);
                self.position = Some(end);
                return Some((end - length, frames));
            }
        }
        self.decode_next(file)
    }
}
