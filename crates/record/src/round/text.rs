//! Bytes as one word, `TQRUN1…QED`, and finding that word in whatever people paste.
//!
//! It has only letters and digits, so Markdown leaves it alone and a double click selects it.

use serde::{Deserialize, Serialize};
use std::fmt;

const START: &str = "TQRUN";
const FORMAT: u8 = b'1';
const END: &str = "QED";
/// Without the Q, so that a code's end cannot occur inside it.
const DIGITS: &[u8; 61] = b"0123456789ABCDEFGHIJKLMNOPRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The longest code that is read.
pub const MAX_LETTERS: usize = 1_000_000;

/// Why a run's code was refused. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BadCode {
    /// The text has no code in it.
    NotFound,
    /// Its end is missing.
    Cut,
    /// Its checksum is wrong.
    Altered,
    /// It was made in a game with another `id`.
    OtherGame,
    /// Today's rules have no such level, or the run does not end as it did.
    OtherRules,
    /// Its format is from a later release of tickquad.
    Newer,
    /// It has more than 1,000,000 letters or 250,000 ticks.
    TooLong,
}

impl BadCode {
    /// What to tell the player.
    pub fn message(self) -> &'static str {
        match self {
            Self::NotFound => "There is no run's code in that text.",
            Self::Cut => "That code is cut short. Copy all of it.",
            Self::Altered => "That code has been altered.",
            Self::OtherGame => "That code is for another game.",
            Self::OtherRules => "That code is from a version with other rules.",
            Self::Newer => "That code is from a newer version of the game.",
            Self::TooLong => "That run is too long to check.",
        }
    }
}

impl fmt::Display for BadCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for BadCode {}

/// The code of `bytes` and their CRC-32. Eight bytes take eleven letters.
pub fn write(mut bytes: Vec<u8>) -> String {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let mut code = format!("{START}{}", char::from(FORMAT));
    for block in bytes.chunks(8) {
        let mut number = block.iter().fold(0, |n, &byte| n << 8 | u64::from(byte));
        for _ in 0..(block.len() * 11).div_ceil(8) {
            code.push(DIGITS[(number % 61) as usize].into());
            number /= 61;
        }
    }
    code + END
}

/// Where each code in `text` begins, and its bytes.
pub fn find(text: &str) -> impl Iterator<Item = (usize, Result<Vec<u8>, BadCode>)> {
    let mut rest = text.as_bytes();
    std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.iter().position(|byte| b"Tt".contains(byte))?..];
            let (mut letters, offset) = (Letters(rest), text.len() - rest.len());
            if rest.starts_with(b"tqrun1") {
                rest = &rest[1..];
                return Some((offset, Err(BadCode::Altered))); // something has changed its case
            } else if letters.by_ref().take(START.len()).eq(START.bytes()) {
                rest = letters.0;
                return Some((offset, read(letters)));
            }
            rest = &rest[1..];
        }
    })
}

fn read(mut letters: Letters) -> Result<Vec<u8>, BadCode> {
    let format = letters.next();
    let digits = letters.by_ref().take_while(|&letter| letter != b'Q');
    let digits = Vec::from_iter(digits.take(MAX_LETTERS + 1));
    if digits.len() > MAX_LETTERS {
        return Err(BadCode::TooLong);
    } else if !letters.take(2).eq(END[1..].bytes()) {
        return Err(BadCode::Cut);
    }
    let mut bytes = Vec::new();
    for block in digits.chunks(11) {
        let value = |letter| DIGITS.binary_search(letter).unwrap_or_default() as u128;
        let number = block.iter().rev().fold(0, |n, digit| n * 61 + value(digit));
        let length = block.len() * 8 / 11;
        if number >> (8 * length) != 0 || (length * 11).div_ceil(8) != block.len() {
            return Err(BadCode::Altered);
        }
        bytes.extend(&number.to_be_bytes()[16 - length..]);
    }
    let (body, &crc) = bytes.split_last_chunk().ok_or(BadCode::Altered)?;
    match format.filter(|_| crc32fast::hash(body) == u32::from_le_bytes(crc)) {
        Some(FORMAT) => Ok(body.into()),
        Some(b'2'..=b'9') => Err(BadCode::Newer),
        _ => Err(BadCode::Altered),
    }
}

/// The letters and digits of a text, without what a page or a quotation puts between them.
struct Letters<'a>(&'a [u8]);

impl Iterator for Letters<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        loop {
            let byte = *self.0.split_off_first()?;
            let through = |end, most| self.0.iter().take(most).position(|&it| it == end);
            let last_to_skip = match (byte, self.0.first()) {
                _ if byte.is_ascii_alphanumeric() => return Some(byte),
                (b'<', _) => through(b'>', 200),              // <br>
                (b'&', _) => through(b';', 8),                // &gt;
                (b'\\', Some(b'n' | b'r' | b't')) => Some(0), // as in JSON
                _ => None,
            };
            self.0 = &self.0[last_to_skip.map_or(0, |last| last + 1)..];
        }
    }
}
