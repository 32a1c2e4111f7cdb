//! From a file's bytes to plain values. Its contents say which format it is, not its name.
//!
//! Errors are text about the file as a whole: the caller adds its name.

mod aseprite;
mod gif;
mod jpeg;
mod picture;
mod png;
mod unread;

pub use picture::{Format, Frames, Picture, Slice, SliceKey, Tag, Timeline, blank, check_size};

use picture::Result;
use std::io::Read;

type Open = fn(&[u8]) -> Result<Picture<'_>>;
type Unpack = fn(&[u8]) -> Result<Box<dyn Read + '_>>;

/// The decoders that a program has, besides PNG's.
///
/// Nothing else refers to them, so the linker drops those that are `None`. A game's build step
/// takes from [`ALL`](Self::ALL) the ones that its assets need.
#[derive(Clone, Copy, Debug)]
pub struct Decoders {
    pub aseprite: Option<Open>,
    pub gif: Option<Open>,
    pub jpeg: Option<Open>,
    pub zstd: Option<Unpack>,
}

impl Decoders {
    pub const ALL: Self = Self {
        aseprite: Some(aseprite::open),
        gif: Some(gif::open),
        jpeg: Some(jpeg::open),
        zstd: Some(unzstd),
    };

    pub const NONE: Self = Self {
        aseprite: None,
        gif: None,
        jpeg: None,
        zstd: None,
    };

    /// Reads an image's headers, and leaves its pixels until they are asked for.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Picture<'a>> {
        let open = match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(png::open as Open),
            [0xff, 0xd8, 0xff, ..] => self.jpeg,
            [b'G', b'I', b'F', b'8', ..] => self.gif,
            [_, _, _, _, 0xe0, 0xa5, ..] => self.aseprite,
            _ => return Err(unread::why(bytes)),
        };
        open.ok_or(LEFT_OUT)?(bytes)
    }

    /// A reader of what Zstandard has packed into `bytes`.
    pub fn unzstd<'a>(&self, bytes: &'a [u8]) -> Result<Box<dyn Read + 'a>> {
        self.zstd.ok_or(LEFT_OUT)?(bytes)
    }
}

const LEFT_OUT: &str = "this build has no decoder for it, since none of its assets needed one";

fn unzstd(bytes: &[u8]) -> Result<Box<dyn Read + '_>> {
    match ruzstd::decoding::StreamingDecoder::new(bytes) {
        Ok(reader) => Ok(Box::new(reader)),
        Err(_) => Err("it is not Zstandard".into()),
    }
}
