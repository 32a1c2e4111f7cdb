//! Breaking text into lines, by Unicode's line breaking algorithm.

use super::Font;
use macroquad::prelude::{Color, Rect, vec2};
use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

/// These may hang past the end of a line, and are then left out.
const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 7] = [
    '\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}',
];

impl Font {
    /// Breaks `text` into lines of at most `width`. They break at each `\n`, and where Unicode's
    /// rules allow: after a space or a hyphen, and between most Japanese and Chinese letters. A
    /// word is cut only if it is wider than a line.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> impl Iterator<Item = &'a str> {
        paragraphs(text).flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let (line, after) = rest?.split_at(self.fitting(rest?, width));
                rest = Some(after).filter(|after| !after.is_empty());
                Some(line.trim_end_matches(BLANKS))
            })
        })
    }

    /// Draws `text` [wrapped](Self::wrap) into `area`, leaving out lines that do not fit.
    pub fn draw_wrapped(&self, text: &str, area: Rect, color: Color) {
        let height = self.line_height();
        let lines = self.wrap(text, area.w).take((area.h / height) as usize);
        for (row, line) in lines.enumerate() {
            self.draw(line, area.point() + vec2(0.0, row as f32 * height), color);
        }
    }

    /// How many bytes of `text` go on its first line: always at least a letter.
    fn fitting(&self, text: &str, width: f32) -> usize {
        let indent = text.len() - text.trim_start_matches(BLANKS).len();
        // Where the last letter starts. Its accents stay with it.
        let (mut x, mut start) = (0.0, 0);
        for (index, letter) in self.letters(text) {
            if letter == '\t' || !letter.is_control() {
                x += self.advance(letter);
            }
            if BLANKS.contains(&letter) {
                continue;
            }
            if !is_mark(letter) {
                start = index;
            }
            if x > width && start > indent {
                // Only as far as this letter, or a long word would be read again for each line.
                let end = start + text[start..].chars().next().map_or(0, char::len_utf8);
                let breaks = linebreaks(&text[..end]).map(|(at, _)| at);
                let usable = breaks.filter(|&at| indent < at && at <= start);
                return usable.last().unwrap_or(start);
            }
        }
        text.len()
    }

    /// The letters as they are drawn, each with its place in `text`.
    fn letters(&self, text: &str) -> impl Iterator<Item = (usize, char)> {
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

/// The parts of `text` between the places where it must break.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = linebreaks(text).filter(|&(_, kind)| kind == BreakOpportunity::Mandatory);
    ends.map(move |(end, _)| {
        text[std::mem::replace(&mut start, end)..end].trim_end_matches(LINE_ENDS)
    })
}

fn is_mark(letter: char) -> bool {
    let class = break_property(letter.into());
    class == BreakClass::CombiningMark || class == BreakClass::ZeroWidthJoiner
}
