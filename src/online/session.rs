use super::script::Script;
use super::states::{States, Turn};
use crate::game::Tick;
use crate::game::round::hands::{Hands, is_present};
use crate::game::round::{Play, Round};
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use tickquad_base::hash::hash;
use tickquad_online::link::{Arrival, CHANNEL, Command};
use tickquad_online::room::{Locals, Room, Way};
use tickquad_online::status::{Member, Status};
use tickquad_record::input::{Action, PLAYERS, Side, slot_of};
use tickquad_record::round::{Intent, Intents, Mark};

/// A [`Round`] that is played with other machines. Keep one in the game's state from the start, and
/// [`update`](Self::update) it in every tick.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Online<R: Round> {
    states: States<R>,
    room: Option<Room>,
    is_available: bool,
    /// What the host has asked to play next.
    next: Option<R::Setup>,
    hands: [Hands; PLAYERS],
    /// What this machine's players did in the last tick.
    last: Intents,
    has_just_ended: bool,
    /// The seconds for which the match has stood still.
    still: f32,
    script: Script,
    #[serde(skip)]
    marks: Vec<Mark>,
}

impl<R: Round> Default for Online<R> {
    fn default() -> Self {
        Self {
            states: States::default(),
            room: None,
            is_available: false,
            next: None,
            hands: Default::default(),
            last: Intents::default(),
            has_just_ended: false,
            still: 0.0,
            script: Script::default(),
            marks: Vec::new(),
        }
    }
}

impl<R: Round> std::fmt::Debug for Online<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Online").field(&self.status()).finish()
    }
}

impl<R: Round> Online<R> {
    /// Takes this tick's packets, plays the match if there is one, and answers. While `is_paused`,
    /// this machine's players are absent from the round, and the others play on.
    pub fn update(&mut self, data: &R::Data, tick: &mut Tick, is_paused: bool) {
        if let Some(room) = self.script.obey(&mut self.states.goal, tick) {
            self.enter(Way::JoinOrMake(room), tick);
        }
        let letters = tick.received(CHANNEL);
        let arrivals = Vec::from_iter(letters.iter().filter_map(|it| Arrival::from_bytes(it)));
        self.is_available |= arrivals.contains(&Arrival::Available);
        (self.has_just_ended, self.marks) = (false, Vec::new());
        let Some(mut room) = self.room.take() else {
            return;
        };
        self.start_if_due(&mut room, data, tick);

        let locals = self.locals(tick, is_paused);
        let mut turn = Turn {
            states: &mut self.states,
            data,
            tick_rate: tick.config.tick_rate,
            effects: Vec::new(),
        };
        send(room.update(arrivals, locals, &mut turn), tick);
        let effects = turn.effects;
        let stands_still = room.has_match() && effects.is_empty();
        self.still = if stands_still {
            self.still + tick.delta()
        } else {
            0.0
        };
        if stands_still {
            tick.hold_still();
        } else if !room.has_match() {
            self.states.clear();
        }
        self.marks = (self.states).give(effects, &Vec::from_iter(room.members()), tick);

        let has_ended = self.confirmed().is_some_and(|play| play.stage.has_ended());
        self.has_just_ended = has_ended && std::mem::take(&mut self.states.awaits_end);
        let reached = (self.states.reached).filter(|&(ticks, _)| room.have_all_confirmed(ticks));
        self.script.report(room.status(), reached, tick);
        self.room = Some(room);
    }

    fn locals(&mut self, tick: &Tick, is_paused: bool) -> Locals {
        let mut locals = Locals::default();
        for (slot, player) in (1..=PLAYERS as u8).enumerate() {
            let mut hands = std::mem::take(&mut self.hands[slot]);
            if !is_present(tick, player) {
                continue;
            }
            locals.players |= 1 << slot;
            locals.intents[slot] = match &mut self.script.monkeys {
                Some(monkeys) => monkeys.play(slot, R::ACTIONS.len(), R::STICKS, R::CHOICES),
                None if is_paused => Intent::default(),
                None => hands.take(
                    &tick.input,
                    player,
                    (R::ACTIONS, R::STICKS),
                    self.last[slot],
                ),
            };
        }
        self.last = locals.intents;
        locals
    }

    fn start_if_due(&mut self, room: &mut Room, data: &R::Data, tick: &mut Tick) {
        let has_gathered = |players: u8| room.members().count() >= players.into();
        if room.status() == Status::Lobby && self.script.players.is_some_and(has_gathered) {
            self.next = R::setups(data).into_iter().next();
        }
        // Everyone must see how the last match ended, or they could not save its score.
        let ended = self.confirmed().filter(|play| play.stage.has_ended());
        let is_seen = ended.is_none_or(|play| room.have_all_confirmed(play.score().ticks));
        let players: u8 = room.members().map(|it| 1 << (it.player - 1)).sum();
        if !room.is_host() {
            self.next = None;
        } else if let Some(setup) = self.next.take_if(|_| is_seen && players != 0) {
            let seed = hash(&(tick.rng.next_u32(), room.me())) as u32;
            (self.states).replace(Play::among(players, data, setup, seed.into(), tick));
            room.start(seed);
        }
    }

    /// Makes a room with a fresh [`code`](Self::code). Nothing is contacted before this or `join`.
    pub fn make_room(&mut self, tick: &mut Tick) {
        self.enter(Way::Make, tick);
    }

    /// Joins the room with that code, whatever its letter case and its dashes.
    pub fn join(&mut self, code: &str, tick: &mut Tick) {
        self.enter(Way::Join(code.into()), tick);
    }

    fn enter(&mut self, way: Way, tick: &mut Tick) {
        self.close(tick);
        self.room = Some(Room::new(way, tick.config.tick_rate));
    }

    /// Leaves the room, if one is open. The others play on.
    pub fn leave(&mut self, tick: &mut Tick) {
        self.close(tick);
        self.script.players = None;
    }

    fn close(&mut self, tick: &mut Tick) {
        send(self.room.take().map(Room::leave).unwrap_or_default(), tick);
        self.states.clear();
        (self.next, self.still) = (None, 0.0);
    }

    /// On the [host](Self::is_host), starts a match for the whole room, in place of any other.
    pub fn start(&mut self, setup: R::Setup) {
        self.next = Some(setup);
    }

    /// Whether the game has a broker. Offer online play only if so.
    pub fn is_available(&self) -> bool {
        self.is_available
    }

    /// How this machine stands with its room.
    pub fn status(&self) -> Status {
        self.room.as_ref().map_or(Status::Offline, Room::status)
    }

    /// Whether the match has stood still for long enough to tell the player that it is waiting.
    pub fn is_stalled(&self) -> bool {
        self.still > 0.5
    }

    /// What others type to join the room.
    pub fn code(&self) -> Option<&str> {
        self.room.as_ref()?.code()
    }

    /// Whether this machine starts the matches. When the host goes, another takes its place.
    pub fn is_host(&self) -> bool {
        self.room.as_ref().is_some_and(Room::is_host)
    }

    /// The players in the room, in the order of their numbers.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.room.iter().flat_map(Room::members)
    }

    /// The round to draw. It is a prediction, which the next tick may correct.
    pub fn round(&self) -> Option<&R> {
        self.states.newest().map(|stage| &stage.round)
    }

    /// The match as far as it is final, which is a moment behind the [`round`](Self::round).
    pub fn confirmed(&self) -> Option<&Play<R>> {
        self.states.confirmed.as_ref()
    }

    /// The match, in the one tick in which its end is confirmed. Save its score or its code then.
    pub fn finished(&self) -> Option<&Play<R>> {
        self.confirmed().filter(|_| self.has_just_ended)
    }

    /// Where each [event](crate::Step::event) of that name happened in the last `update`. A
    /// correction repeats none.
    pub fn events(&self, name: &str) -> impl Iterator<Item = Vec2> {
        let marks = self.marks.iter().filter(move |mark| mark.name == name);
        marks.map(|mark| mark.at)
    }

    /// As [`Play::choose`], for a player by their number on this machine.
    #[track_caller]
    pub fn choose(&mut self, local: u8, choice: usize) {
        self.hands_of(local).choose(choice);
    }

    /// As [`Play::hold`], for a player by their number on this machine.
    #[track_caller]
    pub fn hold(&mut self, local: u8, action: Action) {
        self.hands_of(local).hold(R::ACTIONS, action);
    }

    /// As [`Play::push_stick`], for a player by their number on this machine.
    #[track_caller]
    pub fn push_stick(&mut self, local: u8, side: Side, push: Vec2) {
        self.hands_of(local).push(side, push);
    }

    #[track_caller]
    fn hands_of(&mut self, local: u8) -> &mut Hands {
        &mut self.hands[slot_of(local).expect("players are counted from 1 to 4")]
    }

    /// Calls [`Round::rebuild`]. Call it when the game's state has been read back.
    pub fn rebuild(&mut self, data: &R::Data) {
        self.states.rebuild(data);
    }
}

fn send(commands: Vec<Command>, tick: &mut Tick) {
    for command in commands {
        tick.send(CHANNEL, command.to_bytes());
    }
}
