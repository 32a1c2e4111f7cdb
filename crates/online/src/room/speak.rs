//! What is sent, and when.

use super::{BEAT, Room};
use crate::packet::{Beat, Claim, MAX_HASHES, Message};
use crate::parcel::Parcel;
use crate::span::Span;
use crate::status::Problem;
use crate::timeline::{Rules, Timeline};
use serde::{Deserialize, Serialize};
use tickquad_record::round::{Intent, Intents};

/// How many ticks of input are sent between beats. A beat has all that is not final.
const RECENT: usize = 8;
/// A stick that moves does so in every tick, so it is sent only this often.
const STICK_EVERY: u32 = 4;
/// While packets are being lost, a button is sent in this many more ticks.
const REPEATS: u8 = 2;
/// The most spans that one machine is sent in a beat.
const MOST_SPANS: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Voice {
    /// Whether something has happened that should not wait for the next beat.
    pub has_news: bool,
    /// The ticks to go in which the network counts as one that loses packets. A broker loses none.
    pub wary: u32,
    beats: u32,
    /// The newest input that has been sent, and the ticks since.
    sent: Intents,
    quiet: u32,
    /// How many more times the last button is to be sent.
    repeats: u8,
}

impl Room {
    pub(super) fn speak(&mut self, players: u8, rules: &dyn Rules) {
        let is_due = self.clock.is_multiple_of(self.ticks(BEAT));
        let beats = std::mem::take(&mut self.voice.has_news) || is_due;
        let mut messages = Vec::new();
        if beats {
            self.voice.beats = self.voice.beats.wrapping_add(1);
            messages.push(Message::Beat(self.beat(players)));
            self.add_rows(&mut messages);
        }
        self.add_inputs(beats, &mut messages);
        self.send(None, &messages);

        if let Some(download) = self.download.as_mut().filter(|_| beats) {
            let (sum, pieces) = (download.sum, download.missing());
            self.send(Some(self.host), &[Message::Ask { sum, pieces }]);
        }
        self.answer(rules);
    }

    /// The match, unless it is about to be replaced.
    fn own_match(&self) -> Option<&Timeline> {
        self.timeline.as_ref().filter(|_| self.download.is_none())
    }

    fn beat(&self, players: u8) -> Beat {
        let alive = Vec::from_iter(self.peers.iter().filter(|peer| self.is_alive(peer)));
        let in_turn = alive.get(self.voice.beats as usize % alive.len().max(1));
        Beat {
            clock: self.clock,
            echo: in_turn.map(|peer| (peer.id, peer.beat.clock)),
            host: self.host,
            players,
            progress: self.own_match().map(Timeline::progress),
            claim: self.is_host().then(|| Claim {
                term: self.term,
                followers: self.followers().count() as u8,
                oldest: self.own_match().map_or(0, |timeline| timeline.log.start()),
                seats: self.seats,
            }),
        }
    }

    /// For the host: the final input that any follower lacks.
    fn add_rows(&self, messages: &mut Vec<Message>) {
        let Some(Timeline { id, log, .. }) = self.own_match().filter(|_| self.is_host()) else {
            return;
        };
        let followers = self.followers().filter_map(|peer| peer.progress_in(*id));
        let mut ends = Vec::from_iter(followers.map(|progress| progress.confirmed));
        ends.sort_unstable();
        let mut sent = 0;
        for end in ends.into_iter().filter(|&end| end >= log.start()) {
            let from = end.max(sent);
            for span in Span::pack(from, log.rows_from(from)).take(MOST_SPANS) {
                let chain = log.after(span.from).map_or(0, |entry| entry.stamp.chain);
                sent = span.end();
                messages.push(Message::Rows {
                    id: *id,
                    chain,
                    span,
                });
            }
        }
    }

    fn add_inputs(&mut self, beats: bool, messages: &mut Vec<Message>) {
        let Some(timeline) = self.own_match() else {
            return;
        };
        let (id, seats) = (timeline.id, Vec::from_iter(self.seats.of(self.me)));
        let (from, rows) = timeline.own_rows(if beats { usize::MAX } else { RECENT }, &seats);
        let (newest, voice) = (rows.last().copied().unwrap_or_default(), &mut self.voice);
        let expected = voice.sent.map(Intent::carried_on);
        let buttons = |row: Intents| row.map(|it| (it.is_present, it.held, it.odd, it.choice));
        let is_pressed = buttons(newest) != buttons(expected);
        voice.quiet += 1;
        let has_moved = newest != expected && voice.quiet >= STICK_EVERY;
        let repeats = voice.repeats > 0;
        voice.repeats = match is_pressed && voice.wary > 0 {
            true => REPEATS,
            false => voice.repeats.saturating_sub(1),
        };
        if beats || is_pressed || repeats || has_moved {
            (voice.sent, voice.quiet) = (newest, 0);
            let spans = Span::pack(from, rows.into_iter()).take(MOST_SPANS);
            messages.extend(spans.map(|span| Message::Inputs { id, span }));
        }
    }

    /// For the host: sends the pieces of the state that were asked for.
    fn answer(&mut self, rules: &dyn Rules) {
        for index in 0..self.peers.len() {
            if let Some((sum, asked)) = self.peers[index].asked.take()
                && let Some(timeline) = self.timeline.as_ref().filter(|_| self.host == self.me)
            {
                let fresh = || Parcel::new(timeline.confirmed, timeline.save(rules));
                let pieces = self.parcel.get_or_insert_with(fresh).answer(sum, asked);
                let messages = Vec::from_iter(pieces.map(Message::Piece));
                self.send(Some(self.peers[index].id), &messages);
            }
        }
    }

    pub(super) fn tell_of_desync(&mut self) {
        if let Some(Problem::Desync { tick }) = self.failure
            && let Some(timeline) = &self.timeline
            && self.clock.is_multiple_of(self.ticks(BEAT))
        {
            let (id, tick) = (timeline.id, tick + 1);
            let ours = (0..=tick).rev().take(MAX_HASHES).map_while(|ticks| {
                let entry = timeline
                    .log
                    .after(ticks)
                    .filter(|_| ticks <= timeline.confirmed);
                Some(entry?.stamp.state)
            });
            let mut hashes = Vec::from_iter(ours);
            hashes.reverse();
            self.send(None, &[Message::Desync { id, tick, hashes }]);
        }
    }
}
