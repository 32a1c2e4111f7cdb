//! Text with colours, icons, alignment, an outline or a shadow.

use super::face::Ink;
use super::pen::{Pen, Placed, is_nothing};
use super::tags::{Span, Tags};
use super::{Font, wrap};
use crate::canvas::snap;
use crate::sprite::Pose;
use macroquad::prelude::{Color, Vec2, WHITE, vec2};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::ops::Range;

/// Which end of each line is at the position that a [`Text`] is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    /// The lines start there.
    #[default]
    Left,
    /// Their middles are there.
    Center,
    /// They end there.
    Right,
}

/// Text with colours, icons, alignment, an outline or a shadow. Make one where you need it. All
/// but [`draw`](Self::draw) works without a window.
///
/// ```
/// # use {macroquad::prelude::*, tickquad::{Align, Font, Tags, Text}};
/// let (font, tags) = (Font::default(), Tags::default().color("hot", RED));
/// let text = Text::rich(&font, &tags, "{name} takes [hot]6[/] damage").with("name", "[b]ob");
/// assert_eq!(text.plain(), "[b]ob takes 6 damage");
/// assert_eq!(text.wrap(70.0).align(Align::Center).size().y, 24.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Text<'a> {
    font: Font,
    spans: Vec<Span<'a>>,
    width: f32,
    align: Align,
    outline: Option<(f32, Color)>,
    shadow: Option<(Vec2, Color)>,
    revealed: usize,
}

/// A letter or an icon, with its place in the whole text and the number of letters before it.
struct Item<'t> {
    index: usize,
    number: usize,
    letter: char,
    span: &'t Span<'t>,
}

/// An item on its line: where it starts, and its glyph unless it is an icon or takes no ink.
type Set<'t> = (&'t Item<'t>, f32, Option<Placed<'t>>);

impl<'a> Text<'a> {
    /// `text` exactly as it is, with no markup.
    pub fn new(font: &Font, text: impl Display) -> Self {
        Self::of_spans(font, vec![Span::plain(font, text.to_string())])
    }

    /// Text from `markup`, in which `[name]` is one of the [`Tags`] and `{name}` is a blank for
    /// [`with`](Self::with) to fill. `[[` and `{{` are the brackets themselves.
    pub fn rich(font: &Font, tags: &'a Tags, markup: &str) -> Self {
        Self::of_spans(font, tags.parse(font, markup).0)
    }

    fn of_spans(font: &Font, spans: Vec<Span<'a>>) -> Self {
        Self {
            font: font.clone(),
            spans,
            width: f32::INFINITY,
            align: Align::Left,
            outline: None,
            shadow: None,
            revealed: usize::MAX,
        }
    }

    /// Fills each `{name}` with `value`, which is never read as markup.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        for span in &mut self.spans {
            if span.blank.as_deref() == Some(name) {
                span.text = value.to_string();
            }
        }
        self
    }

    /// Breaks it into lines of at most `width`, as [`Font::wrap`] does.
    pub fn wrap(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Says which end of the lines is at the position.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Puts a line of this `thickness` round the letters. It does not count towards the size.
    pub fn outline(self, thickness: f32, color: Color) -> Self {
        let outline = Some((thickness, color));
        Self { outline, ..self }
    }

    /// Puts a copy in `color` behind it. It does not count towards the size.
    pub fn shadow(self, offset: Vec2, color: Color) -> Self {
        let shadow = Some((offset, color));
        Self { shadow, ..self }
    }

    /// Draws only the first `revealed` letters, each where it is in the whole text.
    pub fn reveal(self, revealed: usize) -> Self {
        Self { revealed, ..self }
    }

    /// How many letters, spaces and icons there are to [`reveal`](Self::reveal).
    pub fn letter_count(&self) -> usize {
        let items = self.items().1;
        items.iter().filter(|item| !is_nothing(item.letter)).count()
    }

    /// The words, without tags and icons.
    pub fn plain(&self) -> String {
        let words = self.spans.iter().filter(|span| span.icon.is_none());
        words.map(|span| &*span.text).collect()
    }

    /// The width of the longest line, and the height of all the lines.
    pub fn size(&self) -> Vec2 {
        self.lay_out(&mut |_, _| {})
    }

    /// Draws it with its top at `position`. `color` is for the text that no tag colours, and its
    /// alpha fades the whole.
    pub fn draw(&self, position: Vec2, color: Color) {
        let faded = |own: Color| own.with_alpha(own.a * color.a);
        let thickness = self.outline.map_or(0.0, |outline| outline.0);
        // Each layer is drawn whole, or an outline would cover the letter before it.
        if let Some((offset, shade)) = self.shadow {
            self.draw_layer(position + offset, thickness, Some(faded(shade)), &|_| {
                faded(shade)
            });
        }
        if let Some((_, line)) = self.outline {
            self.draw_layer(position, thickness, None, &|_| faded(line));
        }
        self.draw_layer(position, 0.0, Some(faded(WHITE)), &|own| {
            own.map_or(color, faded)
        });
    }

    /// `icons` is their tint, if they are drawn. `color` picks a colour, given a span's own.
    fn draw_layer(
        &self,
        position: Vec2,
        outline: f32,
        icons: Option<Color>,
        color: &dyn Fn(Option<Color>) -> Color,
    ) {
        self.lay_out(&mut |start, line| {
            let start = snap(position + start);
            for (item, x, glyph) in line.iter().filter(|set| set.0.number < self.revealed) {
                let (span, font) = (item.span, &item.span.font.0);
                if let (Some((sheet, frame)), Some(tint)) = (span.icon, icons) {
                    let (scale, width) = icon_fit(span);
                    let middle = vec2(x + width / 2.0, font.line_height() / 2.0 - font.ascent());
                    sheet.draw_frame_posed(frame, Pose::at(start + middle).scale(scale).tint(tint));
                }
                let Some(glyph) = glyph else { continue };
                let ink = Ink {
                    color: color(span.color),
                    outline,
                    slant: if span.italic { 0.2 } else { 0.0 },
                };
                glyph.draw(start, &ink);
                if span.bold {
                    glyph.draw(start + vec2(boldness(span), 0.0), &ink);
                }
            }
        });
    }

    /// Calls `each` with every line and the start of its baseline, and returns the size.
    fn lay_out(&self, each: &mut dyn FnMut(Vec2, &[Set])) -> Vec2 {
        let (text, items) = self.items();
        let within = |part: &Range<usize>| {
            let before = |end| items.partition_point(|item| item.index < end);
            &items[before(part.start)..before(part.end)]
        };
        let lines = wrap::lines(&text, |rest| {
            let mut pen = Pen::default();
            let reaches = within(&rest).iter().map(|item| {
                item.write(&mut pen);
                (item.index - rest.start, item.letter, pen.x)
            });
            wrap::fitting(&text[rest.clone()], self.width, reaches)
        });
        let mut size = Vec2::ZERO;
        for line in lines {
            let (items, mut pen) = (within(&line), Pen::default());
            let set = Vec::from_iter(items.iter().map(|item| (item, pen.x, item.write(&mut pen))));
            let fonts = items.iter().map(|item| &item.span.font.0);
            let room = fonts.chain(items.is_empty().then_some(&self.font.0));
            let room = room.map(|font| vec2(font.ascent(), font.line_height() - font.ascent()));
            let [above, below] = room.fold(Vec2::MIN, Vec2::max).into();
            let left = match self.align {
                Align::Left => 0.0,
                Align::Center => -(pen.x / 2.0).floor(),
                Align::Right => -pen.x,
            };
            each(vec2(left, size.y + above), &set);
            size = vec2(size.x.max(pen.x), size.y + above + below);
        }
        size
    }

    /// The spans' text joined, and its letters.
    fn items(&self) -> (String, Vec<Item<'_>>) {
        let (mut text, mut items, mut number) = (String::new(), Vec::new(), 0);
        for span in &self.spans {
            for (index, letter) in span.font.0.letters(&span.text) {
                let index = text.len() + index;
                items.push(Item {
                    index,
                    number,
                    letter,
                    span,
                });
                number += usize::from(!is_nothing(letter));
            }
            text += &span.text;
        }
        (text, items)
    }
}

impl<'t> Item<'t> {
    fn write(&self, pen: &mut Pen<'t>) -> Option<Placed<'t>> {
        if self.span.icon.is_some() {
            pen.skip(icon_fit(self.span).1);
            return None;
        }
        let glyph = pen.write(&self.span.font.0, self.letter)?;
        pen.x += if self.span.bold {
            boldness(self.span)
        } else {
            0.0
        };
        Some(glyph)
    }
}

/// `[b]` draws each letter twice, this far apart.
fn boldness(span: &Span) -> f32 {
    span.font.0.faces[0].boldness(span.font.size())
}

/// How much a span's icon is scaled, and how wide it then is.
fn icon_fit(span: &Span) -> (f32, f32) {
    let size = span.icon.map_or(Vec2::ONE, |(sheet, _)| sheet.size());
    let fit = span.font.size() / size.y;
    let scale = if fit > 1.0 { fit.floor() } else { fit };
    (scale, size.x * scale)
}
