//! Breaking text into lines.

use super::Font;

impl Font {
    /// Breaks `text` into lines of at most `width`: at `\n`, at spaces, and inside a word only
    /// if it is wider than a line. A paragraph with Japanese, Chinese or another script that is
    /// written without spaces breaks where Unicode's rules allow.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> impl Iterator<Item = &'a str> {
        text.lines().flat_map(move |paragraph| {
            let unspaced = !paragraph.is_ascii() && paragraph.chars().any(is_unspaced);
            let fitting = if unspaced {
                Self::fitting_by_unicode
            } else {
                Self::fitting_by_spaces
            };
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let (line, after) = rest?.split_at(fitting(self, rest?, width));
                rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
                Some(line.trim_end_matches(' '))
            })
        })
    }

    /// How many bytes of `text` go on its first line: always at least a letter.
    fn fitting_by_spaces(&self, text: &str, width: f32) -> usize {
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

    fn fitting_by_unicode(&self, text: &str, width: f32) -> usize {
        let mut x = 0.0;
        for (index, letter) in text.char_indices() {
            x += self.advance(letter);
            // Spaces may hang past the edge: the break comes after them.
            if x > width && index > 0 && letter != ' ' {
                let seen = &text[..index + letter.len_utf8()];
                let breaks = unicode_linebreak::linebreaks(seen).map(|(at, _)| at);
                return breaks.filter(|&at| at <= index).last().unwrap_or(index);
            }
        }
        text.len()
    }
}

fn is_unspaced(letter: char) -> bool {
    matches!(letter,
        '\u{e00}'..='\u{109f}' // Thai, Lao, Tibetan and Burmese
        | '\u{1780}'..='\u{17ff}' // Khmer
        | '\u{2e80}'..='\u{312f}' // kana, bopomofo and their punctuation
        | '\u{3190}'..='\u{a4cf}' // ideographs and Yi
        | '\u{f900}'..='\u{faff}'
        | '\u{ff00}'..='\u{ff9f}' // full-width and half-width forms
        | '\u{20000}'..='\u{3ffff}'
    )
}
