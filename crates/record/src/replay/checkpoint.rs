//! A state that one build of a game hands to the next.

use crate::storage::Held;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tickquad_base::hash::Tree;

/// Where a run stood when its code changed. The input before it would now lead somewhere else, so
/// a run that reaches this tick takes this state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// How many ticks had run.
    pub tick: u64,
    /// How many editions the game had been given.
    pub editions: usize,
    pub storage: Held,
    /// The game's own state. A file has the two trees after its header.
    #[serde(skip)]
    pub state: Rc<Tree>,
    /// What lasts in the `Tick` and does not follow from the events, such as the dice.
    #[serde(skip)]
    pub surroundings: Rc<Tree>,
}
