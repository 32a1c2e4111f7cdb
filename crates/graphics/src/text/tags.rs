//! The markup of rich text.

use super::Font;
use crate::sheet::Sheet;
use macroquad::prelude::Color;

/// What the tags in [`Text::rich`](super::Text::rich) mean. Make them in `load`.
///
/// `[b]`, `[i]` and colours such as `[#ff8800]` need no entry here. `[/]` ends the last tag. One
/// name can have several effects, such as a colour and a font.
#[derive(Clone, Debug, Default)]
pub struct Tags(Vec<(String, Effect)>);

#[derive(Clone, Debug)]
enum Effect {
    Color(Color),
    Font(Font),
    Scale(f32),
    Icon(Sheet, u32),
}

/// A stretch of text with one look.
#[derive(Clone, Debug)]
pub struct Span<'a> {
    pub text: String,
    /// The name of the `{blank}` that this is.
    pub blank: Option<String>,
    pub font: Font,
    pub color: Option<Color>,
    pub bold: bool,
    pub italic: bool,
    pub icon: Option<(&'a Sheet, u32)>,
}

impl Span<'_> {
    pub fn plain(font: &Font, text: String) -> Self {
        Self {
            text,
            blank: None,
            font: font.clone(),
            color: None,
            bold: false,
            italic: false,
            icon: None,
        }
    }
}

impl Tags {
    /// `[name]` colours the text after it.
    #[must_use]
    pub fn color(self, name: &str, color: Color) -> Self {
        self.add(name, Effect::Color(color))
    }

    /// `[name]` sets the text after it in `font`, at the size of the text around it.
    #[must_use]
    pub fn font(self, name: &str, font: &Font) -> Self {
        self.add(name, Effect::Font(font.clone()))
    }

    /// `[name]` makes the text after it `factor` times as large.
    #[must_use]
    pub fn scale(self, name: &str, factor: f32) -> Self {
        self.add(name, Effect::Scale(factor))
    }

    /// `[name]` is a `frame` of `sheet` in the line, and needs no `[/]`. It is shrunk to the
    /// font's size, or enlarged by as large a whole number as fits in that.
    #[must_use]
    pub fn icon(self, name: &str, sheet: &Sheet, frame: u32) -> Self {
        self.add(name, Effect::Icon(sheet.clone(), frame))
    }

    fn add(mut self, name: &str, effect: Effect) -> Self {
        self.0.push((name.into(), effect));
        self
    }

    /// Says what is wrong with `markup`, which may have the `blanks` that you will fill. A
    /// wrong tag or blank is otherwise drawn as it is written.
    pub fn check(&self, markup: &str, blanks: &[&str]) -> Result<(), String> {
        let blanks = Vec::from_iter(blanks.iter().map(|name| format!("{{{name}}}")));
        let (spans, wrong) = self.parse(&Font::default(), markup);
        let is_unknown = |span: &&Span| span.blank.is_some() && !blanks.contains(&span.text);
        let Some(tag) = wrong.or(spans.iter().find(is_unknown).map(|span| &*span.text)) else {
            return Ok(());
        };
        if tag.starts_with('{') {
            let known = match &blanks[..] {
                [] => "none".into(),
                _ => blanks.join(", "),
            };
            return Err(format!(
                "`{tag}` is no blank. There are {known}, and `{{{{` is a bracket"
            ));
        }
        let known = String::from_iter(self.0.iter().map(|(name, _)| format!("[{name}], ")));
        Err(match tag.starts_with("[/") {
            true => format!("`{tag}` has no tag to end"),
            false => format!(
                "`{tag}` is no tag. There are {known}[b], [i] and [#rrggbb], and `[[` is a bracket"
            ),
        })
    }

    /// The spans of `markup`, and its first wrong tag.
    pub(super) fn parse<'m>(
        &self,
        font: &Font,
        markup: &'m str,
    ) -> (Vec<Span<'_>>, Option<&'m str>) {
        // The look outside each open tag, with that tag's name.
        let mut open: Vec<(&str, Span)> = Vec::new();
        let mut look = Span::plain(font, String::new());
        let (mut spans, mut wrong, mut rest) = (Vec::new(), None, markup);
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(piece_length(rest));
            let between = |start, end| piece.strip_prefix(start)?.strip_suffix(end);
            let mut span = look.clone();
            span.text = if matches!(piece, "[[" | "{{") {
                &piece[1..]
            } else {
                piece
            }
            .into();
            span.blank = between('{', '}').map(String::from);
            if let Some(name) = between('[', ']') {
                let is_ended = |tag: &str| matches!(name.strip_prefix('/'), Some(it) if it.is_empty() || it.eq_ignore_ascii_case(tag));
                if let Some((_, outer)) = open.pop_if(|(tag, _)| is_ended(tag)) {
                    look = outer;
                    continue;
                }
                match self.applied(name, &look) {
                    // It breaks lines as a letter does.
                    Some(icon) if icon.icon.is_some() => {
                        span = Span {
                            text: "x".into(),
                            ..icon
                        }
                    }
                    Some(inner) => {
                        open.push((name, std::mem::replace(&mut look, inner)));
                        continue;
                    }
                    None => wrong = wrong.or(Some(piece)),
                }
            } else if matches!(piece, "[" | "{") {
                wrong = wrong.or(Some(piece));
            }
            spans.push(span);
        }
        (spans, wrong)
    }

    /// `outer` with the effects of the tag `name`, if there is such a tag.
    fn applied<'a>(&'a self, name: &str, outer: &Span<'a>) -> Option<Span<'a>> {
        let (mut span, mut is_known) = (outer.clone(), false);
        for (_, effect) in self.0.iter().filter(|tag| tag.0.eq_ignore_ascii_case(name)) {
            is_known = true;
            match effect {
                Effect::Color(color) => span.color = Some(*color),
                Effect::Font(font) => span.font = font.with_size(span.font.size()),
                Effect::Scale(factor) => span.font = span.font.with_size(span.font.size() * factor),
                Effect::Icon(sheet, frame) => span.icon = Some((sheet, *frame)),
            }
        }
        match name {
            _ if is_known => {}
            "b" | "B" => span.bold = true,
            "i" | "I" => span.italic = true,
            _ => {
                let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6)?;
                span.color = Some(Color::from_hex(u32::from_str_radix(digits, 16).ok()?));
            }
        }
        Some(span)
    }
}

/// How many bytes the first tag, blank, doubled bracket or stretch of plain text takes.
fn piece_length(markup: &str) -> usize {
    const OPENING: [char; 2] = ['[', '{'];
    let closing = match markup.as_bytes() {
        [b'[', b'[', ..] | [b'{', b'{', ..] => return 2,
        [b'[', ..] => ']',
        [b'{', ..] => '}',
        _ => return markup.find(OPENING).unwrap_or(markup.len()),
    };
    let inside = markup[1..].split(OPENING).next().unwrap_or_default();
    inside.find(closing).map_or(1, |end| end + 2)
}
