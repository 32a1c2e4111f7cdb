//! All that the tools see of a game's rounds.

use std::any::Any;
use tickquad_map::Map;
use tickquad_record::input::Action;
use tickquad_record::round::{BadCode, Intents, Mark, Origin, Run, Score, Seal};

/// The kind of round that a game has. `data` is always the game's `Data`.
pub trait Rules {
    /// What the bits of an `Intent` stand for.
    fn actions(&self) -> &'static [Action];

    /// Whether the round reads each stick, by `Side`.
    fn sticks(&self) -> [bool; 2];

    /// How many choices there are to try.
    fn choices(&self) -> u8;

    fn low_score_wins(&self) -> bool;

    /// Each level, as JSON.
    fn setups(&self, data: &dyn Any) -> Vec<String>;

    /// What to call a level.
    fn name(&self, data: &dyn Any, setup: &str) -> String;

    fn start(
        &self,
        data: &dyn Any,
        origin: &Origin,
        tick_rate: u32,
    ) -> Result<Box<dyn AnyRound>, BadCode>;
}

/// A round in play.
pub trait AnyRound {
    /// Runs a tick in silence. With `marks`, it adds the tick's traces and events to them.
    fn advance(&mut self, data: &dyn Any, intents: Intents, marks: Option<&mut Vec<Mark>>);

    fn copy(&self) -> Box<dyn AnyRound>;

    fn score(&self) -> Score;

    fn seal(&self) -> Seal;

    /// What the explorer counts as the place that the round is in.
    fn place(&self) -> u64;

    /// About how many bytes a copy takes.
    fn size(&self) -> usize;

    fn map<'a>(&'a self, data: &'a dyn Any) -> Option<&'a Map>;
}

/// A game's rounds, ready to be played.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub rules: &'a dyn Rules,
    pub data: &'a dyn Any,
    /// The game's `id`.
    pub id: &'a str,
    pub tick_rate: u32,
}

impl Table<'_> {
    pub fn start(&self, origin: &Origin) -> Result<Box<dyn AnyRound>, BadCode> {
        self.rules.start(self.data, origin, self.tick_rate)
    }

    /// Plays `run` to its end, and tells `see` each tick's number and marks.
    pub fn play(&self, run: &Run, mut see: impl FnMut(u32, &[Mark])) -> Result<Score, BadCode> {
        let (mut round, mut marks) = (self.start(&run.origin)?, Vec::new());
        for (tick, intents) in (0..).zip(run.past.iter()) {
            marks.clear();
            round.advance(self.data, intents, Some(&mut marks));
            see(tick, &marks);
        }
        run.judge(round.score(), round.seal())
    }
}
