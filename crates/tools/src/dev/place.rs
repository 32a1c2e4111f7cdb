//! Places in a run.

use super::traces::Line;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tickquad_base::hash::Tree;

/// The states from one count of ticks to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: u64,
    pub to: u64,
}

/// Where the author is in a run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Place {
    /// Where the playhead is, unless that is where the recording ends.
    pub goal: Option<u64>,
    pub looped: Option<Stretch>,
    #[serde(skip)]
    pub landmark: Option<Rc<Landmark>>,
    #[serde(skip)]
    pub before: Rc<Vec<Line>>,
    pub panicked_at: Option<u64>,
    /// The last tick before a panic that the author is looking back on, within a loop.
    #[serde(skip)]
    pub fence: Option<u64>,
}

impl Place {
    /// The last tick at which the next build may take a state, given the playhead. A loop is
    /// played by that build's own code.
    pub fn last_to_carry(&self, playhead: u64) -> u64 {
        let last = self.looped.map_or(playhead, |it| it.from.saturating_sub(1));
        last.min(self.fence.unwrap_or(last))
    }
}

/// A state, to tell whether the next build gets to the same.
pub struct Landmark {
    pub tick: u64,
    pub state: Tree,
}

/// `ticks` as minutes and seconds, such as `12:03.25`.
pub fn clock_face(ticks: u64, rate: u32) -> String {
    let hundredths = ticks * 100 / u64::from(rate);
    let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
    format!("{minutes}:{seconds:02}.{:02}", hundredths % 100)
}
