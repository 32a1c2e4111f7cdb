use serde::{Deserialize, Serialize};

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The players reached the goal.
    Won,
    /// They did not, and cannot go on.
    Lost,
}

/// How a round went, or has gone so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// `None` if the round is still going on, or was abandoned.
    pub outcome: Option<Outcome>,
    /// What the round's `score` returned.
    pub points: i64,
    /// How many ticks it took.
    pub ticks: u32,
}
