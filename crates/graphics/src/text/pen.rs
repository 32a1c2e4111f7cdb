//! Which glyph a letter is, and where on its line it goes. Measuring, wrapping and drawing all
//! ask here, so they agree.

use super::face::{Face, Ink};
use super::raster::Letter;
use macroquad::math::{Vec2, vec2};
use std::rc::Rc;
use unicode_normalization::char::compose;

/// What a `Font` is made of.
#[derive(Clone)]
pub struct Typeface {
    /// The font itself, then its fallbacks. The built-in font is last.
    pub faces: Rc<[Rc<Face>]>,
    pub size: f32,
}

impl Typeface {
    pub fn line_height(&self) -> f32 {
        self.faces[0].line_height(self.size)
    }

    /// From the top of the line to the baseline.
    pub fn ascent(&self) -> f32 {
        self.faces[0].ascent(self.size)
    }

    /// The first face that has `letter`.
    fn find(&self, letter: char) -> Option<(&Face, Letter)> {
        (self.faces.iter()).find_map(|face| Some((&**face, face.letter(letter)?)))
    }

    /// The one letter that stands for `base` and an `accent` after it. A face that has the two
    /// apart goes before a fallback that has them joined.
    pub fn composed(&self, base: char, accent: char) -> Option<char> {
        if accent < '\u{300}' {
            return None;
        }
        let both = compose(base, accent)?;
        let has = |face: &Face, letter| face.letter(letter).is_some();
        let mut faces = self.faces.iter();
        let face = faces.find(|face| has(face, both) || has(face, base) && has(face, accent))?;
        has(face, both).then_some(both)
    }

    /// The letters as they are drawn, each with its place in `text`.
    pub fn letters(&self, text: &str) -> impl Iterator<Item = (usize, char)> {
        let mut characters = text.char_indices().peekable();
        std::iter::from_fn(move || {
            let (index, mut letter) = characters.next()?;
            while let Some(both) =
                (characters.peek()).and_then(|next| self.composed(letter, next.1))
            {
                letter = both;
                characters.next();
            }
            Some((index, letter))
        })
    }
}

/// Moves along one line.
#[derive(Default)]
pub struct Pen<'a> {
    pub x: f32,
    /// The glyph that the next one is kerned against.
    last: Option<(&'a Face, u32)>,
}

pub struct Placed<'a> {
    face: &'a Face,
    glyph: u32,
    size: f32,
    x: f32,
    /// The letter that this is the box for.
    missing: Option<char>,
}

impl<'a> Pen<'a> {
    /// Moves past `letter`, and returns its glyph if it has one.
    pub fn write(&mut self, font: &'a Typeface, letter: char) -> Option<Placed<'a>> {
        let found = match letter {
            ' '..='~' => font.find(letter),
            '\t' | '\u{a0}' => font.find(' '),
            _ if is_nothing(letter) => return None,
            _ if letter.is_whitespace() => font.find(letter).or_else(|| font.find(' ')),
            // A loose accent: the bare letter beats a box.
            '\u{300}'..='\u{36f}' => Some(font.find(letter)?),
            _ => font.find(letter),
        };
        let (face, Letter { glyph, advance }) = found.unwrap_or_else(|| {
            let mut faces = font.faces.iter();
            let found = faces.find_map(|face| Some((&**face, face.stand_in()?)));
            found.expect("the built-in font has a box")
        });
        if let Some((last_face, last)) = self.last.replace((face, glyph))
            && std::ptr::eq(last_face, face)
        {
            self.x += face.scaled(face.kerning(last, glyph), font.size);
        }
        let x = self.x;
        self.x += face.scaled(advance, font.size);
        (letter != '\t').then_some(Placed {
            face,
            glyph,
            size: font.size,
            x,
            missing: found.is_none().then_some(letter),
        })
    }

    /// Moves past something that is no letter.
    pub fn skip(&mut self, width: f32) {
        (self.x, self.last) = (self.x + width, None);
    }
}

impl Placed<'_> {
    /// `start` is the left end of the line's baseline.
    pub fn draw(&self, start: Vec2, ink: &Ink) {
        if let Some(letter) = self.missing.filter(|_| cfg!(debug_assertions)) {
            self.face.report_missing(letter);
        }
        (self.face).draw(self.glyph, start + vec2(self.x, 0.0), self.size, ink);
    }
}

/// Whether `letter` takes no room: a control, a soft hyphen, a zero-width space or joiner, a mark
/// of direction or a variation selector.
pub fn is_nothing(letter: char) -> bool {
    let is_format = matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    is_format || letter.is_control() && letter != '\t'
}
