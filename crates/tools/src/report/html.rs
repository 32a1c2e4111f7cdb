//! Words and numbers for the page.

use std::fmt::{self, Display, Write};

/// Text that stays text, between tags or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ => f.write_char(letter),
        })
    }
}

/// "1 run", "2 runs".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// It is 0 only for none, and 100 only for all.
pub fn percent(part: usize, whole: usize) -> usize {
    match part {
        0 => 0,
        _ if part == whole => 100,
        _ => ((part * 100 + whole / 2) / whole).clamp(1, 99),
    }
}

/// "1:02.50".
pub fn time(ticks: u32, tick_rate: u32) -> String {
    let hundredths = u64::from(ticks) * 100 / u64::from(tick_rate);
    let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
    format!("{minutes}:{seconds:02}.{:02}", hundredths % 100)
}
