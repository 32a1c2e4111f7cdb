//! Reading a row's words back. Rows are constants, so what is read is kept until the game ends.

use serde::{Deserialize, Deserializer};

/// Under this name, serde does not try to borrow it from the input.
pub type Word = &'static str;
pub type Words = &'static [Word];

fn keep(word: String) -> Word {
    word.leak()
}

pub fn one<'de, D: Deserializer<'de>>(input: D) -> Result<Word, D::Error> {
    String::deserialize(input).map(keep)
}

pub fn maybe<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Word>, D::Error> {
    Ok(Option::deserialize(input)?.map(keep))
}

pub fn several<'de, D: Deserializer<'de>>(input: D) -> Result<Words, D::Error> {
    let words = Vec::deserialize(input)?.into_iter().map(keep);
    Ok(Vec::from_iter(words).leak())
}
