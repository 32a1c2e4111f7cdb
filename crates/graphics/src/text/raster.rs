//! From a glyph's outline to pixels.

use super::atlas::{Bitmap, PAGE_SIDE};
use ab_glyph_rasterizer::{Rasterizer, point};
use macroquad::math::{Rect, Vec2, vec2};
use tickquad_decode::blank;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// `scale` is in pixels to one of the font's units.
pub fn rasterise(face: &Face, glyph: GlyphId, scale: f32) -> Bitmap {
    let mut outline = Outline::default();
    face.outline_glyph(glyph, &mut outline);
    let low = outline
        .points
        .iter()
        .copied()
        .reduce(Vec2::min)
        .unwrap_or_default();
    let high = outline
        .points
        .iter()
        .copied()
        .reduce(Vec2::max)
        .unwrap_or_default();
    // A glyph too large for a page is made smaller, and stretched when it is drawn.
    let fitted = scale.min((PAGE_SIDE - 8) as f32 / (high - low).max_element());
    // One clear pixel all round keeps filtering from reaching the next glyph.
    let corner = (low * fitted).floor() - 1.0;
    let size = (high * fitted).ceil() + 1.0 - corner;

    let mut image = blank(size.x as usize, size.y as usize);
    let mut raster = Rasterizer::new(image.width(), image.height());
    let points = outline.points.iter().map(|&at| at * fitted - corner);
    let points = Vec::from_iter(points.map(|at| point(at.x, at.y)));
    for &(start, end) in &outline.curves {
        match points[start..=end] {
            [a, b] => raster.draw_line(a, b),
            [a, b, c] => raster.draw_quad(a, b, c),
            [a, b, c, d] => raster.draw_cubic(a, b, c, d),
            _ => {}
        }
    }
    let pixels = image.bytes.as_chunks_mut().0;
    raster.for_each_pixel(|index, cover| {
        pixels[index] = [255, 255, 255, (cover * 255.0 + 0.5) as u8]
    });
    let stretch = scale / fitted;
    let (corner, size) = ((corner + 1.0) * stretch, (size - 2.0) * stretch);
    let place = Rect::new(corner.x, corner.y, size.x, size.y);
    Bitmap { image, place }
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
