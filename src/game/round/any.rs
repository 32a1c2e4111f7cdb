//! A round without its type, for the tools.

use super::ghost::Ghost;
use super::rules::Round;
use super::stage::Stage;
use crate::game::{frame::Frame, tick::Tick};
use std::any::Any;
use std::marker::PhantomData;
use tickquad_map::Map;
use tickquad_record::input::{Action, Side};
use tickquad_record::round::{BadCode, Intents, Mark, Origin, Score, Seal};
use tickquad_tools::rules::{AnyRound, Rules};

/// The kind of [`Round`] that a game has: see [`Game::rounds`](crate::Game::rounds).
pub struct Rounds<Data> {
    pub(crate) rules: &'static dyn Rules,
    pub(crate) watch: Watch<Data>,
}

type Watch<Data> = fn(&Data, &str, &Tick) -> Result<Box<dyn Watched<Data>>, BadCode>;

impl<Data> Rounds<Data> {
    /// The rounds of type `R`.
    pub fn of<R: Round<Data = Data>>() -> Self {
        Self {
            rules: &RulesOf::<R>(PhantomData),
            watch: |data, code, tick| Ok(Box::new(Ghost::<R>::new(data, code, tick)?)),
        }
    }
}

/// A ghost that `--run` shows.
pub(crate) trait Watched<Data> {
    fn update(&mut self, data: &Data, tick: &mut Tick);
    fn draw(&self, data: &Data, frame: &Frame);
    fn refusal(&self) -> Option<BadCode>;
    fn hash(&self) -> u64;
    fn copy(&self) -> Box<dyn Watched<Data>>;
}

impl<R: Round> Watched<R::Data> for Ghost<R> {
    fn update(&mut self, data: &R::Data, tick: &mut Tick) {
        self.advance(data, true).give(tick);
    }

    fn draw(&self, data: &R::Data, frame: &Frame) {
        self.round().draw(data, frame);
    }

    fn refusal(&self) -> Option<BadCode> {
        self.verdict()?.err()
    }

    fn hash(&self) -> u64 {
        tickquad_base::hash::hash(self.round())
    }

    fn copy(&self) -> Box<dyn Watched<R::Data>> {
        Box::new(self.clone())
    }
}

struct RulesOf<R>(PhantomData<R>);

fn typed<T: Any>(data: &dyn Any) -> &T {
    data.downcast_ref().expect("a run has one game")
}

impl<R: Round> Rules for RulesOf<R> {
    fn actions(&self) -> &'static [Action] {
        R::ACTIONS
    }

    fn sticks(&self) -> [bool; 2] {
        [Side::Left, Side::Right].map(|side| R::STICKS.contains(&side))
    }

    fn choices(&self) -> u8 {
        R::CHOICES
    }

    fn low_score_wins(&self) -> bool {
        R::LOW_SCORE_WINS
    }

    fn setups(&self, data: &dyn Any) -> Vec<String> {
        let setups = R::setups(typed(data));
        setups.iter().flat_map(serde_json::to_string).collect()
    }

    fn name(&self, data: &dyn Any, setup: &str) -> String {
        let known = serde_json::from_str(setup).ok();
        let known = known.filter(|setup| R::allows(typed(data), setup));
        known.map_or(setup.into(), |setup| R::name(typed(data), &setup))
    }

    fn start(
        &self,
        data: &dyn Any,
        origin: &Origin,
        tick_rate: u32,
    ) -> Result<Box<dyn AnyRound>, BadCode> {
        Ok(Box::new(Stage::<R>::open(typed(data), origin, tick_rate)?))
    }
}

impl<R: Round> AnyRound for Stage<R> {
    fn advance(&mut self, data: &dyn Any, intents: Intents, marks: Option<&mut Vec<Mark>>) {
        let effects = Stage::advance(self, typed(data), intents, marks.is_some());
        if let Some(marks) = marks {
            marks.extend(effects.marks);
        }
    }

    fn copy(&self) -> Box<dyn AnyRound> {
        Box::new(self.clone())
    }

    fn score(&self) -> Score {
        Stage::score(self)
    }

    fn seal(&self) -> Seal {
        Stage::seal(self)
    }

    fn place(&self) -> u64 {
        self.round.place()
    }

    fn size(&self) -> usize {
        size_of::<Self>() + serde_json::to_vec(self).map_or(0, |json| json.len())
    }

    fn map<'a>(&'a self, data: &'a dyn Any) -> Option<&'a Map> {
        self.round.map(typed(data))
    }
}
