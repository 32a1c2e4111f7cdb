//! From a glyph to pixels.

use ab_glyph_rasterizer::{Rasterizer, point};
use macroquad::prelude::{Image, Vec2, vec2};
use tickquad_decode::blank;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

pub const PAGE_SIDE: u16 = 1024;

/// What a font draws for a character.
#[derive(Clone, Copy)]
pub struct Letter {
    pub glyph: u32,
    /// In the font's own units.
    pub advance: f32,
}

pub struct Bitmap {
    /// With a clear border of one pixel, which keeps filtering from reaching the next glyph.
    pub image: Image,
    /// Where the image's top left is, in its own pixels from the pen on the baseline.
    pub corner: Vec2,
    /// A glyph too large for a page is made smaller, and stretched by this when it is drawn.
    pub stretch: f32,
}

impl Bitmap {
    /// A clear bitmap for what lies between `low` and `high` pixels, and an `outline` round it.
    pub fn covering(low: Vec2, high: Vec2, outline: f32) -> Self {
        let room = f32::from(PAGE_SIDE - 8) - 2.0 * outline.ceil();
        let stretch = ((high - low).max_element() / room).max(1.0);
        let margin = 1.0 + outline.ceil();
        let corner = (low / stretch).floor() - margin;
        let size = (high / stretch).ceil() + margin - corner;
        Self {
            image: blank(size.x as usize, size.y as usize),
            corner,
            stretch,
        }
    }

    /// Makes the glyph white, and thicker by `outline` all round, with `square` or round corners.
    pub fn thickened(mut self, outline: f32, square: bool) -> Self {
        if outline == 0.0 {
            return self;
        }
        let (width, radius) = (self.image.width(), outline / self.stretch);
        let pixels = self.image.bytes.as_chunks_mut::<4>().0;
        let cover = Vec::from_iter(pixels.iter().map(|pixel| pixel[3]));
        pixels.iter_mut().for_each(|pixel| pixel[..3].fill(255));
        // Each pixel of the brush: how far on in the image it is, and what it adds to the cover.
        let (reach, mut brush) = (radius.ceil() as isize, Vec::new());
        for (x, y) in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
            let away = vec2(x as f32, y as f32).abs();
            let distance = if square {
                away.max_element()
            } else {
                away.length()
            };
            brush.push((y * width as isize + x, ((radius - distance) * 255.0) as i32));
        }
        brush.retain(|&(_, more)| more > -255);
        // Only the glyph's edge needs brushing.
        let is_edge =
            |at: usize| [at - 1, at + 1, at - width, at + width].map(|at| cover[at]) != [255; 4];
        let margin = (reach as usize).max(1) * (width + 1);
        for at in (margin..cover.len() - margin).filter(|&at| cover[at] > 0 && is_edge(at)) {
            for &(offset, more) in &brush {
                let alpha = &mut pixels[at.wrapping_add_signed(offset)][3];
                *alpha = (i32::from(cover[at]) + more).clamp((*alpha).into(), 255) as u8;
            }
        }
        self
    }
}

/// `scale` is in pixels to one of the font's units. `shift` moves it right by part of a pixel.
pub fn rasterise(face: &Face, glyph: GlyphId, scale: f32, shift: f32, outline: f32) -> Bitmap {
    let mut shape = Outline::default();
    face.outline_glyph(glyph, &mut shape);
    let points = shape.points.iter().map(|&at| at * scale + vec2(shift, 0.0));
    let low = points.clone().reduce(Vec2::min).unwrap_or_default();
    let high = points.clone().reduce(Vec2::max).unwrap_or_default();
    let mut bitmap = Bitmap::covering(low, high, outline);

    let mut raster = Rasterizer::new(bitmap.image.width(), bitmap.image.height());
    let points = points.map(|at| at / bitmap.stretch - bitmap.corner);
    let points = Vec::from_iter(points.map(|at| point(at.x, at.y)));
    for &(start, end) in &shape.curves {
        match points[start..=end] {
            [a, b] => raster.draw_line(a, b),
            [a, b, c] => raster.draw_quad(a, b, c),
            [a, b, c, d] => raster.draw_cubic(a, b, c, d),
            _ => {}
        }
    }
    let pixels = bitmap.image.bytes.as_chunks_mut().0;
    raster.for_each_pixel(|index, cover| {
        pixels[index] = [255, 255, 255, (cover * 255.0 + 0.5) as u8];
    });
    bitmap.thickened(outline, false)
}

/// In the font's units, with y down.
#[derive(Default)]
struct Outline {
    points: Vec<Vec2>,
    /// The first and last point of each line or Bézier curve.
    curves: Vec<(usize, usize)>,
    start: Vec2,
}

impl Outline {
    fn add(&mut self, points: &[Vec2]) {
        let first = self.points.len().saturating_sub(1);
        self.points.extend(points);
        self.curves.push((first, self.points.len() - 1));
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = vec2(x, -y);
        self.points.push(self.start);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[vec2(x, -y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(&[vec2(x1, -y1), vec2(x, -y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(&[vec2(x1, -y1), vec2(x2, -y2), vec2(x, -y)]);
    }

    fn close(&mut self) {
        self.add(&[self.start]);
    }
}
