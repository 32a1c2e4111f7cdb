//! A font's glyphs on the GPU: a ring of pages, of which the oldest is emptied when all are full.

use super::raster::{Bitmap, PAGE_SIDE};
use crate::gpu;
use macroquad::prelude::*;
use std::collections::BTreeMap;

/// 32 MiB, and as many pixels as a 4K display has.
const MAX_PAGES: usize = 8;
/// The least room that a glyph takes, which bounds their number too.
const MIN_SIDE: u16 = 8;

/// The measures are in quarters of a pixel.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub glyph: u32,
    pub size: u16,
    /// How far right of a whole pixel the pen is.
    pub shift: i8,
    pub outline: u8,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    page: usize,
    /// With its clear border.
    source: Rect,
    corner: Vec2,
    stretch: f32,
}

#[derive(Default)]
pub struct Atlas {
    glyphs: BTreeMap<Key, Glyph>,
    pages: Vec<Texture2D>,
    /// `None` is the game's default.
    filter: Option<FilterMode>,
    /// The next glyph goes at `x` and `y` of `page`, in a row that reaches down to `bottom`.
    page: usize,
    x: u16,
    y: u16,
    bottom: u16,
}

impl Atlas {
    pub fn new(filter: Option<FilterMode>) -> Self {
        Self {
            filter,
            ..Self::default()
        }
    }

    pub fn glyph(&mut self, key: Key, rasterise: impl FnOnce() -> Bitmap) -> Glyph {
        if let Some(&glyph) = self.glyphs.get(&key) {
            return glyph;
        }
        let bitmap = rasterise();
        let Image { width, height, .. } = bitmap.image;
        let (x, y) = self.reserve(width.max(MIN_SIDE), height.max(MIN_SIDE));
        let page = &self.pages[self.page];
        page.update_part(
            &bitmap.image,
            x.into(),
            y.into(),
            width.into(),
            height.into(),
        );
        let glyph = Glyph {
            page: self.page,
            source: Rect::new(x.into(), y.into(), width.into(), height.into()),
            corner: bitmap.corner,
            stretch: bitmap.stretch,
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
            let page = Texture2D::from_rgba8(PAGE_SIDE, PAGE_SIDE, &clear);
            self.filter.inspect(|&filter| page.set_filter(filter));
            self.pages.push(page);
        }
        self.bottom = self.bottom.max(self.y + height);
        self.x += width;
        (self.x - width, self.y)
    }

    /// Draws `glyph` from a `pen` on the baseline. `pixel` is how large one of its pixels is drawn,
    /// and `slant` how far it leans.
    pub fn draw(&self, glyph: Glyph, pen: Vec2, pixel: f32, slant: f32, color: Color) {
        let Rect { x, y, w, h } = glyph.source;
        if w <= 2.0 {
            return;
        }
        // A tilted edge fades out into the border, so it needs half of that.
        let inset = match self.filter {
            Some(FilterMode::Linear) => 0.5,
            _ => 1.0,
        };
        let source = Rect::new(x + inset, y + inset, w - 2.0 * inset, h - 2.0 * inset);
        let pixel = pixel * glyph.stretch;
        let mut corners = gpu::upright(pen + (glyph.corner + inset) * pixel, source.size() * pixel);
        for corner in &mut corners {
            corner.x += (pen.y - corner.y) * slant;
        }
        let quad = gpu::quad(Vec2::splat(PAGE_SIDE.into()), source, corners, color);
        gpu::draw(&self.pages[glyph.page], &quad, &gpu::QUAD);
    }
}
