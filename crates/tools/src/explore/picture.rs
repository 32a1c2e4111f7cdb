//! What the explorer reached, drawn over the map.

use super::Reached;
use crate::backdrop;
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
        let blank = || backdrop::blank(area.size() * scale);
        let mut image = map.map_or_else(blank, |map| backdrop::of(map, scale));
        let size = uvec2(image.width.into(), image.height.into());
        for point in points {
            let middle = ((point - area.point()) * scale).as_uvec2();
            for offset in (0..25).map(|index| uvec2(index % 5, index / 5)) {
                let at = middle.saturating_add(offset).wrapping_sub(UVec2::splat(2));
                if at.cmplt(size).all() {
                    image.set_pixel(at.x, at.y, MAGENTA);
                }
            }
        }
        Some(backdrop::png(&image))
    }
}
