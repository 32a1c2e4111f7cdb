//! What everything that moves has in common.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::Map;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Body {
    pub at: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
}

impl Body {
    pub fn new(at: Vec2) -> Self {
        let velocity = Vec2::ZERO;
        Self { at, velocity }
    }

    /// Steers towards a velocity, and moves along any wall. With little `grip` it overshoots.
    pub fn steer(&mut self, wanted: Vec2, grip: f32, map: &Map, delta: f32) {
        self.velocity += (wanted - self.velocity) * (grip * delta).min(1.0);
        let moved = map.slide_circle(self.at, 5.0, self.velocity * delta);
        if moved.normal.is_some() {
            self.velocity = (moved.center - self.at) / delta;
        }
        self.at = moved.center;
    }

    /// Where it was a moment ago, to draw it between ticks. With a thousand bugs, that saves much
    /// of what an `Interpolated` in each would add to the state.
    pub fn before(&self, seconds: f32) -> Vec2 {
        self.at - self.velocity * seconds
    }
}
