//! WAV: a list of chunks, of which three matter.

use super::bytes::array;
use super::header::{Header, JOINED, LoopPoints};

/// Sizes from here up are what a program writing to a pipe puts for "not known yet".
const UNKNOWN_SIZE: usize = 0x7fff_0000;

pub struct Layout {
    /// Where the first sample is.
    pub start: usize,
    /// The bytes in a sample.
    pub width: usize,
    pub is_float: bool,
}

pub fn read(bytes: &[u8], start: usize) -> Result<(Header, Layout), String> {
    let (mut format, mut data, mut loop_points) = (None, None, None);
    let mut at = start + 12;
    while let Some([id @ .., a, b, c, d]) = array::<8>(bytes, at) {
        at += 8;
        let (size, left) = (u32::from_le_bytes([a, b, c, d]) as usize, bytes.len() - at);
        // Whatever follows the sound may be broken, and does no harm.
        let has_sound = format.is_some() && data.is_some();
        if size > left && size < UNKNOWN_SIZE && !has_sound {
            return Err("it is cut short. Export or copy it again".into());
        }
        let size = size.min(left);
        match &id {
            b"fmt " if size >= 16 && !has_sound => format = Some(&bytes[at..at + size]),
            b"data" if !has_sound => data = Some((at, size)),
            b"smpl" => loop_points = first_loop(&bytes[at..at + size]),
            b"RIFF" => return Err(JOINED.into()),
            _ => {}
        }
        at += size;
        // A chunk of odd size is followed by a zero, which some programs forget.
        if size % 2 == 1 && !bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
            at += 1;
        }
    }
    let (Some(format), Some((start, size))) = (format, data) else {
        return Err("its format or its samples are missing. Export it again".into());
    };
    let field = |at| array(format, at).map_or(0, u16::from_le_bytes);
    let kind = match field(0) {
        0xfffe => field(24), // "extensible": the kind comes later
        kind => kind,
    };
    let (channels, width) = (usize::from(field(2)), usize::from(field(14)).div_ceil(8));
    // 24 bits may be stored in four bytes.
    let stored = usize::from(field(12)) / channels.max(1);
    let width = if (width, stored) == (3, 4) { 4 } else { width };
    let is_float = match (kind, width) {
        (1, 1..=4) => false,
        (3, 4 | 8) => true,
        _ => return Err("it is a compressed WAV. Export it as 16-bit PCM".into()),
    };
    let header = Header {
        rate: array(format, 4).map_or(0, u32::from_le_bytes),
        channels,
        frames: (size / width / channels.max(1)) as u64,
        loop_points: loop_points.unwrap_or_default(),
        damage: None,
    };
    let layout = Layout {
        start,
        width,
        is_float,
    };
    Ok((header, layout))
}

/// From a `smpl` chunk, which gives the first and the last frame of each of its loops.
fn first_loop(chunk: &[u8]) -> Option<LoopPoints> {
    let field = |at| array(chunk, at).map(|it| u64::from(u32::from_le_bytes(it)));
    let (loops, start, last) = (field(28)?, field(44)?, field(48)?);
    // Some editors write a last frame of 0 when none was chosen.
    let end = (last > 0).then_some(last + 1);
    (loops > 0).then_some(LoopPoints::Set { start, end })
}

impl Layout {
    /// The sample at `index`, from -1 to 1.
    pub fn sample(&self, bytes: &[u8], index: usize) -> f32 {
        let at = self.start + index * self.width;
        let whole = |bytes| i32::from_le_bytes(bytes) as f32 / 2_147_483_648.0;
        // A little past 1 is common, and the limiter takes it. Far past would silence all else.
        let float = |sample: f32| if sample.abs() <= 16.0 { sample } else { 0.0 };
        match bytes[at..at + self.width] {
            [a, b, c, d] if self.is_float => float(f32::from_le_bytes([a, b, c, d])),
            [a, b, c, d, e, f, g, h] => float(f64::from_le_bytes([a, b, c, d, e, f, g, h]) as f32),
            [a] => whole([0, 0, 0, a ^ 0x80]),
            [a, b] => whole([0, 0, a, b]),
            [a, b, c] => whole([0, a, b, c]),
            [a, b, c, d] => whole([a, b, c, d]),
            _ => 0.0,
        }
    }
}
