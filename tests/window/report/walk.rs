//! The round that `comments.html` has runs of: a walk to the right, between a cliff and a pit.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Asset, Assets, Config, Frame, Game, Map, Outcome, Result};
use tickquad::{Round, Rounds, Step, Tick};

const START: Vec2 = vec2(8.0, 24.0);
const MAP: &str = r##"<map orientation="orthogonal" width="8" height="3" tilewidth="16"
    tileheight="16" backgroundcolor="#00ff00">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
    <layer name="a" width="8" height="3"><data encoding="csv">
    0,0,0,0,0,0,0,2, 0,0,0,0,0,0,0,2, 1,1,1,1,1,1,1,2</data></layer></map>"##;
const TILES: &[u8] = include_bytes!("../../library/images/red-blue.png");

#[derive(Clone, Serialize, Deserialize)]
struct Walk {
    level: usize,
    at: Vec2,
    steps: i64,
}

impl Round for Walk {
    type Data = Map;
    type Setup = usize;
    const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN];
    const LOW_SCORE_WINS: bool = true;

    fn setups(_: &Map) -> Vec<usize> {
        vec![0, 1, 2]
    }

    fn name(_: &Map, &level: &usize) -> String {
        ["Meadow", "<i>Void</i>", "Unplayed"][level].into()
    }

    fn new(_: &Map, &level: &usize, _: &mut Step) -> Self {
        let (at, steps) = (START, 0);
        Self { level, at, steps }
    }

    fn update(&mut self, _: &Map, step: &mut Step) {
        self.at += step.player(1).direction();
        self.steps += 1;
        assert!(self.at.x >= 0.0, "walked out of the world");
        step.trace("walker", self.at);
        if self.at.y >= 44.0 {
            step.event("died", self.at);
            self.at = START;
        }
    }

    fn draw(&self, _: &Map, _: &Frame) {}

    fn outcome(&self) -> Option<Outcome> {
        let won = (self.at.x >= 120.0).then_some(Outcome::Won);
        won.or((self.at.y <= 4.0).then_some(Outcome::Lost))
    }

    fn score(&self) -> i64 {
        self.steps
    }

    fn map<'a>(&'a self, map: &'a Map) -> Option<&'a Map> {
        (self.level == 0).then_some(map)
    }
}

struct OnlyRounds;

impl Game for OnlyRounds {
    type Data = Map;

    async fn load(_: &Assets) -> Result<Map> {
        const FILES: &[(&str, &[u8])] = &[("a.tmx", MAP.as_bytes()), ("tiles.png", TILES)];
        Map::load(&Assets::embedded(FILES), "a.tmx")
    }

    fn new(_: &Map, _: &mut Tick) -> Self {
        Self
    }

    fn update(&mut self, _: &Map, _: &mut Tick) {}

    fn draw(&self, _: &Map, _: &Frame) {}

    fn rounds() -> Option<Rounds<Map>> {
        Some(Rounds::of::<Walk>())
    }
}

pub fn main() {
    tickquad::run::<OnlyRounds>(Config::new("walk"));
}
