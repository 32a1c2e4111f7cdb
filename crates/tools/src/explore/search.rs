//! The Go-Explore method: keep a state for each place that has been reached, go back to one that has
//! seldom been seen, and press buttons at random from there.

use crate::rules::{AnyRound, Table};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use tickquad_base::rng::Rng;
use tickquad_record::round::{Intent, Intents, MAX_TICKS, Origin, Outcome, Past, Run, Seal};

/// The room for the states that are kept. The two limits below take about as much again.
const MOST_BYTES: usize = 256 << 20;
const MOST_PLACES: usize = 2_000_000;
const MOST_MOVES: usize = 6_000_000;
/// A try ends after this many moves in a row that reach nothing new.
const PATIENCE: u32 = 4;

/// The longest move of each pace, as a power of two. A puzzle wants taps, and a jump wants holds.
const PACES: [f32; 4] = [1.5, 3.0, 4.5, 6.0];

/// One input, held for some ticks. The way to a state is a chain of these.
#[derive(Clone, Copy, Default)]
struct Move {
    before: Option<u32>,
    intent: Intent,
    ticks: u16,
}

struct Place {
    /// How often a try has begun here or passed through.
    seen: u32,
    /// The quickest way here that is known, unless it was dropped to make room.
    state: Option<(Box<dyn AnyRound>, Move)>,
    ticks: u32,
}

pub struct Search<'a> {
    table: Table<'a>,
    origin: Origin,
    rng: Rng,
    index: HashMap<u64, usize>,
    places: Vec<Place>,
    /// The places that have a state.
    kept: Vec<usize>,
    room: usize,
    moves: Vec<Move>,
    /// The last move so far, which is where a panic happened if one did.
    last: Move,
    seal: Seal,
    /// For each pace, the new places that it has found lately and the ticks that it took.
    yields: [(f32, f32); PACES.len()],
    /// How many ticks have been played in all.
    pub ticks: u64,
}

impl<'a> Search<'a> {
    pub fn new(table: Table<'a>, origin: Origin, start: Box<dyn AnyRound>) -> Self {
        let mut search = Self {
            table,
            rng: Rng::new(origin.seed),
            origin,
            index: HashMap::new(),
            places: Vec::new(),
            kept: Vec::new(),
            room: usize::MAX,
            moves: Vec::new(),
            last: Move::default(),
            seal: start.seal(),
            yields: [(1.0, 1.0); PACES.len()],
            ticks: 0,
        };
        search.last.intent = Intent::IDLE;
        search.note(&*start, start.place(), 0);
        search
    }

    pub fn places(&self) -> usize {
        self.places.len()
    }

    pub fn is_full(&self) -> bool {
        self.places.len() > MOST_PLACES || self.moves.len() > MOST_MOVES
    }

    /// The states that are kept, and the start first.
    pub fn states(&self) -> impl Iterator<Item = &dyn AnyRound> {
        let states = self.places.iter().filter_map(|place| place.state.as_ref());
        states.map(|(round, _)| &**round)
    }

    /// Goes back to a place and plays on from it. It returns whether that won the round.
    pub fn try_once(&mut self) -> bool {
        let (pace, places, ticks) = (self.pick_pace(), self.places.len(), self.ticks);
        let has_won = self.play_on(PACES[pace]);
        let (found, spent) = &mut self.yields[pace];
        *found = *found * 0.99 + (self.places.len() - places) as f32;
        *spent = *spent * 0.99 + (self.ticks - ticks) as f32;
        has_won
    }

    /// Each pace gets a share of the ticks by how well it has done, and none is given up.
    fn pick_pace(&mut self) -> usize {
        let weights = self
            .yields
            .map(|(found, spent)| (found + 0.5) / spent / spent);
        let mut left = self.rng.fraction() * weights.iter().sum::<f32>();
        let is_drawn = |weight| {
            left -= weight;
            left <= 0.0
        };
        weights.into_iter().position(is_drawn).unwrap_or(0)
    }

    fn play_on(&mut self, longest: f32) -> bool {
        let from = self.pick(8, |seen, best| seen < best);
        let place = &mut self.places[self.kept[from]];
        place.seen += 1;
        let (round, last) = place.state.as_ref().expect("it is kept");
        let (mut round, mut ticks) = (round.copy(), place.ticks);
        self.last = *last;
        let (mut here, mut idle, mut needed) = (round.place(), 0, self.moves.len());
        while idle < PATIENCE && ticks < MAX_TICKS - 1000 && self.moves.len() < needed + 64 {
            self.begin_move();
            idle += 1;
            for _ in 0..self.rng.between((longest - 2.5).max(0.0), longest).exp2() as u32 {
                (self.last.ticks, self.ticks, ticks) =
                    (self.last.ticks + 1, self.ticks + 1, ticks + 1);
                round.advance(self.table.data, self.last.intents(self.last.ticks), None);
                match round.score().outcome {
                    Some(Outcome::Won) => {
                        self.seal = round.seal();
                        return true;
                    }
                    Some(Outcome::Lost) => {
                        idle = PATIENCE;
                        break;
                    }
                    None => {}
                }
                let now = round.place();
                if std::mem::replace(&mut here, now) != now {
                    let known = self.places.len();
                    if self.note(&*round, now, ticks) {
                        needed = self.moves.len();
                    }
                    idle *= u32::from(self.places.len() == known);
                }
            }
            // Where every tick is a new place, a try would never end.
            idle += PATIENCE * u32::from(self.rng.chance(1.0 / 32.0));
        }
        self.moves.truncate(needed);
        false
    }

    /// Draws `count` positions in `kept`, and returns the best by how often each has been seen.
    fn pick(&mut self, count: u32, is_better: fn(u32, u32) -> bool) -> usize {
        let mut draw = || self.rng.range(0..self.kept.len() as i32) as usize;
        let seen = |at: usize| self.places[self.kept[at]].seen;
        let first = draw();
        (1..count).fold(first, |best, _| {
            Some(draw())
                .filter(|&at| is_better(seen(at), seen(best)))
                .unwrap_or(best)
        })
    }

    /// Changes one button or, half of the time, all of them.
    fn begin_move(&mut self) {
        let (rules, rng) = (self.table.rules, &mut self.rng);
        let (mut intent, buttons) = (self.last.intent.carried_on(), rules.actions().len() as i32);
        if buttons > 0 && rng.chance(0.5) {
            intent.held ^= 1 << rng.range(0..buttons);
        } else {
            let share = (1.5 / buttons as f32).min(0.5);
            intent.held = (0..buttons)
                .map(|bit| u16::from(rng.chance(share)) << bit)
                .sum();
            for (stick, is_used) in intent.sticks.iter_mut().zip(rules.sticks()) {
                let length = 100.0 * f32::from(is_used && rng.chance(0.8));
                let (y, x) = rng.between(0.0, std::f32::consts::TAU).sin_cos();
                *stick = [(x * length) as i8, (y * length) as i8];
            }
        }
        if rules.choices() > 0 && rng.chance(0.5) {
            intent.choice = rng.range(1..=rules.choices().into()) as u8;
        }
        self.moves.push(self.last);
        self.last = Move {
            before: Some(self.moves.len() as u32 - 1),
            intent,
            ticks: 0,
        };
    }

    /// Counts a visit, and returns whether the state was kept: it is if no way here was as quick.
    fn note(&mut self, round: &dyn AnyRound, key: u64, ticks: u32) -> bool {
        let index = match self.index.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let (seen, state, ticks) = (0, None, u32::MAX);
                self.places.push(Place { seen, state, ticks });
                *new.insert(self.places.len() - 1)
            }
        };
        let place = &mut self.places[index];
        place.seen += 1;
        if ticks >= place.ticks {
            return false;
        }
        place.ticks = ticks;
        if place.state.replace((round.copy(), self.last)).is_none() {
            self.kept.push(index);
            if index.is_multiple_of(64) {
                self.room = self.room.min(MOST_BYTES / (2 * round.size())).max(16);
            }
        }
        while self.kept.len() > self.room {
            let dullest = self.pick(8, |seen, best| seen > best);
            self.places[self.kept.swap_remove(dullest)].state = None;
        }
        true
    }

    /// The run up to the last tick that was played.
    pub fn run(&self) -> Run {
        let earlier = |now: &Move| Some(self.moves[now.before? as usize]);
        let moves = Vec::from_iter(std::iter::successors(Some(self.last), earlier));
        let mut past = Past::default();
        for one in moves.iter().rev() {
            (1..=one.ticks).for_each(|tick| past.push(one.intents(tick)));
        }
        Run {
            origin: self.origin.clone(),
            name: "Explorer".into(),
            past,
            seal: self.seal,
        }
    }
}

impl Move {
    /// The input of its `tick`th tick, counted from 1.
    fn intents(&self, tick: u16) -> Intents {
        let mut intents = Intents::default();
        intents[0] = match tick {
            1 => self.intent,
            _ => self.intent.carried_on(),
        };
        intents
    }
}
