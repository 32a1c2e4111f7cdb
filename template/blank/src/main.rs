// No console window on Windows, except while developing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod tests;

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Assets, Frame, Game, Interpolated, Result, Resume, Sheet, Tick};

/// Pixels a second.
const SPEED: f32 = 90.0;

/// Everything loaded from `assets/`. Saving a file there reloads it in the running game.
struct Data {
    player: Sheet,
}

/// Everything that changes.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    player: Interpolated<Vec2>,
    walking: bool,
}

impl Game for State {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        let player = Sheet::load(assets, "player.png", 16, 16)
            .await?
            .looping("idle", [0, 0, 0, 0, 0, 0, 0, 1], 0.25)?
            .looping("walk", [2, 3], 0.13)?;
        Ok(Data { player })
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        Self {
            player: Interpolated::new((tick.size() - data.player.size()) / 2.0),
            walking: false,
        }
    }

    // Runs 60 times a second on every display. Take input, time and dice from `tick`.
    fn update(&mut self, data: &Data, tick: &mut Tick) {
        let direction = tick.input.direction().normalize_or_zero();
        let moved = self.player.get() + direction * SPEED * tick.delta();
        let far_corner = tick.size() - data.player.size();
        self.player.set(moved.clamp(Vec2::ZERO, far_corner));
        self.walking = direction != Vec2::ZERO;
    }

    // Runs once a frame, between two ticks. All of macroquad's drawing works here.
    fn draw(&self, data: &Data, frame: &Frame) {
        frame.canvas.fill(Color::from_hex(0x2b3a55));
        let hint = "Move with the arrows or WASD";
        frame.font.draw(hint, vec2(8.0, 6.0), LIGHTGRAY);
        let animation = if self.walking { "walk" } else { "idle" };
        let position = self.player.at(frame.alpha);
        data.player.draw(animation, frame.world_ticks, position);
    }

    // Optional: lets replays check the state.
    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    // Optional: makes rewinding (F8) instant.
    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    // Optional: after an edit of the code, `cargo dev` goes on at once from the same state.
    fn resume() -> Resume<Self> {
        Resume::from_state()
    }
}

fn main() {
    tickquad::run::<State>(tickquad::config!());
}
