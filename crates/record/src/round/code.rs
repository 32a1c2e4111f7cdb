//! A run, and its code. The bytes of format 1:
//!
//! ```text
//! 3 bytes     of the CRC-32 of the game's id
//! 3 + 2 bytes the seal: the state, and the score with the place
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
    /// `state` is the round's hash, and `place` is where the explorer would say that it is.
    pub fn new(state: u64, place: u64, score: Score, tick_rate: u32) -> Self {
        let [a, b, c, ..] = hash(&(state, score, tick_rate)).to_le_bytes();
        let [d, e, ..] = match score.outcome {
            Some(_) => hash(&(score, tick_rate)).to_le_bytes(),
            None => hash(&(score, tick_rate, place)).to_le_bytes(),
        };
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
    /// field or a new effect. An abandoned one must stop in the same place too.
    pub fn judge(&self, score: Score, seal: Seal) -> Result<Score, BadCode> {
        let ends_alike = seal.state == self.seal.state || seal.score == self.seal.score;
        let stands = score.ticks == self.past.ticks() && ends_alike;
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
        Self::places_in(text, id).map(|(_, run)| run)
    }

    /// The same, each with the offset in `text` where it begins.
    pub fn places_in(text: &str, id: &str) -> impl Iterator<Item = (usize, Result<Self, BadCode>)> {
        let stamp = stamp(id);
        let read = move |bytes: Vec<u8>| match bytes.strip_prefix(&stamp) {
            Some(rest) => Self::read(rest).unwrap_or(Err(BadCode::Altered)),
            None => Err(BadCode::OtherGame),
        };
        text::find(text).map(move |(offset, bytes)| (offset, bytes.and_then(read)))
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

#[test]
fn mutated_codes_with_a_good_checksum_are_read_within_the_limits_or_refused() {
    use super::intent::Intent;
    let mut rng = tickquad_base::rng::Rng::new(1);
    let mut past = Past::default();
    for _ in 0..40 {
        let mut any = || rng.next_u32() as u16 * u16::from(rng.chance(0.7));
        past.push(std::array::from_fn(|_| Intent {
            is_present: any() > 0,
            held: any(),
            odd: any(),
            sticks: [[any() as i8, any() as i8], [any() as i8, any() as i8]],
            choice: any() as u8,
        }));
    }
    let (setup, seed, players) = ("[1]".into(), u64::MAX, 15);
    let run = Run {
        origin: Origin {
            setup,
            seed,
            players,
        },
        name: "\n é\u{202e}".to_owned() + &"x".repeat(40),
        past,
        seal: Seal {
            state: [1; 3],
            score: [2; 2],
        },
    };
    let read = Run::first_in(&run.code("game"), "game").unwrap();
    assert_eq!((&read.origin, &read.past), (&run.origin, &run.past));
    assert_eq!(read.name, "é".to_owned() + &"x".repeat(MAX_NAME - 1));

    let bytes = text::find(&run.code("game")).next().unwrap().1.unwrap();
    let mut accepted = 0;
    for _ in 0..1000 {
        let mut bytes = bytes.clone();
        for _ in 0..rng.range(1..4) {
            let reach = if rng.chance(0.5) { 32 } else { bytes.len() };
            bytes[rng.range(0..reach as i32) as usize] = rng.next_u32() as u8;
        }
        bytes.truncate(rng.range(0..4 * bytes.len() as i32) as usize);
        if let Ok(run) = Run::first_in(&text::write(bytes), "game") {
            assert!(run.past.ticks() <= MAX_TICKS && run.name.chars().count() <= MAX_NAME);
            assert_eq!(run.past.iter().count(), run.past.ticks() as usize);
            accepted += 1;
        }
    }
    assert!((100..1000).contains(&accepted), "{accepted}");
}
