//! One match on one machine: its final ticks, the predicted ones after them, and the rollback.

use crate::link::encode;
use crate::log::{Entry, Log, Stamp};
use crate::packet::{MAX_TICK, Progress};
use crate::seats::Seat;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use tickquad_record::input::PLAYERS;
use tickquad_record::round::{Intent, Intents};

/// How many ticks a player's own input waits, which gives it a start on its way to the others.
pub const INPUT_DELAY: u32 = 2;

/// The game, as a room sees it: a confirmed state, and a predicted one for each tick after that.
pub trait Rules {
    /// Adds a predicted state, by playing one tick on from the newest.
    fn advance(&mut self, intents: Intents);

    /// Drops that many of the newest states.
    fn rewind(&mut self, ticks: usize);

    /// Makes the oldest predicted state, which `intents` led to, the confirmed one. Returns its hash.
    fn confirm(&mut self, intents: Intents) -> u64;

    /// The confirmed state.
    fn save(&self) -> Vec<u8>;

    /// Replaces all the states with one that a peer saved. Returns false if it cannot be read.
    fn load(&mut self, bytes: &[u8]) -> bool;
}

/// Writes plain data in few bytes.
pub fn pack(state: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(state, Vec::new()).unwrap_or_default()
}

/// Reads what [`pack`] wrote.
pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// The queues all start at the tick `confirmed`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Timeline {
    /// Tells this match from others in the same room.
    pub id: u32,
    /// How many of the log's ticks the rules have confirmed: all of them, between updates.
    pub confirmed: u32,
    pub log: Log,
    /// The input that each predicted state came from.
    played: VecDeque<Intents>,
    /// What each seat's own machine has said of it.
    heard: VecDeque<[Option<Intent>; PLAYERS]>,
    /// The input of this machine's players, in their own order.
    own: VecDeque<Intents>,
    /// Their choices that no tick has taken yet.
    choices: [u8; PLAYERS],
}

impl Timeline {
    /// A new match, before whose first tick the input was `row`.
    pub fn new(id: u32, row: Intents) -> Self {
        let stamp = Stamp {
            chain: id,
            state: 0,
        };
        Self::at(id, 0, Entry { row, stamp })
    }

    fn at(id: u32, confirmed: u32, entry: Entry) -> Self {
        Self {
            id,
            confirmed,
            log: Log::new(confirmed, entry),
            played: VecDeque::new(),
            heard: VecDeque::new(),
            own: VecDeque::new(),
            choices: [0; PLAYERS],
        }
    }

    pub fn save(&self, rules: &dyn Rules) -> Vec<u8> {
        [
            encode(&(self.id, self.confirmed, self.log.last())),
            rules.save(),
        ]
        .concat()
    }

    pub fn load(bytes: &[u8], rules: &mut dyn Rules) -> Option<Self> {
        let ((id, confirmed, entry), state) = postcard::take_from_bytes(bytes).ok()?;
        (confirmed <= MAX_TICK && rules.load(state)).then(|| Self::at(id, confirmed, entry))
    }

    /// How many ticks have been played.
    pub fn now(&self) -> u32 {
        self.confirmed + self.played.len() as u32
    }

    pub fn progress(&self) -> Progress {
        Progress {
            id: self.id,
            played: self.now(),
            confirmed: self.confirmed,
            stamp: self.log.last().stamp,
        }
    }

    /// Notes what a seat's machine says that it did in `tick`, if that is at most `reach` ahead.
    pub fn hear(&mut self, seat: usize, tick: u32, intent: Intent, reach: u32) {
        if let Some(index) = tick.checked_sub(self.confirmed).filter(|&it| it <= reach) {
            let length = self.heard.len().max(index as usize + 1);
            self.heard.resize(length, [None; PLAYERS]);
            self.heard[index as usize][seat] = Some(intent);
        }
    }

    /// Takes this machine's input for an update that will end with `target` ticks played.
    pub fn take_own(&mut self, mut intents: Intents, target: u32, seats: &[(usize, Seat)]) {
        for (intent, choice) in intents.iter_mut().zip(&mut self.choices) {
            if intent.choice == 0 {
                intent.choice = *choice;
            }
            *choice = intent.choice;
        }
        while self.confirmed + (self.own.len() as u32) < target + INPUT_DELAY {
            self.own.push_back(intents);
            (intents, self.choices) = (intents.map(Intent::carried_on), [0; PLAYERS]);
        }
        let length = self.heard.len().max(self.own.len());
        self.heard.resize(length, [None; PLAYERS]);
        for (heard, own) in self.heard.iter_mut().zip(&self.own) {
            for (index, seat) in seats {
                heard[*index] = Some(own[usize::from(seat.local)]);
            }
        }
    }

    /// At most `most` of this machine's newest inputs that are not final, by seat, and their first tick.
    pub fn own_rows(&self, most: usize, seats: &[(usize, Seat)]) -> (u32, Vec<Intents>) {
        let skipped = self.own.len().saturating_sub(most);
        let rows = self.own.iter().skip(skipped).map(|own| {
            let mut row = Intents::default();
            for (index, seat) in seats {
                row[*index] = own[usize::from(seat.local)];
            }
            row
        });
        (self.confirmed + skipped as u32, rows.collect())
    }

    /// For the host: makes each tick before `target` final, until one lacks the input of a seat that
    /// is `awaited`. Any other seat without input is absent, once the guesses about it run out.
    pub fn decide(&mut self, target: u32, awaited: [bool; PLAYERS]) {
        for tick in self.log.end()..target {
            let index = (tick - self.confirmed) as usize;
            let heard = self.heard[index];
            let missing = (0..PLAYERS).filter(|&seat| heard[seat].is_none());
            if missing.clone().any(|seat| awaited[seat]) {
                return;
            }
            let last = self.log.last().row;
            for seat in missing.filter(|&seat| last[seat].is_present) {
                self.let_go(seat, index);
            }
            self.log
                .push(self.heard[index].map(Option::unwrap_or_default));
        }
    }

    /// Gives up on a seat whose input stops at `index`. What has been guessed of it stands, or the
    /// match would jump by the second that it took to miss the player.
    fn let_go(&mut self, seat: usize, index: usize) {
        let guesses = self.played.iter().skip(index).map(|row| row[seat]);
        // Anything heard after that would bring the player back for a moment.
        let mut rest = guesses.chain([Intent::default()]);
        for heard in self.heard.range_mut(index..) {
            heard[seat] = rest.next();
        }
    }

    /// Plays again from the first tick that was guessed wrongly, plays on to `target`, and confirms
    /// what is final. `target` is at least the log's end.
    pub fn play(&mut self, target: u32, rules: &mut dyn Rules) {
        let mut row = self.log.last().row;
        for (index, tick) in (self.confirmed..target).enumerate() {
            row = match self.log.after(tick + 1) {
                Some(entry) => entry.row,
                None => guess(row, &self.heard[index]),
            };
            if self.played.get(index) != Some(&row) {
                rules.rewind(self.played.len() - index);
                self.played.truncate(index);
                self.played.push_back(row);
                rules.advance(row);
            }
        }
        let count = (self.log.end() - self.confirmed) as usize;
        for row in self.played.drain(..count) {
            self.log.seal(self.confirmed, rules.confirm(row));
            self.confirmed += 1;
        }
        self.heard.drain(..count);
        self.own.drain(..count);
    }
}

/// A player who has not been heard from goes on as they were.
fn guess(mut row: Intents, heard: &[Option<Intent>; PLAYERS]) -> Intents {
    for (intent, heard) in row.iter_mut().zip(heard) {
        *intent = heard.unwrap_or(intent.carried_on());
    }
    row
}
