//! How the author has set the tools. It outlasts a rebuild.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
pub const NORMAL_SPEED: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Switches {
    pub shows_overlay: bool,
    pub shows_timeline: bool,
    pub shows_state: bool,
    pub paused: bool,
    /// Whether ticks take the recorded input rather than the player's.
    pub replays: bool,
    /// Whether the run began as a replay, which the timeline has taken over.
    pub took_over: bool,
    pub interpolates: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// The close-up: where it starts, in ticks, and how many seconds it shows.
    pub left: f64,
    pub seconds: f64,
    /// The branches of the state that have been opened or closed, by path.
    pub branches: BTreeMap<String, bool>,
}

impl Switches {
    /// Whether the panel with the state is on the screen.
    pub fn inspects(&self) -> bool {
        self.shows_timeline && self.shows_state
    }
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            shows_overlay: false,
            shows_timeline: false,
            shows_state: true,
            paused: false,
            replays: false,
            took_over: false,
            interpolates: true,
            speed: NORMAL_SPEED,
            left: 0.0,
            seconds: 8.0,
            branches: BTreeMap::new(),
        }
    }
}
