//! A match's confirmed state, sent in pieces to a peer that lacks it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tickquad_base::hash::hash;

const PIECE: usize = 1000;
/// So a match, with its past, can be joined while it is under 4 MB.
const MAX_PIECES: u32 = 4000;
/// How many pieces are asked for, and sent, at once.
pub(crate) const MOST_ASKED: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Piece {
    /// The checksum of the whole, which also tells one parcel from another.
    sum: u32,
    count: u32,
    index: u16,
    bytes: Vec<u8>,
}

impl Piece {
    pub fn is_sound(&self) -> bool {
        u32::from(self.index) < self.count && self.bytes.len() <= PIECE
    }

    pub fn is_of_too_many(&self) -> bool {
        self.count > MAX_PIECES
    }
}

/// The host's side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parcel {
    /// How many ticks the state has been through.
    pub tick: u32,
    /// The ticks since anyone asked for it.
    pub idle: u32,
    sum: u32,
    bytes: Vec<u8>,
}

impl Parcel {
    pub fn new(tick: u32, bytes: Vec<u8>) -> Self {
        Self {
            tick,
            idle: 0,
            sum: hash(&bytes) as u32,
            bytes,
        }
    }

    /// The pieces that were asked for. One who has none of this parcel gets the first.
    pub fn answer(&mut self, sum: u32, mut asked: Vec<u16>) -> impl Iterator<Item = Piece> {
        self.idle = 0;
        if sum != self.sum {
            asked = (0..MOST_ASKED as u16).collect();
        }
        asked.into_iter().filter_map(|index| {
            Some(Piece {
                sum: self.sum,
                count: self.bytes.len().div_ceil(PIECE) as u32,
                index,
                bytes: self.bytes.chunks(PIECE).nth(index.into())?.into(),
            })
        })
    }
}

/// The other side.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Download {
    pub sum: u32,
    count: u16,
    pieces: BTreeMap<u16, Vec<u8>>,
    /// Where the next request starts, so that pieces on their way are not asked for again.
    next: u16,
}

impl Download {
    /// The pieces to ask for now.
    pub fn missing(&mut self) -> Vec<u16> {
        let all = (self.next..self.count).chain(0..self.next.min(self.count));
        let missing = all.filter(|index| !self.pieces.contains_key(index));
        let asked = Vec::from_iter(missing.take(MOST_ASKED));
        self.next = asked.last().map_or(0, |last| last + 1);
        asked
    }

    /// Returns the parcel's bytes once it is whole.
    pub fn add(&mut self, piece: Piece) -> Option<Vec<u8>> {
        if (piece.sum, piece.count) != (self.sum, self.count.into()) {
            *self = Self::default();
            (self.sum, self.count) = (piece.sum, piece.count as u16);
        }
        self.pieces.insert(piece.index, piece.bytes);
        if self.pieces.len() < self.count.into() {
            return None;
        }
        let bytes = Vec::from_iter(std::mem::take(&mut self.pieces).into_values().flatten());
        (hash(&bytes) as u32 == self.sum).then_some(bytes)
    }
}
