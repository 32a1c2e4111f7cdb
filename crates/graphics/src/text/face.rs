//! One font file of either kind, and how its glyphs reach the screen.

use super::atlas::{Atlas, Key};
use super::bitmap::BitmapFace;
use super::outline::OutlineFace;
use super::raster::Letter;
use crate::target;
use macroquad::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use tickquad_base::platform;

/// Larger text is enlarged from glyphs of this many pixels.
const MAX_PIXELS: f32 = 768.0;
/// The thickest outline, in the glyph's pixels.
const MAX_OUTLINE: f32 = 60.0;
/// Smaller letters are sized and placed to a quarter of a pixel, or their spacing looks uneven.
const SMALL: f32 = 32.0;

pub struct Face {
    name: String,
    glyphs: Glyphs,
    /// Glyphs whose pixels are the screen's.
    upright: RefCell<Atlas>,
    /// Finer glyphs, which are filtered down.
    tilted: RefCell<Atlas>,
    /// What has been made of a variable font so far.
    weights: RefCell<BTreeMap<u16, Rc<Face>>>,
    /// The missing letters that have been warned of.
    reported: RefCell<BTreeSet<char>>,
}

pub enum Glyphs {
    Bitmap(BitmapFace),
    Outline(OutlineFace),
}

/// How a glyph is drawn.
#[derive(Clone, Copy)]
pub struct Ink {
    pub color: Color,
    /// How far it is thickened all round, in canvas pixels.
    pub outline: f32,
    /// How far it leans right for each pixel above the baseline.
    pub slant: f32,
}

impl Ink {
    pub fn plain(color: Color) -> Self {
        Self {
            color,
            outline: 0.0,
            slant: 0.0,
        }
    }
}

impl Face {
    pub fn new(name: &str, glyphs: Glyphs) -> Rc<Self> {
        // Pixels stay square even through a camera of the game's own, whose scale we cannot know.
        let is_pixel_art = matches!(&glyphs, Glyphs::Bitmap(face) if face.is_pixel_art);
        Rc::new(Self {
            name: name.into(),
            glyphs,
            upright: Atlas::new(is_pixel_art.then_some(FilterMode::Nearest)).into(),
            tilted: Atlas::new(Some(FilterMode::Linear)).into(),
            weights: RefCell::default(),
            reported: RefCell::default(),
        })
    }

    pub fn at_weight(self: &Rc<Self>, weight: u16) -> Rc<Self> {
        match &self.glyphs {
            Glyphs::Outline(face) if face.varies_to(weight) => {
                let make = || Self::new(&self.name, Glyphs::Outline(face.at_weight(weight)));
                let mut weights = self.weights.borrow_mut();
                weights.entry(weight).or_insert_with(make).clone()
            }
            _ => self.clone(),
        }
    }

    /// From the font's own units to canvas pixels.
    pub fn scaled(&self, units: f32, size: f32) -> f32 {
        match &self.glyphs {
            Glyphs::Bitmap(face) => units * (size / face.size),
            Glyphs::Outline(face) => units * size / face.em,
        }
    }

    pub fn line_height(&self, size: f32) -> f32 {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.line_height * size / face.size,
            Glyphs::Outline(face) => self.scaled(face.line_height, size).ceil(),
        }
    }

    pub fn ascent(&self, size: f32) -> f32 {
        match &self.glyphs {
            Glyphs::Bitmap(face) => self.scaled(face.ascent, size),
            Glyphs::Outline(face) => self.scaled(face.ascent, size).round(),
        }
    }

    /// How much wider a stroke is made to pass for bold.
    pub fn boldness(&self, size: f32) -> f32 {
        match &self.glyphs {
            Glyphs::Bitmap(face) if face.is_pixel_art => self.scaled(1.0, size),
            _ => size / 24.0,
        }
    }

    pub fn letter(&self, letter: char) -> Option<Letter> {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.letter(letter.into()),
            Glyphs::Outline(face) => face.letter(letter),
        }
    }

    /// What is drawn for a letter that no font has.
    pub fn stand_in(&self) -> Option<Letter> {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.letter(u32::MAX).or_else(|| face.letter(0xfffd)),
            Glyphs::Outline(face) => Some(face.stand_in),
        }
    }

    /// In the font's own units.
    pub fn kerning(&self, left: u32, right: u32) -> f32 {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.kerning.get(&(left, right)).copied().unwrap_or(0.0),
            Glyphs::Outline(face) => face.kerning(left as u16, right as u16),
        }
    }

    pub fn report_missing(&self, letter: char) {
        if self.reported.borrow_mut().insert(letter) {
            let (font, number) = (&self.name, u32::from(letter));
            platform::warn(&format!(
                "warning: {font} has no `{letter}` (U+{number:04X})"
            ));
        }
    }

    /// Glyphs are made for the screen and shrunk to the canvas, whose camera enlarges them again.
    pub fn draw(&self, glyph: u32, pen: Vec2, size: f32, ink: &Ink) {
        let grid = target::grid();
        let has_canvas = grid.scale > 0.0;
        let scale = match has_canvas {
            true => grid.scale,
            false => screen_dpi_scale(),
        };
        let is_tilted = has_canvas && grid.bias.is_none() || ink.slant != 0.0;
        let on_screen = (size * scale).max(1.0);
        let (mut at, mut quarters) = (grid.snap(pen), 0.0);
        // How many pixels the glyph is made at, and how large those are drawn.
        let (pixels, pixel) = if is_tilted {
            // Up to twice as fine, so that filtering leaves an edge one pixel wide. The sizes are
            // four to a doubling, so that a card that grows makes few new glyphs.
            let finer = ((on_screen.log2() * 4.0).floor() / 4.0 + 1.0).exp2();
            let pixels = finer.round().min(MAX_PIXELS);
            at.x = pen.x;
            (pixels, on_screen / pixels / scale)
        } else if on_screen < SMALL && has_canvas && matches!(self.glyphs, Glyphs::Outline(_)) {
            quarters = ((pen.x - at.x) * scale * 4.0).round();
            ((on_screen * 4.0).round() / 4.0, 1.0 / scale)
        } else {
            let pixels = on_screen.round().min(MAX_PIXELS);
            (pixels, on_screen.round() / pixels / scale)
        };
        let key = Key {
            glyph,
            size: (pixels * 4.0) as u16,
            shift: quarters as i8,
            outline: ((ink.outline / pixel).min(MAX_OUTLINE) * 4.0).round() as u8,
        };
        let mut atlas = match is_tilted {
            true => self.tilted.borrow_mut(),
            false => self.upright.borrow_mut(),
        };
        let found = atlas.glyph(key, || {
            let outline = f32::from(key.outline) / 4.0;
            match &self.glyphs {
                Glyphs::Bitmap(face) => face.rasterise(glyph, pixels, outline),
                Glyphs::Outline(face) => face.rasterise(glyph, pixels, quarters / 4.0, outline),
            }
        });
        atlas.draw(found, at, pixel, ink.slant, ink.color);
    }
}
