use super::bitmap::BitmapFace;
use super::face::{Face, Glyphs, Ink};
use super::outline::OutlineFace;
use super::pen::{Pen, Typeface};
use super::{bmfont, wrap};
use crate::canvas::snap;
use macroquad::prelude::{Color, Rect, Vec2, vec2};
use std::fmt::{self, Display, Write};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};

/// A typeface at a size: the built-in pixel font, a TTF or OTF file, or a BMFont. Cheap to clone.
///
/// Text is anything that implements `Display`, so `format_args!("HP {hp}")` draws without
/// allocating. Positions are of the top of the line. For colours, icons and outlines, see
/// [`Text`](super::Text).
#[derive(Clone)]
pub struct Font(pub(super) Typeface);

impl Font {
    /// The same face at another size in canvas pixels. A BMFont starts at the size that it was
    /// made for, and other fonts at 12. The built-in one stays even at multiples of that.
    #[must_use]
    pub fn with_size(&self, size: f32) -> Self {
        let faces = self.0.faces.clone();
        Self(Typeface { faces, size })
    }

    /// The same font, which takes the letters that it lacks from `other`. The built-in font
    /// always comes last.
    #[must_use]
    pub fn with_fallback(&self, other: &Self) -> Self {
        let own = &self.0.faces[..(self.0.faces.len() - 1).max(1)];
        self.with_faces([own, &other.0.faces].concat().into())
    }

    /// A variable font at another weight, rounded to 50: 400 is Regular and 700 is Bold. Other
    /// fonts stay as they are.
    #[must_use]
    pub fn with_weight(&self, weight: u16) -> Self {
        let weight = (weight.min(1000) + 25) / 50 * 50;
        let faces = self.0.faces.iter().map(|face| face.at_weight(weight));
        self.with_faces(faces.collect())
    }

    fn with_faces(&self, faces: Rc<[Rc<Face>]>) -> Self {
        let size = self.size();
        Self(Typeface { faces, size })
    }

    /// The size in canvas pixels.
    pub fn size(&self) -> f32 {
        self.0.size
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> f32 {
        self.0.line_height()
    }

    /// The width of the longest line of `text`.
    pub fn width(&self, text: impl Display) -> f32 {
        self.lay_out(&text, None)
    }

    /// Draws `text` from its top left corner. `\n` starts a new line.
    pub fn draw(&self, text: impl Display, position: Vec2, color: Color) {
        self.lay_out(&text, Some((snap(position), Ink::plain(color))));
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

    /// Breaks `text` into lines of at most `width`. They break at each `\n`, and where Unicode's
    /// rules allow: after a space or a hyphen, and between most Japanese and Chinese letters. A
    /// word is cut only if it is wider than a line.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> impl Iterator<Item = &'a str> {
        let lines = wrap::lines(text, move |rest| {
            let (rest, mut pen) = (&text[rest], Pen::default());
            let reaches = self.0.letters(rest).map(|(index, letter)| {
                pen.write(&self.0, letter);
                (index, letter, pen.x)
            });
            wrap::fitting(rest, width, reaches)
        });
        lines.map(|line| &text[line])
    }

    /// Draws `text` [wrapped](Self::wrap) into `area`, leaving out lines that do not fit.
    pub fn draw_wrapped(&self, text: &str, area: Rect, color: Color) {
        let height = self.line_height();
        let lines = self.wrap(text, area.w).take((area.h / height) as usize);
        for (row, line) in lines.enumerate() {
            self.draw(line, area.point() + vec2(0.0, row as f32 * height), color);
        }
    }

    /// Returns the width, and draws too if it is given a corner and an ink.
    fn lay_out(&self, text: &dyn Display, drawing: Option<(Vec2, Ink)>) -> f32 {
        let mut writer = Writer {
            font: &self.0,
            drawing,
            pen: Pen::default(),
            baseline: self.0.ascent(),
            widest: 0.0,
            waiting: None,
        };
        // The writer never fails; a `Display` that does just ends early.
        let _ = write!(writer, "{text}");
        writer.place_waiting();
        writer.widest
    }
}

/// Lays text out while it is being formatted.
struct Writer<'a> {
    font: &'a Typeface,
    drawing: Option<(Vec2, Ink)>,
    pen: Pen<'a>,
    baseline: f32,
    /// The furthest that a letter has reached.
    widest: f32,
    /// The last letter, which an accent may yet follow.
    waiting: Option<char>,
}

impl Writer<'_> {
    fn place_waiting(&mut self) {
        let Some(letter) = self.waiting else { return };
        if letter == '\n' {
            self.pen = Pen::default();
            self.baseline += self.font.line_height();
        } else if let Some(placed) = self.pen.write(self.font, letter) {
            self.widest = self.widest.max(self.pen.x);
            if let Some((corner, ink)) = &self.drawing {
                placed.draw(*corner + vec2(0.0, self.baseline), ink);
            }
        }
    }
}

impl Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            let both = (self.waiting).and_then(|base| self.font.composed(base, letter));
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
            static FONT: ManuallyDrop<Font> = {
                let face = Face::new("the built-in font", Glyphs::Bitmap(BitmapFace::built_in()));
                ManuallyDrop::new(Font(Typeface { faces: [face].into(), size: 12.0 }))
            };
        }
        FONT.with(|font| Font::clone(font))
    }
}

impl Asset for Font {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        assets.cached(name, || {
            let (bytes, built_in) = (assets.bytes(name)?, Self::default());
            let (size, glyphs) = if bmfont::is_one(name, &bytes) {
                let face = bmfont::load(assets, name, &bytes)?;
                (face.size, Glyphs::Bitmap(face))
            } else {
                let face = OutlineFace::new(bytes).map_err(|why| Error::new(name, why))?;
                (built_in.size(), Glyphs::Outline(face))
            };
            let faces = [Face::new(name, glyphs), built_in.0.faces[0].clone()].into();
            Ok(Self(Typeface { faces, size }))
        })
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({})", self.size())
    }
}
