use super::rules::Round;
use super::step::{Effects, Step};
use serde::{Deserialize, Serialize};
use tickquad_base::hash::hash;
use tickquad_base::rng::Rng;
use tickquad_record::round::{BadCode, Intent, Intents, Origin, Score, Seal};

/// A round with all that its next tick depends on. This is what ghosts, the explorer and online
/// play copy and step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stage<R> {
    pub round: R,
    rng: Rng,
    /// The last tick's input.
    pub last: Intents,
    pub count: u32,
    tick_rate: u32,
    /// How it stood in the first tick that had an outcome.
    end: Option<(Score, Seal)>,
}

impl<R: Round> Stage<R> {
    /// Starts a round from an `origin` that may be a stranger's.
    pub fn open(data: &R::Data, origin: &Origin, tick_rate: u32) -> Result<Self, BadCode> {
        let setup = serde_json::from_str(&origin.setup).ok();
        let setup = setup.filter(|setup| R::allows(data, setup) && origin.players & 15 != 0);
        Ok(Self::new(data, &setup.ok_or(BadCode::OtherRules)?, origin, tick_rate).0)
    }

    pub fn new(
        data: &R::Data,
        setup: &R::Setup,
        origin: &Origin,
        tick_rate: u32,
    ) -> (Self, Effects) {
        const { assert!(R::ACTIONS.len() <= 16, "a round has at most 16 actions") };
        let last = std::array::from_fn(|slot| Intent {
            is_present: origin.players >> slot & 1 == 1,
            ..Intent::default()
        });
        let mut step = Step {
            rng: Rng::new(origin.seed),
            actions: R::ACTIONS,
            now: last,
            before: last,
            count: 0,
            tick_rate,
            keeps_traces: false,
            effects: Effects::default(),
        };
        let stage = Self {
            round: R::new(data, setup, &mut step),
            rng: step.rng,
            last,
            count: 0,
            tick_rate,
            end: None,
        };
        (stage, step.effects)
    }

    /// Runs one tick. Traces cost a little, so they are kept only if asked for.
    pub fn advance(&mut self, data: &R::Data, intents: Intents, keeps_traces: bool) -> Effects {
        let mut step = Step {
            rng: self.rng.clone(),
            actions: R::ACTIONS,
            now: intents,
            before: self.last,
            count: self.count,
            tick_rate: self.tick_rate,
            keeps_traces,
            effects: Effects::default(),
        };
        self.round.update(data, &mut step);
        (self.rng, self.last, self.count) = (step.rng, intents, self.count.wrapping_add(1));
        if self.end.is_none() && self.round.outcome().is_some() {
            self.end = Some((self.score(), self.seal()));
        }
        step.effects
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    pub fn score(&self) -> Score {
        let so_far = || Score {
            outcome: self.round.outcome(),
            points: self.round.score(),
            ticks: self.count,
        };
        self.end.map_or_else(so_far, |(score, _)| score)
    }

    pub fn seal(&self) -> Seal {
        let round = &self.round;
        let so_far = || Seal::new(hash(round), round.place(), self.score(), self.tick_rate);
        self.end.map_or_else(so_far, |(_, seal)| seal)
    }
}
