//! A font's glyphs on the GPU: a ring of pages, of which the oldest is emptied when all are full.

use crate::gpu;
use macroquad::prelude::*;
use std::collections::BTreeMap;

pub const PAGE_SIDE: u16 = 1024;
/// 32 MiB, and as many pixels as a 4K display has.
const MAX_PAGES: usize = 8;
/// The least room that a glyph takes, which bounds their number too.
const MIN_SIDE: u16 = 8;

/// A glyph's id, and its size in pixels.
type Key = (u16, u16);

pub struct Bitmap {
    /// With a clear border of one pixel.
    pub image: Image,
    /// Where the part inside the border goes, in pixels from the pen on the baseline.
    pub place: Rect,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    page: usize,
    source: Rect,
    place: Rect,
}

#[derive(Default)]
pub struct Atlas {
    glyphs: BTreeMap<Key, Glyph>,
    pages: Vec<Texture2D>,
    /// The next glyph goes at `x` and `y` of `page`, in a row that reaches down to `bottom`.
    page: usize,
    x: u16,
    y: u16,
    bottom: u16,
}

impl Atlas {
    pub fn glyph(&mut self, key: Key, rasterise: impl FnOnce() -> Bitmap) -> Glyph {
        if let Some(&glyph) = self.glyphs.get(&key) {
            return glyph;
        }
        let Bitmap { image, place } = rasterise();
        let (x, y) = self.reserve(image.width.max(MIN_SIDE), image.height.max(MIN_SIDE));
        let (page, width, height) = (self.page, image.width, image.height);
        self.pages[page].update_part(&image, x.into(), y.into(), width.into(), height.into());
        let [x, y, width, height] = [x + 1, y + 1, width - 2, height - 2].map(f32::from);
        let source = Rect::new(x, y, width, height);
        let glyph = Glyph {
            page,
            source,
            place,
        };
        self.glyphs.insert(key, glyph);
        glyph
    }

    fn reserve(&mut self, width: u16, height: u16) -> (u16, u16) {
        if self.x + width > PAGE_SIDE {
            (self.x, self.y) = (0, self.bottom);
        }
        if self.y + height > PAGE_SIDE {
            (self.x, self.y, self.bottom) = (0, 0, 0);
            self.page = (self.page + 1) % MAX_PAGES;
            self.glyphs.retain(|_, glyph| glyph.page != self.page);
            // Text that is queued may still need what is about to be overwritten.
            gpu::flush();
        }
        if self.page == self.pages.len() {
            let clear = vec![0; usize::from(PAGE_SIDE).pow(2) * 4];
            self.pages
                .push(Texture2D::from_rgba8(PAGE_SIDE, PAGE_SIDE, &clear));
        }
        self.bottom = self.bottom.max(self.y + height);
        self.x += width;
        (self.x - width, self.y)
    }

    /// `pixel` is how large one of the glyph's pixels is drawn.
    pub fn draw(&self, glyph: Glyph, pen: Vec2, pixel: f32, color: Color) {
        if glyph.source.w > 0.0 {
            let (page, place) = (&self.pages[glyph.page], glyph.place);
            let corners = gpu::upright(pen + place.point() * pixel, place.size() * pixel);
            let size = Vec2::splat(PAGE_SIDE.into());
            let quad = gpu::quad(size, glyph.source, corners, color);
            gpu::draw(page, &quad, &gpu::QUAD);
        }
    }
}
