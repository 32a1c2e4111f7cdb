//! Values for the timeline to show.

use super::Tick;
use macroquad::math::{Vec2, vec2};
use tickquad_record::trace::Traced;

impl Tick {
    /// Adds a point of the world to the trail `name`, which the timeline (F9) draws over the game.
    /// Several calls in a tick make a trail each. It does nothing in a release build.
    pub fn trace(&mut self, name: &str, point: Vec2) {
        self.note(name, false, point);
    }

    /// Adds a number to the timeline's graph `name`. It does nothing in a release build.
    pub fn graph(&mut self, name: &str, value: f32) {
        self.note(name, true, vec2(0.0, value));
    }

    fn note(&mut self, name: &str, is_graph: bool, value: Vec2) {
        if cfg!(debug_assertions) {
            self.requests.traced.push(Traced {
                name: name.into(),
                is_graph,
                value,
            });
        }
    }
}
