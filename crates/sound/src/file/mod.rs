//! What a sound file holds, found without decoding it. `update` may ask for a sound's length, so
//! this is the same code on every platform, and is there without the `audio` feature too.

// Where the samples lie matters only to the decoders.
#![cfg_attr(not(feature = "audio"), allow(dead_code))]

pub mod mp3;
pub mod ogg;
pub mod wav;

pub struct Header {
    /// Frames a second. A frame is one sample for each channel.
    pub rate: u32,
    pub channels: usize,
    pub frames: u64,
    pub encoding: Encoding,
    /// What is wrong with a file of which the rest plays.
    pub damage: Option<String>,
}

pub enum Encoding {
    Wav(wav::Layout),
    Vorbis(ogg::Layout),
    Mp3(mp3::Layout),
}

impl Header {
    /// Knows a file by its content, whatever its name says.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let start = after_tags(bytes, 0);
        let header = if has(bytes, start, b"RIFF") && has(bytes, start + 8, b"WAVE") {
            wav::read(bytes, start)
        } else if has(bytes, start, b"OggS") {
            ogg::read(bytes, start)
        } else if let Some(first) = mp3::find_start(bytes, start) {
            mp3::read(bytes, first)
        } else {
            return Err("not a WAV or Ogg Vorbis file, nor an MP3; convert it to one".into());
        };
        let header = header.and_then(Self::playable);
        header.map_err(|why| format!("cannot be played: {why}"))
    }

    fn playable(self) -> Result<Self, String> {
        let Self { rate, channels, .. } = self;
        if !(1..=2).contains(&channels) {
            Err(format!(
                "it has {channels} channels. Export it as mono or stereo"
            ))
        } else if !(1000..=768_000).contains(&rate) {
            Err(format!("its sample rate is {rate} Hz. Export it at 48 kHz"))
        } else if self.frames == 0 {
            Err("it is empty".into())
        } else {
            Ok(self)
        }
    }
}

/// Says where a file is damaged.
pub fn damaged_at(frame: u64, rate: u32) -> String {
    let second = frame / u64::from(rate.max(1));
    format!("it is damaged at {}:{:02}", second / 60, second % 60)
}

/// Passes over any ID3v2 tags at `at`. Taggers put them in front of every kind of file.
fn after_tags(bytes: &[u8], mut at: usize) -> usize {
    while let Some([b'I', b'D', b'3', 2..=4, _, flags, size @ ..]) = array::<10>(bytes, at) {
        let size = size
            .iter()
            .fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        at += 10 + size + footer;
    }
    at
}

fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn has(bytes: &[u8], at: usize, text: &[u8]) -> bool {
    bytes.get(at..).is_some_and(|rest| rest.starts_with(text))
}
