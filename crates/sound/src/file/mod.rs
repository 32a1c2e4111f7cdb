//! What a sound file holds, found without decoding it. `update` may ask for a sound's length, so
//! this is the same code on every platform, and is there without the `audio` feature too.

// Where the samples lie matters only to the decoders.
#![cfg_attr(not(feature = "audio"), allow(dead_code))]

mod bytes;
mod header;
pub mod mp3;
pub mod ogg;
pub mod wav;

pub use header::Header;

use bytes::{after_tags, has};
use std::borrow::Cow;
use std::sync::OnceLock;

/// Formats that we know but do not play: the place and text of their mark, and their name.
const OTHERS: [(usize, &[u8], &str); 7] = [
    (0, b"fLaC", "FLAC"),
    (0, b"RF64", "RF64"),
    (0, b"BW64", "BW64"),
    (0, b"riff", "Wave64"),
    (8, b"AIF", "AIFF"),
    (4, b"ftyp", "MP4 or M4A"),
    (0, b"MThd", "MIDI"),
];

pub struct File {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
    pub header: Header,
    pub encoding: Encoding,
    /// The first thing found wrong, by whichever thread.
    pub damage: OnceLock<String>,
}

pub enum Encoding {
    Wav(wav::Layout),
    Vorbis(ogg::Layout),
    Mp3(mp3::Layout),
}

impl File {
    /// Knows a file by its content, whatever its name says.
    pub fn read(name: &str, bytes: Cow<'static, [u8]>) -> Result<Self, String> {
        let start = after_tags(&bytes, 0);
        let has = |at: usize, mark: &[u8]| has(&bytes, start + at, mark);
        let found = if has(0, b"RIFF") && has(8, b"WAVE") {
            wav::read(&bytes, start).map(|(header, it)| (header, Encoding::Wav(it)))
        } else if has(0, b"OggS") {
            ogg::read(&bytes, start).map(|(header, it)| (header, Encoding::Vorbis(it)))
        } else if let Some((.., format)) = OTHERS.iter().find(|(at, mark, _)| has(*at, mark)) {
            Err(format!(
                "it is {format}. Export it as Ogg Vorbis, or as a plain WAV"
            ))
        } else if let Some(first) = mp3::find_start(&bytes, start) {
            mp3::read(&bytes, first).map(|(header, it)| (header, Encoding::Mp3(it)))
        } else {
            return Err("not a WAV or Ogg Vorbis file, nor an MP3; convert it to one".into());
        };
        let refusal = |why| format!("cannot be played: {why}");
        let (mut header, encoding) = found.map_err(refusal)?;
        header.check().map_err(refusal)?;
        Ok(Self {
            name: name.into(),
            damage: header.damage.take().map_or_else(OnceLock::new, Into::into),
            bytes,
            header,
            encoding,
        })
    }

    pub fn note_damage(&self, why: String) {
        self.damage.get_or_init(|| why);
    }

    pub fn note_damage_at(&self, frame: u64) {
        self.note_damage(header::damaged_at(frame, self.header.rate));
    }

    /// Notes the damage that checksums show, which is too slow to do on each load.
    pub fn verify(&self) {
        if let Encoding::Vorbis(layout) = &self.encoding
            && let Some(frame) = layout.first_damage(&self.bytes)
        {
            self.note_damage_at(frame);
        }
    }
}
