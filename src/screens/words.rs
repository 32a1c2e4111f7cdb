//! Reading a row's words back. Rows are constants, so one copy of each is kept until the game ends.

use serde::{Deserialize, Deserializer};
use std::sync::Mutex;

/// Under this name, serde does not try to borrow it from the input.
pub type Word = &'static str;
pub type Words = &'static [Word];

static KEPT: Mutex<Vec<Words>> = Mutex::new(Vec::new());

fn keep_all(words: Vec<String>) -> Words {
    let mut kept = KEPT.lock().unwrap();
    if let Some(known) = kept.iter().find(|known| ***known == words[..]) {
        return known;
    }
    let words: Words = Vec::from_iter(words.into_iter().map(|word| &*word.leak())).leak();
    kept.push(words);
    words
}

fn keep(word: String) -> Word {
    keep_all(vec![word])[0]
}

pub fn one<'de, D: Deserializer<'de>>(input: D) -> Result<Word, D::Error> {
    String::deserialize(input).map(keep)
}

pub fn maybe<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Word>, D::Error> {
    Ok(Option::deserialize(input)?.map(keep))
}

pub fn several<'de, D: Deserializer<'de>>(input: D) -> Result<Words, D::Error> {
    Vec::deserialize(input).map(keep_all)
}
