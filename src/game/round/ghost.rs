use super::rules::Round;
use super::stage::Stage;
use super::step::Effects;
use crate::game::tick::Tick;
use serde::{Deserialize, Serialize};
use tickquad_record::round::{BadCode, Intent, Reader, Run, Score};

/// A run's code being played, in silence: to race against, or to find out its score.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Ghost<R: Round> {
    setup: R::Setup,
    run: Run,
    reader: Reader,
    stage: Stage<R>,
    verdict: Option<Result<Score, BadCode>>,
}

impl<R: Round> Ghost<R> {
    /// Starts the first code that is in `text`, among whatever other words.
    pub fn new(data: &R::Data, text: &str, tick: &Tick) -> Result<Self, BadCode> {
        let run = Run::first_in(text, tick.config.id)?;
        Ok(Self {
            stage: Stage::open(data, &run.origin, tick.config.tick_rate)?,
            setup: serde_json::from_str(&run.origin.setup).or(Err(BadCode::OtherRules))?,
            run,
            reader: Reader::default(),
            verdict: None,
        })
    }

    /// Plays one tick. Once the run is over, its players stand still.
    pub fn update(&mut self, data: &R::Data) {
        self.advance(data, false);
    }

    /// Plays up to `ticks` ticks, and returns the [`verdict`](Self::verdict). Call it in each tick
    /// with as many as fit in a frame, so that checking a long run does not freeze the game.
    pub fn check(&mut self, data: &R::Data, ticks: u32) -> Option<Result<Score, BadCode>> {
        for _ in 0..ticks {
            if self.verdict.is_none() {
                self.update(data);
            }
        }
        self.verdict
    }

    pub(super) fn advance(&mut self, data: &R::Data, keeps_traces: bool) -> Effects {
        self.judge();
        let intents = self.reader.next(&self.run.past).unwrap_or_else(|| {
            self.stage.last.map(|last| Intent {
                is_present: last.is_present,
                ..Intent::default()
            })
        });
        let effects = self.stage.advance(data, intents, keeps_traces);
        self.judge();
        effects
    }

    fn judge(&mut self) {
        let is_over = self.stage.has_ended() || self.stage.count >= self.run.past.ticks();
        if is_over && self.verdict.is_none() {
            self.verdict = Some(self.run.judge(self.stage.score(), self.stage.seal()));
        }
    }

    /// Once the run is over: the score that playing it gave, or why it does not count.
    pub fn verdict(&self) -> Option<Result<Score, BadCode>> {
        self.verdict
    }

    /// How much of the run has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.stage.count as f32 / self.run.past.ticks().max(1) as f32).min(1.0)
    }

    /// The ghost's own round, to draw its player from.
    pub fn round(&self) -> &R {
        &self.stage.round
    }

    /// What the run's round was started with.
    pub fn setup(&self) -> &R::Setup {
        &self.setup
    }

    /// The seed of that round.
    pub fn seed(&self) -> u64 {
        self.run.origin.seed
    }

    /// The name that its player gave, which may be empty.
    pub fn name(&self) -> &str {
        &self.run.name
    }

    /// The code alone, without the words around it: the text to save.
    pub fn code(&self, tick: &Tick) -> String {
        self.run.code(tick.config.id)
    }

    /// Calls [`Round::rebuild`]. Call it when the game's state has been read back.
    pub fn rebuild(&mut self, data: &R::Data) {
        self.stage.round.rebuild(data);
    }
}
