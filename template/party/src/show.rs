//! What is only for show. The rules never read it, so you can change it without spoiling a code.

use macroquad::prelude::*;
use tickquad::Camera;

#[derive(Clone, Copy)]
pub enum Effect {
    /// The end of a bug of this kind.
    Pop(usize),
    /// A ring that spreads to this radius.
    Wave(f32, Color),
    /// Lightning, from this point.
    Bolt(Vec2),
}

#[derive(Clone)]
pub struct Show {
    pub camera: Camera,
    /// Each with its place, and its age in seconds.
    pub effects: Vec<(Effect, Vec2, f32)>,
}

impl Default for Show {
    fn default() -> Self {
        // The size of the canvas, as in `game.toml`.
        let mut camera = Camera::new(vec2(480.0, 270.0));
        camera.lag = 8.0;
        let effects = Vec::new();
        Self { camera, effects }
    }
}

impl Show {
    pub fn add(&mut self, effect: Effect, at: Vec2) {
        self.effects.push((effect, at, 0.0));
    }

    pub fn update(&mut self, ships: impl Iterator<Item = Vec2>, delta: f32) {
        self.camera.follow_all(ships, 80.0);
        self.effects.retain_mut(|(_, _, age)| {
            *age += delta;
            *age < 3.0
        });
    }
}
