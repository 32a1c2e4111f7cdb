//! What the explorer reached, drawn over the map.

use super::Reached;
use macroquad::prelude::*;

/// The picture's longer side, in pixels, at most.
const SIDE: f32 = 2048.0;

impl Reached<'_> {
    /// A PNG file, unless the round has no trace to draw.
    pub fn picture(&self) -> Option<Vec<u8>> {
        let points = self.points();
        let map = self.search.states().next()?.map(self.table.data);
        let around = |at: &Vec2| Rect::new(at.x - 8.0, at.y - 8.0, 16.0, 16.0);
        let all = points.iter().map(around).reduce(Rect::combine_with)?;
        let area = map.map_or(all, |map| map.bounds());
        let scale = (SIDE / area.size().max_element()).min(4.0);
        let size = (area.size() * scale).as_uvec2().max(UVec2::ONE);
        let mut image = Image::gen_image_color(size.x as u16, size.y as u16, BLACK);
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            let at = area.point() + uvec2(x, y).as_vec2() / scale;
            if map.is_some_and(|map| map.is_solid(map.cell_at(at))) {
                image.set_pixel(x, y, GRAY);
            }
        }
        for point in points {
            let middle = ((point - area.point()) * scale).as_uvec2();
            for offset in (0..25).map(|index| uvec2(index % 5, index / 5)) {
                let at = middle.saturating_add(offset).wrapping_sub(UVec2::splat(2));
                if at.cmplt(size).all() {
                    image.set_pixel(at.x, at.y, MAGENTA);
                }
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        (encoder.write_header().ok()?.write_image_data(&image.bytes)).ok()?;
        Some(file)
    }
}
