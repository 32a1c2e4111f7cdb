use super::hands::{Hands, is_present};
use super::rules::Round;
use super::stage::Stage;
use crate::game::tick::Tick;
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use tickquad_record::input::{Action, PLAYERS, Side, slot_of};
use tickquad_record::round::{Intent, Mark, Origin, Past, Run, Score};

/// A [`Round`] that is being played on this machine, with its past. Keep it in the game's state.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Play<R: Round> {
    setup: R::Setup,
    pub(crate) origin: Origin,
    pub(crate) stage: Stage<R>,
    pub(crate) past: Past,
    hands: [Hands; PLAYERS],
    #[serde(skip)]
    marks: Vec<Mark>,
}

impl<R: Round> Play<R> {
    /// Starts a round for the players who are there. The same `setup` and `seed` give the same
    /// round to everyone.
    pub fn new(data: &R::Data, setup: R::Setup, seed: u64, tick: &mut Tick) -> Self {
        let present = (0..PLAYERS as u8).filter(|slot| is_present(tick, slot + 1));
        let players = present.map(|slot| 1 << slot).sum::<u8>().max(1);
        Self::among(players, data, setup, seed, tick)
    }

    /// The same, with a bit for each of the `players`.
    pub(crate) fn among(
        players: u8,
        data: &R::Data,
        setup: R::Setup,
        seed: u64,
        tick: &mut Tick,
    ) -> Self {
        let origin = Origin {
            setup: serde_json::to_string(&setup).expect("a round's setup must be plain data"),
            seed,
            players,
        };
        let (stage, effects) = Stage::new(data, &setup, &origin, tick.config.tick_rate);
        effects.give(tick);
        Self {
            setup,
            origin,
            stage,
            past: Past::default(),
            hands: Default::default(),
            marks: effects.marks,
        }
    }

    /// Runs one tick of the round with the players' input. To pause, do not call it.
    pub fn update(&mut self, data: &R::Data, tick: &mut Tick) {
        let intents = std::array::from_fn(|slot| {
            let (player, before) = (slot as u8 + 1, self.stage.last[slot]);
            let mut hands = std::mem::take(&mut self.hands[slot]);
            match is_present(tick, player) {
                true => hands.take(&tick.input, player, (R::ACTIONS, R::STICKS), before),
                false => Intent::default(),
            }
        });
        if !self.stage.has_ended() {
            self.past.push(intents);
        }
        let effects = self.stage.advance(data, intents, cfg!(debug_assertions));
        effects.give(tick);
        self.marks = effects.marks;
    }

    /// Gives the next tick a player's [choice](crate::Player::choice) from a menu, from 0 to 254.
    #[track_caller]
    pub fn choose(&mut self, player: u8, choice: usize) {
        self.hands_of(player).choose(choice);
    }

    /// Holds `action` for a player in the next tick. Use it to steer with the pointer, which a round
    /// cannot see.
    #[track_caller]
    pub fn hold(&mut self, player: u8, action: Action) {
        self.hands_of(player).hold(R::ACTIONS, action);
    }

    /// Like [`hold`](Self::hold), for one of the round's `STICKS`. Use it to aim with the pointer.
    #[track_caller]
    pub fn push_stick(&mut self, player: u8, side: Side, push: Vec2) {
        self.hands_of(player).push(side, push);
    }

    #[track_caller]
    fn hands_of(&mut self, player: u8) -> &mut Hands {
        &mut self.hands[slot_of(player).expect("players are counted from 1 to 4")]
    }

    /// The round, to read and to draw.
    pub fn round(&self) -> &R {
        &self.stage.round
    }

    /// The round, for a test to set a scene or for `Game::reloaded`. A code does not hold what is
    /// changed here.
    pub fn round_mut(&mut self) -> &mut R {
        &mut self.stage.round
    }

    /// What the round was started with.
    pub fn setup(&self) -> &R::Setup {
        &self.setup
    }

    /// The seed of its random numbers.
    pub fn seed(&self) -> u64 {
        self.origin.seed
    }

    /// How it ended, or how it stands so far.
    pub fn score(&self) -> Score {
        self.stage.score()
    }

    /// Where each [event](crate::Step::event) of that name happened in the last `update`.
    pub fn events(&self, name: &str) -> impl Iterator<Item = Vec2> {
        let is_wanted = move |mark: &&Mark| mark.is_event && mark.name == name;
        self.marks.iter().filter(is_wanted).map(|mark| mark.at)
    }

    /// The run as one line of text, for [`Ghost::new`](crate::Ghost::new). It holds the setup, the
    /// seed, the input, and up to 24 letters of `name`, which may be empty.
    pub fn code(&self, name: &str, tick: &Tick) -> String {
        let run = Run {
            origin: self.origin.clone(),
            name: name.into(),
            past: self.past.clone(),
            seal: self.stage.seal(),
        };
        run.code(tick.config.id)
    }

    /// Calls [`Round::rebuild`]. Call it when the game's state has been read back.
    pub fn rebuild(&mut self, data: &R::Data) {
        self.stage.round.rebuild(data);
    }
}
