//! Text that measures the same everywhere, with or without a window.

mod atlas;
mod outline;
mod pixel;
mod raster;
mod wrap;

use crate::canvas::snap;
use macroquad::prelude::{Color, Vec2, vec2};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use unicode_normalization::char::compose;

/// A typeface at a size: the built-in pixel font, or a TTF or OTF file. Cheap to clone.
///
/// Text is anything that implements `Display`, so `format_args!("HP {hp}")` draws without
/// allocating. Positions are of the top of the line.
#[derive(Clone)]
pub struct Font {
    face: Rc<Face>,
    size: f32,
}

struct Face {
    name: String,
    glyphs: Glyphs,
    /// The missing letters that have been warned of.
    reported: RefCell<BTreeSet<char>>,
}

enum Glyphs {
    Pixel(pixel::PixelFace),
    Outline(outline::OutlineFace),
}

impl Font {
    fn new(name: &str, glyphs: Glyphs) -> Self {
        let (name, reported) = (name.into(), RefCell::default());
        Self {
            face: Rc::new(Face {
                name,
                glyphs,
                reported,
            }),
            size: pixel::HEIGHT,
        }
    }

    /// The same face at another size in canvas pixels. Fonts start at 12; the built-in one
    /// stays even at multiples of that.
    #[must_use]
    pub fn with_size(&self, size: f32) -> Self {
        let face = self.face.clone();
        Self { face, size }
    }

    /// The size in canvas pixels.
    pub fn size(&self) -> f32 {
        self.size
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> f32 {
        match &self.face.glyphs {
            Glyphs::Pixel(_) => self.size,
            Glyphs::Outline(face) => face.line_height(self.size),
        }
    }

    /// The width of the longest line of `text`.
    pub fn width(&self, text: impl Display) -> f32 {
        self.lay_out(&text, &mut |_, _| {})
    }

    /// Draws `text` from its top left corner. `\n` starts a new line.
    pub fn draw(&self, text: impl Display, position: Vec2, color: Color) {
        let corner = snap(position);
        self.lay_out(&text, &mut |letter, at| {
            if cfg!(debug_assertions) && !self.has(letter) {
                self.report_missing(letter);
            }
            match &self.face.glyphs {
                Glyphs::Pixel(face) => face.draw(letter, corner + at, self.size, color),
                Glyphs::Outline(face) => face.draw(letter, corner + at, self.size, color),
            }
        });
    }

    /// Draws `text` with the middle of its top edge at `position`.
    pub fn draw_centered(&self, text: impl Display, position: Vec2, color: Color) {
        let half = (self.width(&text) / 2.0).floor();
        self.draw(text, position - vec2(half, 0.0), color);
    }

    /// Draws `text` with its top right corner at `position`.
    pub fn draw_right(&self, text: impl Display, position: Vec2, color: Color) {
        let width = self.width(&text);
        self.draw(text, position - vec2(width, 0.0), color);
    }

    fn advance(&self, letter: char) -> f32 {
        let letter = if letter == '\t' { ' ' } else { letter };
        match &self.face.glyphs {
            Glyphs::Pixel(face) => face.advance(letter, self.size),
            Glyphs::Outline(face) => face.advance(letter, self.size),
        }
    }

    fn has(&self, letter: char) -> bool {
        match &self.face.glyphs {
            Glyphs::Pixel(_) => pixel::has(letter),
            Glyphs::Outline(face) => face.has(letter),
        }
    }

    /// The one letter that stands for `base` and an `accent` after it, if this font has it.
    fn composed(&self, base: char, accent: char) -> Option<char> {
        if accent < '\u{300}' {
            return None;
        }
        compose(base, accent).filter(|&both| self.has(both))
    }

    fn report_missing(&self, letter: char) {
        if self.face.reported.borrow_mut().insert(letter) {
            let (font, number) = (&self.face.name, u32::from(letter));
            platform::warn(&format!(
                "warning: {font} has no `{letter}` (U+{number:04X})"
            ));
        }
    }

    /// Calls `place` with each letter and its offset from the corner, and returns the width.
    fn lay_out(&self, text: &dyn Display, place: &mut dyn FnMut(char, Vec2)) -> f32 {
        let mut pen = Pen {
            font: self,
            at: Vec2::ZERO,
            widest: 0.0,
            waiting: None,
            place,
        };
        // The pen never fails; a `Display` that does just ends early.
        let _ = write!(pen, "{text}");
        pen.place_waiting();
        pen.widest
    }
}

struct Pen<'a> {
    font: &'a Font,
    at: Vec2,
    /// The furthest that a letter has reached.
    widest: f32,
    /// The last letter, which an accent may yet follow.
    waiting: Option<char>,
    place: &'a mut dyn FnMut(char, Vec2),
}

impl Pen<'_> {
    fn place_waiting(&mut self) {
        match self.waiting {
            Some('\n') => self.at = vec2(0.0, self.at.y + self.font.line_height()),
            Some('\t') => self.at.x += self.font.advance('\t'),
            Some(letter) if !letter.is_control() => {
                (self.place)(letter, self.at);
                self.at.x += self.font.advance(letter);
                self.widest = self.widest.max(self.at.x);
            }
            _ => {}
        }
    }
}

impl Write for Pen<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            let both = self
                .waiting
                .and_then(|base| self.font.composed(base, letter));
            if both.is_none() {
                self.place_waiting();
            }
            self.waiting = Some(both.unwrap_or(letter));
        }
        Ok(())
    }
}

impl Default for Font {
    /// The built-in pixel font, which covers the accented Latin letters of Europe.
    fn default() -> Self {
        thread_local! {
            // Shared, so that it goes to the GPU once. Never dropped: at the thread's end macroquad
            // may be gone, and its textures with it.
            static FONT: ManuallyDrop<Font> = ManuallyDrop::new(Font::new(
                "the built-in font",
                Glyphs::Pixel(pixel::PixelFace::new()),
            ));
        }
        FONT.with(|font| Font::clone(font))
    }
}

impl Asset for Font {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || {
            let face = outline::OutlineFace::new(assets.bytes(name)?);
            let face = face.map_err(|why| Error::new(name, why))?;
            Ok(Self::new(name, Glyphs::Outline(face)))
        })
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({})", self.size)
    }
}
