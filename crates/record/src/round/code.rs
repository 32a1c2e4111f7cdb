//! A run, and its code. The bytes of format 1:
//!
//! ```text
//! 3 bytes     of the CRC-32 of the game's id
//! 3 + 2 bytes the seal: the state, and the score
//! 3 numbers   the seed, the players, and the ticks
//! 2 texts     the setup as JSON, and the name; each after its length
//! the rest    the inputs: see `squeeze.rs`
//! ```
//!
//! Numbers are LEB128, and all else is little-endian. `text.rs` makes letters of it.

use super::past::Past;
use super::score::Score;
use super::squeeze;
use super::text::{self, BadCode};
use crate::leb128::{get, get_bytes, put, put_bytes};
use serde::{Deserialize, Serialize};
use tickquad_base::hash::hash;

/// The longest run that is read: 69 minutes at 60 ticks a second.
pub const MAX_TICKS: u32 = 250_000;
/// The most letters that a name keeps.
pub const MAX_NAME: usize = 24;

/// All that a round starts from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The round's `Setup`, as JSON.
    pub setup: String,
    pub seed: u64,
    /// A bit for each player who is there at the start.
    pub players: u8,
}

/// Hashes of how a run ended, which tell whether today's rules end it in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seal {
    state: [u8; 3],
    score: [u8; 2],
}

impl Seal {
    /// `state` is the round's hash.
    pub fn new(state: u64, score: Score, tick_rate: u32) -> Self {
        let [a, b, c, ..] = hash(&(state, score, tick_rate)).to_le_bytes();
        let [d, e, ..] = hash(&(score, tick_rate)).to_le_bytes();
        Self {
            state: [a, b, c],
            score: [d, e],
        }
    }
}

/// A finished or abandoned round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub origin: Origin,
    pub name: String,
    pub past: Past,
    pub seal: Seal,
}

impl Run {
    /// The `score` that playing this run gave, if its `seal` agrees.
    ///
    /// A run that still finishes in the same tick with the same score stands, so codes outlive a new
    /// field or a new effect. An abandoned one has only its state to go by.
    pub fn judge(&self, score: Score, seal: Seal) -> Result<Score, BadCode> {
        let ends_alike = score.outcome.is_some() && seal.score == self.seal.score;
        let stands = score.ticks == self.past.ticks() && (ends_alike || seal == self.seal);
        stands.then_some(score).ok_or(BadCode::OtherRules)
    }

    /// The code for the game with this `id`.
    pub fn code(&self, id: &str) -> String {
        let mut out = [&stamp(id)[..], &self.seal.state, &self.seal.score].concat();
        let (origin, ticks) = (&self.origin, self.past.ticks());
        for number in [origin.seed, origin.players.into(), ticks.into()] {
            put(&mut out, number);
        }
        for text in [&origin.setup, &plain(&self.name)] {
            put_bytes(&mut out, text.as_bytes());
        }
        if ticks <= MAX_TICKS {
            out.extend(squeeze::pack(&self.past));
        }
        text::write(out)
    }

    /// Each code in `text`, for the game with this `id`.
    pub fn all_in(text: &str, id: &str) -> impl Iterator<Item = Result<Self, BadCode>> {
        let stamp = stamp(id);
        text::find(text).map(move |bytes| match bytes?.strip_prefix(&stamp) {
            Some(rest) => Self::read(rest).unwrap_or(Err(BadCode::Altered)),
            None => Err(BadCode::OtherGame),
        })
    }

    /// The first code in `text` that can be read, or else what is wrong with the first.
    pub fn first_in(text: &str, id: &str) -> Result<Self, BadCode> {
        let mut refusal = None;
        let mut runs = Self::all_in(text, id);
        let first = runs.find_map(|run| run.map_err(|why| *refusal.get_or_insert(why)).ok());
        first.ok_or(refusal.unwrap_or(BadCode::NotFound))
    }

    fn read(bytes: &[u8]) -> Option<Result<Self, BadCode>> {
        let (&state, rest) = bytes.split_first_chunk()?;
        let (&score, mut rest) = rest.split_first_chunk()?;
        let (seed, players, ticks) = (get(&mut rest)?, get(&mut rest)?, get(&mut rest)?);
        if ticks > MAX_TICKS.into() {
            return Some(Err(BadCode::TooLong));
        }
        let mut text = || str::from_utf8(get_bytes(&mut rest)?).ok();
        let (setup, name) = (text()?.into(), plain(text()?));
        Some(Ok(Self {
            origin: Origin {
                setup,
                seed,
                players: players.try_into().ok()?,
            },
            name,
            past: squeeze::unpack(rest, ticks as u32),
            seal: Seal { state, score },
        }))
    }
}

fn stamp(id: &str) -> [u8; 3] {
    let [a, b, c, _] = crc32fast::hash(id.as_bytes()).to_le_bytes();
    [a, b, c]
}

/// A name that is short, and on one line.
fn plain(name: &str) -> String {
    let breaks = |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}');
    let letters = name.trim().chars().filter(|&letter| !breaks(letter));
    letters.take(MAX_NAME).collect()
}
