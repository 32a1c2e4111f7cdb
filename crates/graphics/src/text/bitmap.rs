//! Fonts whose glyphs are pictures: the built-in one, and BMFonts. Their glyphs are resampled for
//! the screen as outlines are, so they are crisp at any scale and under any filter.

use super::raster::{Bitmap, Letter};
use macroquad::prelude::*;
use std::collections::BTreeMap;
use tickquad_decode::{Decoders, Picture};

/// The cells of `font.png` after ASCII and U+00A0 to U+017F. The last stands in for the unknown.
const EXTRA: &str = "‘’“”–—…€←↑→↓▶▼♥ȘșȚț\u{fffd}";

/// The measures are in the pictures' pixels.
#[derive(Default)]
pub struct BitmapFace {
    pub size: f32,
    pub ascent: f32,
    pub line_height: f32,
    /// By code point.
    pub cells: BTreeMap<u32, Cell>,
    pub kerning: BTreeMap<(u32, u32), f32>,
    pub pages: Vec<Image>,
    /// Whether its pixels are enlarged as squares, and not blended.
    pub is_pixel_art: bool,
}

pub struct Cell {
    pub page: usize,
    pub source: Rect,
    /// From the pen at the top of the line.
    pub offset: Vec2,
    pub advance: f32,
    /// The channel that holds the glyph's shape, if it has no colours of its own.
    pub channel: Option<usize>,
}

impl BitmapFace {
    /// `font.png` is a grid of 8×12 cells, whose glyphs are as wide as their pixels.
    pub fn built_in() -> Self {
        let picture = Decoders::NONE.open(include_bytes!("font.png"));
        let image = (picture.and_then(Picture::first_frame)).expect("it is a valid PNG");
        let letters = (' '..='~').chain('\u{a0}'..='\u{17f}').chain(EXTRA.chars());
        let mut cells = BTreeMap::new();
        for (index, letter) in letters.enumerate() {
            let (left, top) = (index % 16 * 8, index / 16 * 12);
            let alpha = |x, y| image.bytes[((top + y) * image.width() + left + x) * 4 + 3];
            let last = (0..8).rfind(|&x| (0..12).any(|y| alpha(x, y) > 0));
            let width = last.map_or(0.0, |last| last as f32 + 1.0);
            let cell = Cell {
                page: 0,
                source: Rect::new(left as f32, top as f32, width, 12.0),
                offset: Vec2::ZERO,
                advance: last.map_or(3.0, |_| width + 1.0),
                channel: None,
            };
            cells.insert(letter.into(), cell);
        }
        Self {
            size: 12.0,
            ascent: 10.0,
            line_height: 12.0,
            cells,
            kerning: BTreeMap::new(),
            pages: vec![image],
            is_pixel_art: true,
        }
    }

    pub fn letter(&self, glyph: u32) -> Option<Letter> {
        let advance = self.cells.get(&glyph)?.advance;
        Some(Letter { glyph, advance })
    }

    /// The glyph for a font size of `pixels`. Each pixel is the mean of the area that it covers.
    pub fn rasterise(&self, glyph: u32, pixels: f32, outline: f32) -> Bitmap {
        let (cell, scale) = (&self.cells[&glyph], pixels / self.size);
        let low = (cell.offset - vec2(0.0, self.ascent)) * scale;
        let mut bitmap = Bitmap::covering(low, low + cell.source.size() * scale, outline);
        // One of the new pixels, and the first one's middle, in the old pixels of the cell.
        let step = bitmap.stretch / scale;
        let first = (bitmap.corner + 0.5) * step - low / scale;
        // Covering at least a whole old pixel is what blends between them.
        let span = if self.is_pixel_art {
            step
        } else {
            step.max(1.0)
        };
        let (width, height) = (bitmap.image.width(), bitmap.image.height());
        let Rect { x, y, w, h } = cell.source;
        let columns = shares(width, first.x, step, span, x, w);
        let rows = shares(height, first.y, step, span, y, h);
        let pixels = bitmap.image.bytes.as_chunks_mut::<4>().0;
        for (y, row) in rows.iter().enumerate() {
            if y > 0 && *row == rows[y - 1] {
                pixels.copy_within((y - 1) * width..y * width, y * width);
                continue;
            }
            for (x, column) in columns.iter().enumerate() {
                pixels[y * width + x] = self.mean(cell, row, column);
            }
        }
        // Filtering mixes in the colour of clear pixels, so they get that of the glyph's edge.
        let [r, g, b, _] = *pixels.iter().find(|it| it[3] > 0).unwrap_or(&[0; 4]);
        (pixels.iter_mut().filter(|it| it[3] == 0)).for_each(|it| *it = [r, g, b, 0]);
        bitmap.thickened(outline, self.is_pixel_art)
    }

    fn mean(&self, cell: &Cell, rows: &[(usize, f32)], columns: &[(usize, f32)]) -> [u8; 4] {
        let (page, mut sum) = (&self.pages[cell.page], Vec4::ZERO);
        for &(y, share_y) in rows {
            for &(x, share_x) in columns {
                let pixel = page.bytes.as_chunks::<4>().0[y * page.width() + x];
                let pixel = cell.channel.map_or(pixel, |it| [255, 255, 255, pixel[it]]);
                let [r, g, b, alpha] = pixel.map(f32::from);
                sum += vec4(r, g, b, 1.0) * (alpha * share_x * share_y);
            }
        }
        let color = sum.truncate() / sum.w;
        [color.x, color.y, color.z, sum.w].map(|it| (it + 0.5) as u8)
    }
}

/// For each of `count` new pixels along one side: the old pixels that it covers, and the share of
/// each. The cell has `length` of them from `start`.
fn shares(
    count: usize,
    first: f32,
    step: f32,
    span: f32,
    start: f32,
    length: f32,
) -> Vec<Vec<(usize, f32)>> {
    let of_pixel = |index: usize| {
        let from = first + index as f32 * step - span / 2.0;
        let is_border = index == 0 || index == count - 1;
        let end = if is_border {
            0.0
        } else {
            (from + span).ceil().min(length)
        };
        let share = |old: f32| ((old + 1.0).min(from + span) - old.max(from)) / span;
        // Rounded, so that rows which are alike compare as equal.
        let shares = (from as usize..end as usize).map(|old| {
            (
                start as usize + old,
                (share(old as f32) * 1024.0).round() / 1024.0,
            )
        });
        Vec::from_iter(shares.filter(|&(_, share)| share > 0.0))
    };
    (0..count).map(of_pixel).collect()
}
