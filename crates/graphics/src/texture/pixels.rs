//! Getting pixels ready to be filtered.
//!
//! Colours are never multiplied by their alpha, since macroquad's functions and games' shaders
//! expect them plain. Clear pixels take their neighbours' colour instead.

use macroquad::prelude::{Image, Rect, UVec2, Vec2};
use tickquad_decode::blank;

/// Red, green and blue, each weighted by alpha, and then alpha.
#[derive(Clone, Copy, Default)]
struct Sum([u32; 4]);

impl Sum {
    #[inline(always)]
    fn add(&mut self, [r, g, b, a]: [u8; 4]) {
        let a = a as u32;
        self.0[0] += r as u32 * a;
        self.0[1] += g as u32 * a;
        self.0[2] += b as u32 * a;
        self.0[3] += a;
    }

    /// The mean colour, with this `alpha`.
    fn color(self, alpha: u8) -> [u8; 4] {
        let [r, g, b, weight] = self.0;
        let mean = |sum: u32| ((sum + weight / 2) / weight.max(1)) as u8;
        [mean(r), mean(g), mean(b), alpha]
    }
}

/// The left, top, width and height of `area`.
fn in_pixels(area: Rect) -> [usize; 4] {
    [area.x, area.y, area.w, area.h].map(|n| n as usize)
}

/// The `area` of `image`, with its width and its height halved so many times, rounding up.
pub fn shrunk(image: &Image, area: Rect, halvings: UVec2) -> Image {
    let [left, top, width, height] = in_pixels(area);
    let row = |y| &image.bytes.as_chunks().0[(top + y) * image.width() + left..][..width];
    let (across, down) = (1 << halvings.x, 1 << halvings.y);
    let mut small = blank(width.div_ceil(across), height.div_ceil(down));
    let mut sums = vec![Sum::default(); small.width()];
    for (y, to) in small
        .bytes
        .as_chunks_mut()
        .0
        .chunks_mut(sums.len())
        .enumerate()
    {
        if halvings == UVec2::ZERO {
            to.copy_from_slice(row(y));
            continue;
        }
        let (rows, sums) = (y * down..height.min((y + 1) * down), &mut sums[..]);
        sums.fill(Sum::default());
        for from in rows.clone().map(row) {
            for (x, &pixel) in from.iter().enumerate() {
                sums[x >> halvings.x].add(pixel);
            }
        }
        for (x, sum) in sums.iter().enumerate() {
            let count = (rows.len() * across.min(width - x * across)) as u32;
            to[x] = sum.color(((sum.0[3] + count / 2) / count) as u8);
        }
    }
    small
}

/// Gives each clear pixel of `area` the colour of those that it touches. Filtering mixes it into
/// their edge, and most painting programs leave it black.
pub fn bleed(image: &mut Image, area: Rect) {
    let ([left, top, width, height], stride) = (in_pixels(area), image.width());
    let pixels = &mut image.bytes.as_chunks_mut::<4>().0[top * stride + left..];
    let near = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
    let recolor = |pixels: &mut [[u8; 4]], x: usize, y: usize| {
        if pixels[y * stride + x][3] == 0 {
            let mut sum = Sum::default();
            for row in near(y, height) {
                near(x, width).for_each(|column| sum.add(pixels[row * stride + column]));
            }
            pixels[y * stride + x] = sum.color(0);
        }
    };
    // Only where a clear pixel meets another kind is there work to do.
    for y in 0..height {
        for x in 0..width {
            let at = y * stride + x;
            let is_clear = pixels[at][3] == 0;
            if x > 0 && is_clear != (pixels[at - 1][3] == 0) {
                let clear = if is_clear { x } else { x - 1 };
                near(y, height).for_each(|row| recolor(pixels, clear, row));
            }
            if y > 0 && is_clear != (pixels[at - stride][3] == 0) {
                recolor(pixels, x, if is_clear { y } else { y - 1 });
            }
        }
    }
}

/// `image` with its edge repeated `border` times all round.
pub fn bordered(image: &Image, border: usize) -> Image {
    let (width, height) = (image.width(), image.height());
    let mut large = blank(width + 2 * border, height + 2 * border);
    let to = large.bytes.as_chunks_mut::<4>().0;
    let rows = to.chunks_mut(width + 2 * border).skip(border);
    for (to, from) in rows.zip(image.bytes.as_chunks().0.chunks(width)) {
        to[border..][..width].copy_from_slice(from);
    }
    let inside = whole(image).offset(Vec2::splat(border as f32));
    repeat_edge(&mut large, inside, border);
    large
}

/// Repeats the edge of `area` over the `border` pixels around it.
pub fn repeat_edge(image: &mut Image, area: Rect, border: usize) {
    let ([left, top, width, height], stride) = (in_pixels(area), image.width());
    let pixels = image.bytes.as_chunks_mut::<4>().0;
    for row in pixels.chunks_mut(stride).skip(top).take(height) {
        let (first, last) = (row[left], row[left + width - 1]);
        row[left - border..left].fill(first);
        row[left + width..][..border].fill(last);
    }
    let start = |y: usize| y * stride + left - border;
    for y in (top - border..top).chain(top + height..top + height + border) {
        let from = start(y.clamp(top, top + height - 1));
        pixels.copy_within(from..from + width + 2 * border, start(y));
    }
}

/// Whether anything shows in the outermost rows and columns.
pub fn reaches_edge(image: &Image) -> bool {
    let (pixels, width) = (image.bytes.as_chunks::<4>().0, image.width());
    let sides = pixels
        .chunks(width)
        .flat_map(|row| [&row[0], &row[width - 1]]);
    let ends = pixels[..width]
        .iter()
        .chain(&pixels[pixels.len() - width..]);
    sides.chain(ends).any(|pixel| pixel[3] > 0)
}

pub fn whole(image: &Image) -> Rect {
    Rect::new(0.0, 0.0, image.width.into(), image.height.into())
}
