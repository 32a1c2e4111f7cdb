//! Breaking text into lines, by Unicode's line breaking algorithm.

use super::pen::is_nothing;
use std::ops::Range;
use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

/// These may hang past the end of a line, and are then left out.
const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 7] = [
    '\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}',
];

/// Where the lines of `text` are. `fitting` says how many bytes of the rest of a paragraph fit.
pub fn lines(
    text: &str,
    fitting: impl Fn(Range<usize>) -> usize + Copy,
) -> impl Iterator<Item = Range<usize>> {
    paragraphs(text).flat_map(move |paragraph| {
        let mut next = Some(paragraph.start);
        std::iter::from_fn(move || {
            let start = next?;
            let end = start + fitting(start..paragraph.end);
            next = (end < paragraph.end).then_some(end);
            Some(start..start + text[start..end].trim_end_matches(BLANKS).len())
        })
    })
}

/// How many bytes of `text` go on its first line: always at least a letter. `reaches` gives each
/// letter's place in `text`, the letter, and how far the line reaches with it.
pub fn fitting(text: &str, width: f32, reaches: impl Iterator<Item = (usize, char, f32)>) -> usize {
    let indent = text.len() - text.trim_start_matches(BLANKS).len();
    // Where the last letter starts. Its accents stay with it.
    let mut start = 0;
    for (index, letter, x) in reaches {
        if BLANKS.contains(&letter) || is_nothing(letter) {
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

/// The parts of `text` between the places where it must break.
fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ends = linebreaks(text).filter(|&(_, kind)| kind == BreakOpportunity::Mandatory);
    ends.map(move |(end, _)| {
        let start = std::mem::replace(&mut start, end);
        start..start + text[start..end].trim_end_matches(LINE_ENDS).len()
    })
}

fn is_mark(letter: char) -> bool {
    let class = break_property(letter.into());
    class == BreakClass::CombiningMark || class == BreakClass::ZeroWidthJoiner
}
