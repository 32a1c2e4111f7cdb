//! A game without its type. Only this file and `Harness` are compiled again for each edit of a game.

use super::watch::Watch;
use crate::game::{Carrier, Frame, Game, Style, Tick};
use std::any::Any;
use std::pin::Pin;
use tickquad_base::assets::Assets;
use tickquad_base::error::Result;
use tickquad_base::hash::Tree;
use tickquad_base::platform;
use tickquad_map::Map;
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
    /// Whether the game resumes from its state. The next two fail, with the reason, unless it does.
    fn is_carried(&self) -> bool;
    fn write(&self) -> Result<Tree, String>;
    /// Reads another state, whose new fields are as in this one. It names those that got zero.
    fn read(&self, tree: &Tree, data: &dyn Any) -> Result<(Box<dyn State>, Vec<String>), String>;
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

    fn is_carried(&self) -> bool {
        carrier::<G>().is_ok()
    }

    fn write(&self) -> Result<Tree, String> {
        (carrier::<G>()?.write)(self).map_err(|fault| fault.to_string())
    }

    fn read(&self, tree: &Tree, data: &dyn Any) -> Result<(Box<dyn State>, Vec<String>), String> {
        let carrier = carrier::<G>()?;
        let (mut state, zeroed) = (carrier.read)(tree, self).map_err(|fault| fault.to_string())?;
        (carrier.rebuild)(&mut state, typed(data));
        let [map, unbuilt] = Map::MARKS;
        let may_have_map = tree.mentions(map) || tree.size() < 1 << 16;
        if may_have_map && State::write(&state)?.mentions(unbuilt) {
            return Err("a `Map` in it needs `Map::rebuild`, in `Resume::rebuilding`".into());
        }
        Ok((Box::new(state), zeroed))
    }
}

/// A shipped page never resumes, and is smaller without the code.
pub(super) const CAN_CARRY: bool = cfg!(debug_assertions) || platform::IS_NATIVE;

fn carrier<G: Game>() -> Result<Carrier<G>, String> {
    let carrier = if CAN_CARRY { G::resume().0 } else { None };
    carrier.ok_or_else(|| "the game has no `resume` hook".into())
}

pub(super) fn typed<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a run has one game")
}
