use crate::game::tick::Tick;
use macroquad::math::{Vec2, vec2};
use tickquad_base::rng::Rng;
use tickquad_record::input::{Action, Analog, PLAYERS, Rumbles, Side, slot_of};
use tickquad_record::round::{Intent, Intents, Mark};
use tickquad_sound::{Cue, Sound};

/// What a [`Round`](crate::Round) may know of the world, and how it asks for things.
#[derive(Debug)]
pub struct Step {
    /// The round's own random numbers, from its seed.
    pub rng: Rng,
    pub(super) actions: &'static [Action],
    pub(super) now: Intents,
    pub(super) before: Intents,
    pub(super) count: u32,
    pub(super) tick_rate: u32,
    pub(super) keeps_traces: bool,
    pub(super) effects: Effects,
}

/// What one tick of a round asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub cues: Vec<Cue>,
    pub rumbles: Rumbles,
    pub marks: Vec<Mark>,
}

impl Step {
    /// One player's input. Players are counted from 1, and a game for one has only player 1.
    pub fn player(&self, number: u8) -> Player {
        let of = |all: &Intents| slot_of(number).map_or(Intent::default(), |slot| all[slot]);
        Player {
            number,
            actions: self.actions,
            now: of(&self.now),
            before: of(&self.before),
        }
    }

    /// The players who are there in this tick.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        let all: [Player; PLAYERS] = std::array::from_fn(|slot| self.player(slot as u8 + 1));
        all.into_iter().filter(Player::is_present)
    }

    /// How many ticks of this round came before this one.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The length of a tick in seconds.
    pub fn delta(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// The number of ticks nearest to `seconds`.
    pub fn ticks_in(&self, seconds: f32) -> u32 {
        (seconds * self.tick_rate as f32).round() as u32
    }

    /// Plays a sound effect once. Set a volume, pitch or pan on what it returns.
    pub fn play(&mut self, sound: &Sound) -> &mut Cue {
        let index = self.effects.cues.len();
        self.effects.cues.push(Cue::new(sound));
        &mut self.effects.cues[index]
    }

    /// Shakes a player's pad, at a `strength` from 0 to 1 and for up to 5 `seconds`.
    pub fn rumble(&mut self, player: u8, strength: f32, seconds: f32) {
        self.effects.rumbles.ask(player, strength, seconds);
    }

    /// Adds a point of the world to the trail `name`, which the report and the timeline draw.
    /// Several calls in a tick make a trail each.
    pub fn trace(&mut self, name: &'static str, at: Vec2) {
        if self.keeps_traces {
            let is_event = false;
            self.effects.marks.push(Mark { name, at, is_event });
        }
    }

    /// Notes that something happened at a point of the world, such as `"died"`. The report counts
    /// and maps each name, and the game can ask for it with [`Play::events`](crate::Play::events).
    pub fn event(&mut self, name: &'static str, at: Vec2) {
        let is_event = true;
        self.effects.marks.push(Mark { name, at, is_event });
    }
}

impl Effects {
    /// Passes them on to a game's tick.
    pub fn give(&self, tick: &mut Tick) {
        for cue in &self.cues {
            *tick.audio.play_with(&cue.sound) = cue.clone();
        }
        for rumble in self.rumbles.iter() {
            tick.rumble_of(rumble.player, rumble.strength, rumble.seconds);
        }
        for mark in self.marks.iter().filter(|mark| !mark.is_event) {
            tick.trace(mark.name, mark.at);
        }
    }
}

/// One player's input in one tick of a round.
///
/// Asking about an action that is not in the round's `ACTIONS` panics, and says so.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    /// From 1 to 4.
    pub number: u8,
    actions: &'static [Action],
    now: Intent,
    before: Intent,
}

impl Player {
    /// Whether this player is there. Online, players come and go during a round.
    pub fn is_present(&self) -> bool {
        self.now.is_present
    }

    /// Whether `action` is down.
    #[track_caller]
    pub fn held(&self, action: Action) -> bool {
        self.has(self.now.held, action)
    }

    /// Whether `action` went down in this tick.
    #[track_caller]
    pub fn pressed(&self, action: Action) -> bool {
        self.has(self.now.pressed(self.before), action)
    }

    /// Whether `action` was held in the tick before, and is not now.
    #[track_caller]
    pub fn released(&self, action: Action) -> bool {
        self.has(self.before.held & !self.now.held, action)
    }

    /// Those of the four direction actions that the round has, as a vector: each axis is -1, 0 or 1.
    pub fn direction(&self) -> Vec2 {
        let held = |action| f32::from(self.bit(action).unwrap_or(0) & self.now.held != 0);
        vec2(
            held(Action::RIGHT) - held(Action::LEFT),
            held(Action::DOWN) - held(Action::UP),
        )
    }

    /// How far a stick is pushed. It is zero unless the stick is in the round's `STICKS`.
    pub fn stick(&self, side: Side) -> Vec2 {
        let analog = Analog {
            sticks: self.now.sticks,
            ..Analog::default()
        };
        analog.stick(side)
    }

    /// The left stick or, while that rests, the [`direction`](Self::direction). It is never longer
    /// than 1.
    pub fn movement(&self) -> Vec2 {
        match self.stick(Side::Left) {
            Vec2::ZERO => self.direction().normalize_or_zero(),
            stick => stick,
        }
    }

    /// What the game [chose](crate::Play::choose) for this player in this tick. A stranger's code
    /// can hold any number, so look it up with `get`.
    pub fn choice(&self) -> Option<usize> {
        usize::from(self.now.choice).checked_sub(1)
    }

    fn bit(&self, action: Action) -> Option<u16> {
        Some(1 << self.actions.iter().position(|&other| other == action)?)
    }

    #[track_caller]
    fn has(&self, bits: u16, action: Action) -> bool {
        match self.bit(action) {
            Some(bit) => bits & bit != 0,
            None => panic!("the action `{action}` is not in the round's `ACTIONS`"),
        }
    }
}
