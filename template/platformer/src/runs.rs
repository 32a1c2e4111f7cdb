//! The saved runs, which come back as ghosts: the player's best in each level, and their friends'.

use crate::data::Level;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tickquad::Tick;

/// The key that they are saved under.
pub const SAVE: &str = "runs";
/// How many friends' runs a level keeps. The oldest makes room for a new one.
const FRIENDS: usize = 4;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// `None` for the player's own best.
    pub friend: Option<String>,
    pub seconds: f32,
    pub code: String,
}

/// By the level's name.
type Runs = BTreeMap<String, Vec<Run>>;

pub fn of(level: &Level, tick: &mut Tick) -> Vec<Run> {
    let mut all: Runs = tick.storage.load(SAVE).unwrap_or_default();
    all.remove(level.map.name()).unwrap_or_default()
}

/// Saves a friend's run, or the player's own if it is their best.
pub fn add(run: Run, level: &Level, tick: &mut Tick) {
    let is_own = |run: &Run| run.friend.is_none();
    let (mut own, mut friends): (Vec<_>, _) = of(level, tick).into_iter().partition(is_own);
    if !is_own(&run) {
        friends.retain(|old| *old != run);
        friends.insert(0, run);
        friends.truncate(FRIENDS);
    } else if own.iter().all(|best| run.seconds < best.seconds) {
        own = vec![run];
    }
    save([own, friends].concat(), level, tick);
}

pub fn forget(code: &str, level: &Level, tick: &mut Tick) {
    let mut runs = of(level, tick);
    runs.retain(|run| run.code != code);
    save(runs, level, tick);
}

/// The save is loaded anew each time, so what another tab has added stays.
fn save(runs: Vec<Run>, level: &Level, tick: &mut Tick) {
    let mut all: Runs = tick.storage.load(SAVE).unwrap_or_default();
    all.insert(level.map.name().into(), runs);
    tick.storage.save(SAVE, &all);
}
