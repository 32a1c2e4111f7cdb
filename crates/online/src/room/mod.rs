//! One machine's part in a room: a state machine whose only clock is its ticks.
//!
//! Every machine sends its input to all the others, who predict with it. One machine, the host, also
//! writes the log of final input. A player who is paused, silent or gone is absent in the log, so
//! everyone learns of that in the same tick.
//!
//! When the host falls silent, the machine with the longest log takes over. A room that was cut in
//! two then has two hosts, and the lesser gives way once they hear each other. Whoever lacks the
//! host's past, for that or any other reason, fetches its confirmed state.

mod hear;
mod host;
mod pace;
mod speak;

use crate::link::{Arrival, Command, PeerId};
use crate::packet::{self, Message};
use crate::parcel::{Download, Parcel};
use crate::peer::Peer;
use crate::seats::Seats;
use crate::status::{Member, Problem, Status};
use crate::timeline::{Rules, Timeline};
use serde::{Deserialize, Serialize};
use tickquad_record::round::{Intent, Intents};

// Times, in milliseconds.
const BEAT: u32 = 100;
/// A machine that says nothing for this long has gone.
const SILENCE: u32 = 1000;
/// How far a match is predicted before it stalls. It outlasts a silence, so that causes none.
const WINDOW: u32 = 2000;

/// Which room to enter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Way {
    /// A new one, with a fresh code.
    Make,
    /// The one with this code.
    Join(String),
    /// Likewise, but it is made if nobody is there.
    JoinOrMake(String),
}

/// This machine's own players in one tick, in their own order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Locals {
    /// A bit for each who wants a seat.
    pub players: u8,
    /// One who has paused is absent here, and keeps their seat.
    pub intents: Intents,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Room {
    timeline: Option<Timeline>,
    tick_rate: u32,
    code: Option<String>,
    may_make: bool,
    /// 0 until the broker has answered.
    me: PeerId,
    version: u32,
    clock: u32,
    /// Whom we follow, which may be ourselves. It is 0 while we look for the room.
    host: PeerId,
    term: u32,
    /// The ticks since we heard a host.
    unled: u32,
    /// The ticks for which a better host has been heard.
    outranked: u32,
    /// The ticks left in which silence is blamed on the broker.
    grace: u32,
    /// The ticks for which the host has waited to start the match.
    waited: u32,
    /// The ticks for which the room has had no seat for us.
    shut_out: u32,
    peers: Vec<Peer>,
    seats: Seats,
    parcel: Option<Parcel>,
    download: Option<Download>,
    /// What is likely to be wrong if the room is not found.
    doubt: Option<Problem>,
    failure: Option<Problem>,
    voice: speak::Voice,
    commands: Vec<Command>,
}

impl Room {
    pub fn new(way: Way, tick_rate: u32) -> Self {
        let (code, may_make) = match way {
            Way::Make => (None, true),
            Way::Join(code) => (Some(code), false),
            Way::JoinOrMake(code) => (Some(code), true),
        };
        Self {
            commands: vec![Command::Open { room: code.clone() }],
            tick_rate,
            code,
            may_make,
            ..Self::default()
        }
    }

    /// Runs one tick, and returns what the transport is to do.
    pub fn update(
        &mut self,
        arrivals: Vec<Arrival>,
        locals: Locals,
        rules: &mut dyn Rules,
    ) -> Vec<Command> {
        self.count_time();
        // What comes before the room has been asked for is left over from another.
        let is_asked_for = self.clock != 1;
        for arrival in arrivals.into_iter().filter(|_| is_asked_for) {
            self.hear(arrival, rules);
        }
        if self.me != 0 && self.failure.is_none() {
            self.settle_who_hosts();
            self.seat_players(locals.players);
            self.play(locals.intents, rules);
            self.speak(locals.players, rules);
        }
        self.tell_of_desync();
        std::mem::take(&mut self.commands)
    }

    /// Says goodbye, so that the others need not wait to be sure.
    pub fn leave(mut self) -> Vec<Command> {
        let is_open = matches!(self.failure, None | Some(Problem::Desync { .. }));
        if self.me != 0 && is_open {
            (0..3).for_each(|_| self.send(None, &[Message::Bye]));
        }
        self.commands.push(Command::Close);
        self.commands
    }

    /// For the host: begins a match for the [`members`](Self::members), whose first state the rules
    /// now hold. Its `id` must differ from the last match's.
    pub fn start(&mut self, id: u32) {
        self.seats.clear_the_absent();
        let row = (self.seats.0).map(|seat| seat.map_or(Intent::default(), |_| Intent::IDLE));
        self.begin(Timeline::new(id, row));
    }

    fn begin(&mut self, timeline: Timeline) {
        (self.timeline, self.parcel, self.download) = (Some(timeline), None, None);
        (self.waited, self.voice.has_news) = (0, true);
        self.peers.iter_mut().for_each(|peer| peer.lead = 0.0);
    }

    pub fn status(&self) -> Status {
        match self.failure.or(self.search_problem()) {
            Some(problem) => Status::Trouble(problem),
            None if self.download.is_some() => Status::Loading,
            None if self.timeline.is_some() => Status::Playing,
            None if self.seats.has(self.me) => Status::Lobby,
            None => Status::Connecting,
        }
    }

    /// What others type to join, once that is known.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// This machine's id, or 0 until the broker has answered.
    pub fn me(&self) -> PeerId {
        self.me
    }

    pub fn has_match(&self) -> bool {
        self.timeline.is_some()
    }

    pub fn is_host(&self) -> bool {
        self.me != 0 && self.host == self.me
    }

    /// The players who are in the room, in the order of their numbers.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        let here = self.seats.taken().filter(|(_, seat)| seat.is_here);
        here.map(|(index, seat)| {
            let round_trip = self.peer(seat.peer).and_then(|peer| peer.round_trip);
            Member {
                player: index as u8 + 1,
                local: (seat.peer == self.me).then_some(seat.local + 1),
                is_host: seat.peer == self.host,
                ping: round_trip.map(|ticks| (ticks * 1000.0) as u32 / self.tick_rate),
            }
        })
    }

    /// Whether every machine that is still there has confirmed that many ticks of this match.
    pub fn have_all_confirmed(&self, ticks: u32) -> bool {
        let timeline = self.timeline.as_ref().filter(|it| it.confirmed >= ticks);
        timeline.is_some_and(|timeline| self.have_fellows_confirmed(timeline.id, ticks))
    }

    fn have_fellows_confirmed(&self, id: u32, ticks: u32) -> bool {
        let mut seated = self.fellows().filter(|peer| self.seats.has(peer.id));
        seated.all(|peer| peer.progress_in(id).is_some_and(|it| it.confirmed >= ticks))
    }

    fn ticks(&self, milliseconds: u32) -> u32 {
        (self.tick_rate * milliseconds / 1000).max(1)
    }

    fn count_time(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        self.grace = self.grace.saturating_sub(1);
        self.voice.wary = self.voice.wary.saturating_sub(1);
        let step = u32::from(self.me != 0 && self.grace == 0);
        self.unled = self.unled.saturating_add(step);
        for peer in &mut self.peers {
            peer.silence = peer.silence.saturating_add(step);
            peer.beat.clock = peer.beat.clock.wrapping_add(1);
        }
    }

    fn peer(&self, id: PeerId) -> Option<&Peer> {
        self.peers.iter().find(|peer| peer.id == id)
    }

    fn is_alive(&self, peer: &Peer) -> bool {
        !peer.has_left && peer.silence < self.ticks(SILENCE)
    }

    /// Whether `peer` is on our side of any split. One whose host has gone will soon follow ours.
    fn is_fellow(&self, peer: &Peer) -> bool {
        let is_rival = |host: &Peer| self.is_alive(host) && host.beat.claim.is_some();
        let theirs = peer.beat.host;
        let is_astray = theirs != self.host && self.peer(theirs).is_some_and(is_rival);
        self.is_alive(peer) && theirs != 0 && !is_astray
    }

    fn fellows(&self) -> impl Iterator<Item = &Peer> {
        self.peers.iter().filter(|peer| self.is_fellow(peer))
    }

    fn send(&mut self, to: Option<PeerId>, messages: &[Message]) {
        let packets = packet::write(self.version, messages).into_iter();
        self.commands
            .extend(packets.map(|bytes| Command::Send { to, bytes }));
    }

    fn fail(&mut self, problem: Problem) {
        self.failure = Some(problem);
        self.commands.push(Command::Close);
    }
}
