//! Text that measures the same everywhere, with or without a window.

mod outline;
mod pixel;

use crate::assets::{Asset, Assets};
use crate::error::Result;
use crate::graphics::snap;
use macroquad::prelude::{Color, Rect, Vec2, vec2};
use std::fmt::{self, Display, Write};
use std::mem::ManuallyDrop;
use std::rc::Rc;

/// A typeface at a size: the built-in pixel font, or a TTF or OTF file. Cheap to clone.
///
/// Text is anything that implements `Display`, so `format_args!("HP {hp}")` draws without
/// allocating. Positions are of the top of the line.
#[derive(Clone)]
pub struct Font {
    face: Rc<Face>,
    size: f32,
}

enum Face {
    Pixel(pixel::PixelFace),
    Outline(Box<outline::OutlineFace>),
}

impl Font {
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
        match &*self.face {
            Face::Pixel(_) => self.size,
            Face::Outline(face) => face.line(self.size).1,
        }
    }

    /// The width of the longest line of `text`.
    pub fn width(&self, text: impl Display) -> f32 {
        let mut widest = 0.0_f32;
        self.lay_out(&text, &mut |letter, at| {
            widest = widest.max(at.x + self.advance(letter))
        });
        widest
    }

    /// Breaks `text` into lines of at most `width`: at `\n`, at spaces, and inside a word only
    /// if it is wider than a line.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> impl Iterator<Item = &'a str> {
        text.lines().flat_map(move |line| {
            let mut rest = Some(line);
            std::iter::from_fn(move || {
                let (line, after) = rest?.split_at(self.fitting(rest?, width));
                rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
                Some(line.trim_end_matches(' '))
            })
        })
    }

    /// How many bytes of `text` go on its first line: always at least a letter.
    fn fitting(&self, text: &str, width: f32) -> usize {
        let (mut x, mut last_space) = (0.0, None);
        for (index, letter) in text.char_indices() {
            x += self.advance(letter);
            if letter == ' ' && index > 0 {
                last_space = Some(index);
            }
            if x > width && index > 0 {
                return last_space.unwrap_or(index);
            }
        }
        text.len()
    }

    /// Draws `text` from its top left corner. `\n` starts a new line.
    pub fn draw(&self, text: impl Display, position: Vec2, color: Color) {
        let corner = snap(position);
        self.lay_out(&text, &mut |letter, at| match &*self.face {
            Face::Pixel(face) => face.draw(letter, corner + at, self.size, color),
            Face::Outline(face) => face.draw(letter, corner + at, self.size, color),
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

    /// Draws `text` [wrapped](Self::wrap) into `area`, leaving out lines that do not fit.
    pub fn draw_wrapped(&self, text: &str, area: Rect, color: Color) {
        let rows = (area.h / self.line_height()) as usize;
        for (row, line) in self.wrap(text, area.w).take(rows).enumerate() {
            self.draw(
                line,
                area.point() + vec2(0.0, row as f32 * self.line_height()),
                color,
            );
        }
    }

    fn advance(&self, letter: char) -> f32 {
        let letter = if letter == '\t' { ' ' } else { letter };
        match &*self.face {
            Face::Pixel(face) => face.advance(letter, self.size),
            Face::Outline(face) => face.advance(letter, self.size),
        }
    }

    /// Calls `place` with each letter and its offset from the corner.
    fn lay_out(&self, text: &dyn Display, place: &mut dyn FnMut(char, Vec2)) {
        struct Pen<'a>(&'a Font, Vec2, &'a mut dyn FnMut(char, Vec2));

        impl Write for Pen<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let Self(font, at, place) = self;
                for letter in text.chars() {
                    match letter {
                        '\n' => *at = vec2(0.0, at.y + font.line_height()),
                        '\t' => at.x += font.advance(letter),
                        _ if letter.is_control() => {}
                        _ => {
                            place(letter, *at);
                            at.x += font.advance(letter);
                        }
                    }
                }
                Ok(())
            }
        }
        // The pen never fails; a `Display` that does just ends early.
        let _ = write!(Pen(self, Vec2::ZERO, place), "{text}");
    }
}

impl Default for Font {
    /// The built-in pixel font, which covers the accented Latin letters of Europe.
    fn default() -> Self {
        thread_local! {
            // Never dropped: at the thread's end macroquad may be gone, and its textures with it.
            static FACE: ManuallyDrop<Rc<Face>> =
                ManuallyDrop::new(Rc::new(Face::Pixel(pixel::PixelFace::new())));
        }
        let face = FACE.with(|face| Rc::clone(face));
        Self {
            face,
            size: pixel::HEIGHT,
        }
    }
}

impl Asset for Font {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let face = outline::OutlineFace::new(name, assets.bytes(name)?.into())?;
        let face = Rc::new(Face::Outline(Box::new(face)));
        Ok(Self {
            face,
            size: pixel::HEIGHT,
        })
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({})", self.size)
    }
}
