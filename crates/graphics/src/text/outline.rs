//! TrueType and OpenType fonts. A letter is looked up when first measured, and rasterised when
//! first drawn, so a large font costs little more than its file.

use super::atlas::Atlas;
use super::raster;
use crate::canvas;
use macroquad::prelude::*;
use std::borrow::Cow;
use std::cell::RefCell;
use ttf_parser::{Face, GlyphId};

/// Larger text is enlarged from glyphs of this many pixels.
const MAX_PIXELS: f32 = 768.0;

pub struct OutlineFace {
    bytes: Cow<'static, [u8]>,
    /// These three are in the font's own units.
    em: f32,
    ascent: f32,
    line_height: f32,
    /// By code point.
    letters: RefCell<Vec<Option<Letter>>>,
    atlas: RefCell<Atlas>,
}

#[derive(Clone, Copy, Default)]
struct Letter {
    glyph: GlyphId,
    advance: u16,
    known: bool,
}

impl OutlineFace {
    pub fn new(bytes: Cow<'static, [u8]>) -> Result<Self, String> {
        if bytes.starts_with(b"wOF") {
            return Err(
                "this is a WOFF font, which tickquad does not read; use its TTF or OTF".into(),
            );
        }
        let face = Face::parse(&bytes, 0).map_err(|why| format!("not a TTF or OTF font: {why}"))?;
        let ascent = f32::from(face.ascender());
        Ok(Self {
            em: face.units_per_em().into(),
            ascent,
            line_height: ascent - f32::from(face.descender()) + f32::from(face.line_gap()),
            bytes,
            letters: RefCell::default(),
            atlas: RefCell::default(),
        })
    }

    /// It borrows the bytes, so it cannot be kept beside them. It only finds the tables.
    fn face(&self) -> Face<'_> {
        Face::parse(&self.bytes, 0).expect("it was parsed in `new`")
    }

    pub fn line_height(&self, size: f32) -> f32 {
        (self.line_height * size / self.em).ceil()
    }

    pub fn advance(&self, letter: char, size: f32) -> f32 {
        f32::from(self.letter(letter).advance) * size / self.em
    }

    pub fn has(&self, letter: char) -> bool {
        self.letter(letter).known
    }

    fn letter(&self, letter: char) -> Letter {
        let (mut letters, index) = (self.letters.borrow_mut(), letter as usize);
        if letters.len() <= index {
            letters.resize(index + 1, None);
        }
        *letters[index].get_or_insert_with(|| look_up(&self.face(), letter))
    }

    pub fn draw(&self, letter: char, at: Vec2, size: f32, color: Color) {
        // Glyphs are rasterised for the screen and shrunk to the canvas, whose camera enlarges
        // them again: one texel to one pixel.
        let scale = canvas::current_scale().unwrap_or_else(screen_dpi_scale);
        let wanted = (size * scale).round().max(1.0);
        let pixels = wanted.min(MAX_PIXELS);
        let id = self.letter(letter).glyph;
        let mut atlas = self.atlas.borrow_mut();
        let glyph = atlas.glyph((id.0, pixels as u16), || {
            raster::rasterise(&self.face(), id, pixels / self.em)
        });
        let baseline = canvas::snap(at + vec2(0.0, (self.ascent * size / self.em).round()));
        atlas.draw(glyph, baseline, wanted / pixels / scale, color);
    }
}

fn look_up(face: &Face, letter: char) -> Letter {
    // Some old pixel fonts have no Unicode map. The others agree with it on ASCII alone.
    let maps = face.tables().cmap.iter().flat_map(|cmap| cmap.subtables);
    let found = maps
        .filter(|map| map.is_unicode() || letter.is_ascii())
        .find_map(|map| map.glyph_index(letter.into()).filter(|glyph| glyph.0 != 0));
    let glyph = found.unwrap_or_default();
    Letter {
        glyph,
        advance: face.glyph_hor_advance(glyph).unwrap_or(0),
        known: found.is_some(),
    }
}
