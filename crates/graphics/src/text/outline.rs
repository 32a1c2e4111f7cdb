//! TrueType and OpenType fonts. A letter is looked up when first measured, and rasterised when
//! first drawn, so a large font costs little more than its file.

use super::kerning::Kerning;
use super::raster::{self, Bitmap, Letter};
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use ttf_parser::{Face, GlyphId, Tag};

const REGULAR: u16 = 400;
const WEIGHT: Tag = Tag::from_bytes(b"wght");

pub struct OutlineFace {
    bytes: Rc<Cow<'static, [u8]>>,
    /// Only a variable font has one.
    weight: Option<u16>,
    /// These three are in the font's own units.
    pub em: f32,
    pub ascent: f32,
    pub line_height: f32,
    pub stand_in: Letter,
    /// The glyph and advance of each code point that has been looked up. Glyph 0 is none.
    letters: RefCell<Vec<Option<(u16, u16)>>>,
    kerning: Kerning,
}

impl OutlineFace {
    pub fn new(bytes: Cow<'static, [u8]>) -> Result<Self, String> {
        if bytes.starts_with(b"wOF") {
            return Err(
                "this is a WOFF font, which tickquad does not read; use its TTF or OTF".into(),
            );
        }
        Face::parse(&bytes, 0).map_err(|why| format!("not a TTF or OTF font: {why}"))?;
        Ok(Self::instance(Rc::new(bytes), REGULAR))
    }

    fn instance(bytes: Rc<Cow<'static, [u8]>>, weight: u16) -> Self {
        let face = parse(&bytes, weight);
        let has_weights = (face.variation_axes().into_iter()).any(|axis| axis.tag == WEIGHT);
        let ascent = f32::from(face.ascender());
        let advance = face.glyph_hor_advance(GlyphId(0)).unwrap_or(0).into();
        Self {
            weight: has_weights.then_some(weight),
            em: face.units_per_em().into(),
            ascent,
            line_height: ascent - f32::from(face.descender()) + f32::from(face.line_gap()),
            stand_in: Letter { glyph: 0, advance },
            letters: RefCell::default(),
            kerning: Kerning::new(&face),
            bytes: bytes.clone(),
        }
    }

    pub fn varies_to(&self, weight: u16) -> bool {
        self.weight.is_some_and(|own| own != weight)
    }

    pub fn at_weight(&self, weight: u16) -> Self {
        Self::instance(self.bytes.clone(), weight)
    }

    /// It borrows the bytes, so it cannot be kept beside them. It only finds the tables.
    fn face(&self) -> Face<'_> {
        parse(&self.bytes, self.weight.unwrap_or(REGULAR))
    }

    pub fn letter(&self, letter: char) -> Option<Letter> {
        let (mut letters, index) = (self.letters.borrow_mut(), letter as usize);
        if letters.len() <= index {
            letters.resize(index + 1, None);
        }
        let (glyph, advance) = *letters[index].get_or_insert_with(|| look_up(&self.face(), letter));
        let (glyph, advance) = (glyph.into(), advance.into());
        (glyph != 0).then_some(Letter { glyph, advance })
    }

    pub fn kerning(&self, left: u16, right: u16) -> f32 {
        self.kerning.between(left, right, || self.face())
    }

    pub fn rasterise(&self, glyph: u32, pixels: f32, shift: f32, outline: f32) -> Bitmap {
        let glyph = GlyphId(glyph as u16);
        raster::rasterise(&self.face(), glyph, pixels / self.em, shift, outline)
    }
}

/// A variable font's own default may be thin, narrow or slanted, so each of those axes is set.
fn parse(bytes: &[u8], weight: u16) -> Face<'_> {
    let mut face = Face::parse(bytes, 0).expect("it was parsed in `new`");
    face.set_variation(WEIGHT, weight.into());
    for (axis, regular) in [(b"wdth", 100.0), (b"slnt", 0.0), (b"ital", 0.0)] {
        face.set_variation(Tag::from_bytes(axis), regular);
    }
    face
}

fn look_up(face: &Face, letter: char) -> (u16, u16) {
    // Some old pixel fonts have no Unicode map. The others agree with it on ASCII alone.
    let maps = face.tables().cmap.iter().flat_map(|cmap| cmap.subtables);
    let found = maps
        .filter(|map| map.is_unicode() || letter.is_ascii())
        .find_map(|map| map.glyph_index(letter.into()).filter(|glyph| glyph.0 != 0));
    let glyph = found.unwrap_or_default();
    (glyph.0, face.glyph_hor_advance(glyph).unwrap_or(0))
}
