//! What arrives.

use super::{BEAT, Room, SILENCE, WINDOW, Way};
use crate::link::{Arrival, PeerId};
use crate::packet::{self, Beat, Message, Progress, Refusal};
use crate::parcel::Piece;
use crate::peer::Peer;
use crate::span::Span;
use crate::status::Problem;
use crate::timeline::{Rules, Timeline};

/// The most machines that one keeps track of: the players, and some who find the room full.
const MAX_PEERS: usize = 8;
/// The most final ticks that are played in one update.
const MAX_ROWS: u32 = 512;
/// How long the room waits for a broker that has gone, in milliseconds.
const OUTAGE: u32 = 15_000;
/// How long the others may take to find the broker again after we have.
const RETURN: u32 = 3000;
/// How long after a lost packet more are expected to be lost.
const WARY: u32 = 20_000;

impl Room {
    pub(super) fn hear(&mut self, arrival: Arrival, rules: &mut dyn Rules) {
        match arrival {
            Arrival::Packet { from, bytes } if self.me != 0 && from != 0 && from != self.me => {
                match packet::read(self.version, &bytes) {
                    Ok(messages) => self.hear_messages(from, messages, rules),
                    Err(Refusal::OtherVersion) => self.doubt = Some(Problem::OtherVersion),
                    Err(Refusal::Malformed) => {}
                }
            }
            _ if self.failure.is_some() => {}
            Arrival::Opened { me, room, version } if self.me == 0 => {
                (self.me, self.version) = (me, version);
                if self.code.replace(room).is_none() {
                    self.host = me;
                }
            }
            Arrival::Unreachable => self.fail(Problem::Unreachable),
            Arrival::Away { .. } => self.doubt = Some(Problem::HostAway),
            Arrival::Broker { is_up } => {
                self.grace = self.ticks(if is_up { RETURN } else { OUTAGE })
            }
            // The game was resumed in a new process, which comes in as a stranger.
            Arrival::Closed if self.me != 0 => {
                let code = self.code.take().unwrap_or_default();
                *self = Self::new(Way::JoinOrMake(code), self.tick_rate);
            }
            _ => {}
        }
    }

    fn hear_messages(&mut self, from: PeerId, messages: Vec<Message>, rules: &mut dyn Rules) {
        let Some(index) = self.index_of(from) else {
            return;
        };
        let peer = &mut self.peers[index];
        peer.silence = 0;
        if from == self.host && peer.beat.claim.is_some() {
            self.unled = 0;
        }
        for message in messages {
            match message {
                Message::Desync { id, tick, hashes } => self.hear_desync(id, tick, &hashes),
                _ if self.failure.is_some() => {}
                Message::Beat(beat) => self.hear_beat(index, beat),
                Message::Inputs { id, span } => self.hear_inputs(index, id, &span),
                Message::Rows { id, chain, span } if from == self.host => {
                    self.hear_rows(id, chain, &span);
                }
                Message::Piece(piece) if from == self.host => self.hear_piece(piece, rules),
                Message::Ask { sum, pieces } => self.peers[index].asked = Some((sum, pieces)),
                Message::Bye => self.peers[index].has_left = true,
                Message::Rows { .. } | Message::Piece(_) => {}
            }
        }
    }

    /// Where a peer is kept. A new one may take the place of one that has gone.
    fn index_of(&mut self, id: PeerId) -> Option<usize> {
        if let Some(index) = self.peers.iter().position(|peer| peer.id == id) {
            return Some(index);
        }
        if self.peers.len() == MAX_PEERS {
            let gone = self.peers.iter().position(|peer| !self.is_alive(peer))?;
            self.peers.remove(gone);
        }
        self.peers.push(Peer {
            id,
            ..Peer::default()
        });
        Some(self.peers.len() - 1)
    }

    fn hear_beat(&mut self, index: usize, beat: Beat) {
        let (second, longest_trip) = (self.ticks(SILENCE), self.ticks(2 * WINDOW));
        let (between_beats, wary) = (self.ticks(BEAT), self.ticks(WARY));
        let peer = &mut self.peers[index];
        // A beat that was overtaken. One from much earlier is from a game that has been rewound.
        if peer.heard_clock.wrapping_sub(beat.clock) < second && peer.heard_clock != 0 {
            return;
        }
        if peer.heard_clock != 0 && beat.clock.wrapping_sub(peer.heard_clock) > between_beats {
            self.voice.wary = wary;
        }
        if let Some((_, echo)) = beat.echo.filter(|&(id, _)| id == self.me)
            && self.clock.wrapping_sub(echo) <= longest_trip
        {
            peer.measure_round_trip(self.clock.wrapping_sub(echo) as f32);
        }
        (peer.heard_clock, peer.beat) = (beat.clock, beat.clone());
        if let Some(timeline) = &self.timeline
            && let Some(theirs) = peer.progress_in(timeline.id)
        {
            // They sent it at the end of an update, and ours has yet to play its tick.
            peer.measure_lead(theirs.played, timeline.now() + 1);
        }
        let from = peer.id;
        if let Some(claim) = &beat.claim {
            self.hear_claim(from, claim, beat.progress);
        } else if self.host == 0 && beat.host != 0 {
            self.unled = 0; // the room is there, and may be between hosts
        }
        if let Some(theirs) = beat.progress {
            self.compare(theirs);
        }
    }

    fn hear_inputs(&mut self, index: usize, id: u32, span: &Span) {
        let (peer, reach) = (&self.peers[index], self.ticks(2 * WINDOW));
        if self.is_fellow(peer)
            && let Some(timeline) = self.timeline.as_mut().filter(|it| it.id == id)
        {
            let rows = span.unpack().unwrap_or_default();
            for (seat, _) in self.seats.of(peer.id) {
                for (tick, row) in (span.from..).zip(&rows) {
                    timeline.hear(seat, tick, row[seat], reach);
                }
            }
        }
    }

    fn hear_rows(&mut self, id: u32, chain: u32, span: &Span) {
        if self.download.is_none()
            && let Some(timeline) = self.timeline.as_mut().filter(|it| it.id == id)
            && let Some(rows) = span.unpack()
            && !(timeline.log).extend(span.from, chain, &rows, timeline.confirmed + MAX_ROWS)
        {
            self.fetch();
        }
    }

    fn hear_piece(&mut self, piece: Piece, rules: &mut dyn Rules) {
        let Some(download) = &mut self.download else {
            return;
        };
        if piece.is_of_too_many() {
            self.fail(Problem::Unreadable);
        } else if let Some(bytes) = download.add(piece) {
            match Timeline::load(&bytes, rules) {
                Some(timeline) => self.begin(timeline),
                None => self.fail(Problem::Unreadable),
            }
        }
    }

    /// Stops the match if the same input has given a peer another state.
    fn compare(&mut self, theirs: Progress) {
        if let Some(timeline) = &self.timeline
            && (1..=timeline.confirmed).contains(&theirs.confirmed)
            && let Some(ours) = timeline.log.after(theirs.confirmed)
            && ours.stamp.chain == theirs.stamp.chain
            && ours.stamp.state != theirs.stamp.state
        {
            self.hear_desync(theirs.id, theirs.confirmed, &[]);
        }
    }

    /// Each side sends its hashes up to the earliest difference that it knows of, so all come to
    /// name the same tick.
    fn hear_desync(&mut self, id: u32, ticks: u32, hashes: &[u32]) {
        let Some(timeline) = self.timeline.as_ref().filter(|it| it.id == id) else {
            return;
        };
        let differs = |&(ticks, &theirs): &(u32, &u32)| {
            let ours = timeline
                .log
                .after(ticks)
                .filter(|_| ticks <= timeline.confirmed);
            ours.is_some_and(|ours| ours.stamp.state != theirs)
        };
        let first = (0..=ticks)
            .rev()
            .zip(hashes.iter().rev())
            .filter(differs)
            .last();
        let tick = first.map_or(ticks, |(ticks, _)| ticks).saturating_sub(1);
        self.failure = match self.failure {
            None => Some(Problem::Desync { tick }),
            Some(Problem::Desync { tick: known }) => Some(Problem::Desync {
                tick: tick.min(known),
            }),
            other => other,
        };
    }
}
