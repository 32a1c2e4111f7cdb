//! A game without its type. Only this file and `Harness` are compiled again for each edit of a game.

use super::watch::Watch;
use crate::game::{Frame, Game, Style, Tick};
use std::any::Any;
use std::pin::Pin;
use tickquad_base::assets::Assets;
use tickquad_base::error::Result;
use tickquad_record::door::Doors;
use tickquad_record::input::Bindings;
use tickquad_tools::rules::Rules;

type Loading<'a> = Pin<Box<dyn Future<Output = Result<Box<dyn Any>>> + 'a>>;

/// The functions of a [`Game`] that take no state.
#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    pub name: &'static str,
    pub load: fn(&Assets) -> Loading,
    pub new: fn(&dyn Any, &mut Tick) -> Box<dyn State>,
    pub bindings: fn() -> Bindings,
    pub style: fn(&dyn Any, &mut Style),
    pub configure: fn(&mut macroquad::conf::Conf),
    pub doors: fn(&mut Doors),
    pub rules: fn() -> Option<&'static dyn Rules>,
    /// In place of `new`, for a run's code.
    pub watch: fn(&dyn Any, &str, &Tick) -> Box<dyn State>,
}

impl Hooks {
    pub fn of<G: Game>() -> Self {
        Self {
            name: std::any::type_name::<G>(),
            load: |assets| Box::pin(async { Ok(Box::new(G::load(assets).await?) as Box<dyn Any>) }),
            new: |data, tick| Box::new(G::new(typed(data), tick)),
            bindings: G::bindings,
            style: |data, style| G::style(typed(data), style),
            configure: G::configure,
            doors: G::doors,
            rules: || G::rounds().map(|rounds| rounds.rules),
            watch: |data, code, tick| Box::new(Watch::<G>::of(typed(data), code, tick)),
        }
    }
}

/// The rest of a [`Game`].
pub(crate) trait State: Any {
    fn update(&mut self, data: &dyn Any, tick: &mut Tick);
    fn draw(&self, data: &dyn Any, frame: &Frame);
    fn hash(&self) -> Option<u64>;
    fn snapshot(&self) -> Option<Box<dyn State>>;
    fn reloaded(&mut self, data: &dyn Any, tick: &mut Tick);
}

impl<G: Game> State for G {
    fn update(&mut self, data: &dyn Any, tick: &mut Tick) {
        Game::update(self, typed(data), tick);
    }

    fn draw(&self, data: &dyn Any, frame: &Frame) {
        Game::draw(self, typed(data), frame);
    }

    fn hash(&self) -> Option<u64> {
        Game::hash(self)
    }

    fn snapshot(&self) -> Option<Box<dyn State>> {
        Some(Box::new(Game::snapshot(self)?))
    }

    fn reloaded(&mut self, data: &dyn Any, tick: &mut Tick) {
        Game::reloaded(self, typed(data), tick);
    }
}

pub(super) fn typed<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a run has one game")
}
