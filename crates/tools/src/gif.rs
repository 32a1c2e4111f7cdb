//! Frames into a looping GIF. Times are in hundredths of a second, as the format has them.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

/// Browsers slow down anything quicker than 2.
const SHORTEST: u64 = 3;
const LONGEST: u64 = 12;
/// Ten seconds, or anything shorter, may take this much: under itch.io's limit of 3 MB for a cover.
const BUDGET: u64 = 2_900_000;
/// The index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;

pub struct Gif {
    width: usize,
    height: usize,
    frames: Vec<Frame<'static>>,
    /// The last picture added.
    shown: Vec<u8>,
    time: u64,
    length: u64,
    bytes_left: u64,
}

impl Gif {
    pub fn new(width: u16, height: u16, length: u64) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
            frames: Vec::new(),
            shown: Vec::new(),
            time: 0,
            length,
            bytes_left: BUDGET * length.max(1000) / 1000,
        }
    }

    /// The moment that the next picture should show, unless the film is complete.
    pub fn next_frame_at(&self) -> Option<u64> {
        (self.time < self.length).then_some(self.time)
    }

    /// Adds RGBA pixels whose rows run upwards. A frame that takes many bytes is shown for longer,
    /// which keeps to the budget without touching the pixels or the speed.
    pub fn add(&mut self, picture: Vec<u8>) {
        let mut frame = self.changes(&picture);
        frame.make_lzw_pre_encoded();
        let bytes = (frame.buffer.len() + 2 * frame.palette.as_ref().map_or(0, Vec::len)) as u64;
        let time_left = self.length - self.time;
        let mut delay = (bytes * time_left)
            .div_ceil(self.bytes_left.max(1))
            .clamp(SHORTEST, LONGEST);
        if delay + SHORTEST > time_left {
            delay = time_left;
        }
        frame.delay = delay as u16;
        frame.dispose = DisposalMethod::Keep;
        self.frames.push(frame);
        self.time += delay;
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        self.shown = picture;
    }

    /// The rows that differ from the last picture.
    fn changes(&self, picture: &[u8]) -> Frame<'static> {
        let span =
            |y: usize| (self.height - 1 - y) * self.width * 4..(self.height - y) * self.width * 4;
        let before = |y: usize| self.shown.get(span(y)).unwrap_or_default();
        let differs = |&y: &usize| picture[span(y)] != *before(y);
        let top = (0..self.height).find(differs).unwrap_or(0);
        let rows = top..(top..self.height).rfind(differs).unwrap_or(top) + 1;
        let (width, height) = (self.width as u16, rows.len() as u16);

        let mut palette = Palette::new();
        let mut indices = vec![UNCHANGED; self.width * rows.len()];
        let mut lines = rows.clone().zip(indices.chunks_mut(self.width));
        let fits = lines.all(|(y, line)| !differs(&y) || palette.index(&picture[span(y)], line));
        let frame = if fits {
            Frame::from_palette_pixels(width, height, indices, palette.colours, Some(UNCHANGED))
        } else {
            let pixels = rows.flat_map(|y| picture[span(y)].as_chunks::<4>().0);
            let rgb = Vec::from_iter(pixels.flat_map(|&[r, g, b, _]| [r, g, b]));
            Frame::from_rgb_speed(width, height, &rgb, 20)
        };
        Frame {
            top: top as u16,
            ..frame
        }
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), self.width as u16, self.height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        for frame in &self.frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }
}

/// The exact colours of a frame. The crate's own search for them takes ten times as long.
struct Palette {
    colours: Vec<u8>,
    /// A hash table of colours and their indices, where `UNCHANGED` marks a free slot.
    slots: [(u32, u8); 1024],
}

impl Palette {
    fn new() -> Self {
        Self {
            colours: vec![0; 3],
            slots: [(0, UNCHANGED); 1024],
        }
    }

    /// Fills `indices` for a row of `pixels`, or returns false if that takes too many colours.
    /// It has no iterators, which are slow in a development build.
    fn index(&mut self, pixels: &[u8], indices: &mut [u8]) -> bool {
        let (mut x, width) = (0, indices.len());
        while x < width {
            let (r, g, b) = (pixels[4 * x], pixels[4 * x + 1], pixels[4 * x + 2]);
            let colour = (r as u32) << 16 | (g as u32) << 8 | b as u32;
            let mut slot = colour as usize % 1021;
            while self.slots[slot].1 != UNCHANGED && self.slots[slot].0 != colour {
                slot = (slot + 1) % 1024;
            }
            if self.slots[slot].1 == UNCHANGED {
                let Ok(index) = u8::try_from(self.colours.len() / 3) else {
                    return false;
                };
                self.slots[slot] = (colour, index);
                self.colours.extend([r, g, b]);
            }
            indices[x] = self.slots[slot].1;
            x += 1;
        }
        true
    }
}
