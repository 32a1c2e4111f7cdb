//! A heavy game, for measuring a resume. It is idle for nearly ten minutes, so that they pass
//! quickly, and then has 3,000 enemies. Confirm adds a grid of 4 MB.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Assets, Config, Frame, Game, Interpolated, Result, Resume, Tick, Timer};

/// An edit of this line causes a rebuild.
const BUILD: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Horde {
    hero: Vec2,
    enemies: Vec<Enemy>,
    grid: Vec<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Enemy {
    at: Interpolated<Vec2>,
    velocity: Vec2,
    health: i32,
    flash: Timer,
    target: Option<u8>,
}

impl Game for Horde {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new((): &(), _: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, (): &(), tick: &mut Tick) {
        self.hero += tick.input.direction() * BUILD as f32;
        while tick.count() >= 35_400 && self.enemies.len() < 3000 {
            let at = vec2(tick.rng.between(0.0, 320.0), tick.rng.between(0.0, 180.0));
            self.enemies.push(Enemy {
                at: Interpolated::new(at),
                velocity: tick.rng.direction() / 10.0,
                health: 10,
                flash: Timer::new(30),
                target: Some(1),
            });
        }
        for enemy in &mut self.enemies {
            enemy.at.set(enemy.at.get() + enemy.velocity);
        }
        if tick.count() >= 36_000 && tick.input.pressed(Action::CONFIRM) {
            self.grid = (0..4 << 20).map(|cell: u32| cell as u8).collect();
        }
        if let Some(cell) = self.grid.last_mut() {
            *cell = tick.count() as u8;
        }
    }

    fn draw(&self, (): &(), frame: &Frame) {
        for enemy in self.enemies.iter().step_by(10) {
            let at = enemy.at.at(frame.alpha);
            draw_rectangle(at.x, at.y, 2.0, 2.0, RED);
        }
        let (ticks, x, cells) = (frame.ticks, self.hero.x, self.grid.len());
        let known = format!(r#"{{"build":{BUILD},"ticks":{ticks},"x":{x},"cells":{cells}}}"#);
        miniquad::info!("{}", known);
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn resume() -> Resume<Self> {
        Resume::from_state()
    }
}

pub fn main() {
    tickquad::run::<Horde>(Config::new("probe"));
}
