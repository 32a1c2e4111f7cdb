//! What peers say to each other. A packet is four bytes of the game's version, and then messages.
//!
//! Any packet may be lost, so each message is said again until it is seen to have been heard.

use crate::link::{MAX_PACKET, PeerId, encode};
use crate::log::Stamp;
use crate::parcel::{MOST_ASKED, Piece};
use crate::seats::Seats;
use crate::span::Span;
use serde::{Deserialize, Serialize};

/// Raise it with any change to the messages or to their meaning.
const PROTOCOL: u32 = 1;
/// The last tick that a packet may name, which leaves room to add to it. It is 207 days in.
pub(crate) const MAX_TICK: u32 = 1 << 30;
const MAX_MESSAGES: usize = 16;
/// How many hashes are compared to find the tick of a desync.
pub(crate) const MAX_HASHES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    Beat(Beat),
    /// The sender's own input in the match `id`, by seat.
    Inputs {
        id: u32,
        span: Span,
    },
    /// From the host: everyone's final input. `chain` is that of the log where the span begins.
    Rows {
        id: u32,
        chain: u32,
        span: Span,
    },
    /// Asks the host for these pieces of the parcel with this checksum.
    Ask {
        sum: u32,
        pieces: Vec<u16>,
    },
    Piece(Piece),
    /// The states differed after `tick` ticks. `hashes` are the sender's, and end at that tick.
    Desync {
        id: u32,
        tick: u32,
        hashes: Vec<u32>,
    },
    Bye,
}

/// How a peer stands. Each says it ten times a second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Beat {
    /// How many ticks the sender has been in the room.
    pub clock: u32,
    /// One peer's clock, as the sender last heard it and counted on. That gives the peer its ping.
    pub echo: Option<(PeerId, u32)>,
    /// Whom the sender follows, or 0.
    pub host: PeerId,
    /// A bit for each of the machine's own players.
    pub players: u8,
    pub progress: Option<Progress>,
    /// Only a host has one.
    pub claim: Option<Claim>,
}

/// How far a peer is in a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub id: u32,
    /// The ticks that it has played, with the predicted ones.
    pub played: u32,
    /// The ticks that are final.
    pub confirmed: u32,
    pub stamp: Stamp,
}

/// What a host tells its room, and any other host that it finds there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    /// How many times the room has changed hosts.
    pub term: u32,
    pub followers: u8,
    /// The first tick whose input the host can still send.
    pub oldest: u32,
    pub seats: Seats,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Refusal {
    OtherVersion,
    Malformed,
}

fn header(version: u32) -> [u8; 4] {
    version.wrapping_add(PROTOCOL).to_le_bytes()
}

/// Fills as few packets as will hold `messages`.
pub(crate) fn write(version: u32, messages: &[Message]) -> Vec<Vec<u8>> {
    let mut packets: Vec<Vec<u8>> = Vec::new();
    for (index, message) in messages.iter().map(encode).enumerate() {
        let fits = |packet: &[u8]| packet.len() + message.len() <= MAX_PACKET;
        match packets.last_mut() {
            Some(packet) if fits(packet) && index % MAX_MESSAGES != 0 => packet.extend(message),
            _ => packets.push([&header(version)[..], &message].concat()),
        }
    }
    packets
}

/// Reads a packet of at most 1,100 bytes and 16 messages. Nothing in it is allocated beyond the
/// bytes that it really has.
pub(crate) fn read(version: u32, packet: &[u8]) -> Result<Vec<Message>, Refusal> {
    let parts = packet.split_first_chunk();
    let (theirs, mut rest) =
        (parts.filter(|_| packet.len() <= MAX_PACKET)).ok_or(Refusal::Malformed)?;
    if *theirs != header(version) {
        return Err(Refusal::OtherVersion);
    }
    let mut messages = Vec::new();
    while !rest.is_empty() {
        let message;
        (message, rest) = postcard::take_from_bytes(rest).map_err(|_| Refusal::Malformed)?;
        if messages.len() == MAX_MESSAGES || !is_within_limits(&message) {
            return Err(Refusal::Malformed);
        }
        messages.push(message);
    }
    Ok(messages)
}

fn is_within_limits(message: &Message) -> bool {
    match message {
        Message::Beat(beat) => {
            let is_early = |it: Progress| it.played.max(it.confirmed) <= MAX_TICK;
            let is_sound = |claim: &Claim| claim.seats.is_sound();
            beat.progress.is_none_or(is_early) && beat.claim.as_ref().is_none_or(is_sound)
        }
        Message::Inputs { span, .. } | Message::Rows { span, .. } => span.from <= MAX_TICK,
        Message::Ask { pieces, .. } => pieces.len() <= MOST_ASKED,
        Message::Piece(piece) => piece.is_sound(),
        Message::Desync { tick, hashes, .. } => *tick <= MAX_TICK && hashes.len() <= MAX_HASHES,
        Message::Bye => true,
    }
}
