//! A small online game: each press is a step, and the first to take 20 wins.

use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use tickquad::online::{Lobby, Online, Status};
use tickquad::{Action, Assets, Config, Frame, Game, Outcome, Result, Round, Sound, Step, Tick};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Race {
    pub steps: [u32; 4],
    /// The tick in which each player was last seen to go.
    pub left_at: [Option<u32>; 4],
    was_present: [bool; 4],
    is_flawed: bool,
    luck: u32,
    weather: Weather,
}

/// Only a format that describes itself can read this back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Weather {
    Rain { drops: u32 },
}

impl Round for Race {
    type Data = Sound;
    /// Whether it goes by the order of a `HashSet` in tick 90.
    type Setup = bool;
    const ACTIONS: &[Action] = &[Action::RIGHT];

    fn setups(_: &Sound) -> Vec<bool> {
        vec![false]
    }

    fn new(_: &Sound, &is_flawed: &bool, _: &mut Step) -> Self {
        Self {
            steps: [0; 4],
            left_at: [None; 4],
            was_present: [false; 4],
            is_flawed,
            luck: 0,
            weather: Weather::Rain { drops: 300 },
        }
    }

    fn update(&mut self, sound: &Sound, step: &mut Step) {
        for index in 0..4 {
            let player = step.player(index as u8 + 1);
            if std::mem::replace(&mut self.was_present[index], player.is_present())
                && !player.is_present()
            {
                self.left_at[index] = Some(step.count());
            }
            if player.pressed(Action::RIGHT) && self.outcome().is_none() {
                self.steps[index] += 1;
                step.play(sound);
                step.rumble(player.number, 1.0, 0.1);
            }
        }
        if self.is_flawed && step.count() == 90 {
            self.luck = HashSet::<u32>::from_iter(0..9999)
                .into_iter()
                .next()
                .unwrap();
        }
    }

    fn draw(&self, _: &Sound, _: &Frame) {}

    fn outcome(&self) -> Option<Outcome> {
        self.steps.contains(&20).then_some(Outcome::Won)
    }

    fn score(&self) -> i64 {
        self.steps.iter().sum::<u32>().into()
    }
}

#[derive(Clone, Default, Serialize)]
pub struct State {
    pub online: Online<Race>,
    pub lobby: Lobby,
    /// The score and the code of each match that has ended.
    pub saved: Vec<(i64, String)>,
}

impl Game for State {
    type Data = Sound;

    async fn load(assets: &Assets) -> Result<Sound> {
        assets.load("blip.ogg").await
    }

    fn new(_: &Sound, _: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, sound: &Sound, tick: &mut Tick) {
        // Up stands for a pause menu, and Down for the choice of a flawed match.
        self.online.update(sound, tick, tick.input.held(Action::UP));
        if self.online.status() == Status::Offline {
            self.lobby.open();
        }
        let is_flawed = tick.input.held(Action::DOWN);
        self.lobby.update(&mut self.online, &is_flawed, tick);
        if let Some(play) = self.online.finished() {
            self.saved.push((play.score().points, play.code("", tick)));
            self.lobby.open();
        }
    }

    fn draw(&self, _: &Sound, _: &Frame) {}

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

pub fn config() -> Config {
    let mut config = Config::new("race");
    config.folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/sounds");
    config
}
