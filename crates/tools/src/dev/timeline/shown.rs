use crate::dev::place::Stretch;
use crate::dev::traces::Traces;
use tickquad_record::replay::Replay;

/// All that the panels show of a run.
pub struct Shown<'a> {
    pub input: &'a Replay,
    pub traces: &'a Traces,
    pub looped: Option<Stretch>,
    pub playhead: u64,
    pub end: u64,
    pub rate: u32,
    /// How far a long jump has got, from 0 to 1.
    pub progress: Option<f32>,
    /// Whether the game is showing a past whose files have since been edited.
    pub has_old_files: bool,
}
