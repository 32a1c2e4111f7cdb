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
}

/// A state, to tell whether the next build gets to the same.
#[derive(Serialize, Deserialize)]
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
