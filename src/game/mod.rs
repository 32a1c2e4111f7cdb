//! The hooks that a game fills in, and what they are handed.

mod frame;
mod outside;
mod resume;
pub(crate) mod round;
mod tick;
mod trace;
mod widgets;
mod words;

pub use frame::Frame;
pub use tick::Tick;
pub use tickquad_ui::Style;

pub(crate) use outside::date_letter;
pub(crate) use tick::Requests;

use round::Rounds;
use tickquad_base::assets::Assets;
use tickquad_base::error::Result;
use tickquad_base::hash::{Fault, Tree};
use tickquad_record::door::Doors;
use tickquad_record::input::Bindings;

/// A game: `Self` is everything that changes, and `Data` is everything loaded from files.
pub trait Game: Sized + 'static {
    /// Textures, maps, sounds and text. It is replaced when a file is saved during development.
    type Data;

    /// Loads the data while a progress bar shows. It also runs with no window, so load through
    /// `assets` rather than with macroquad's functions.
    fn load(assets: &Assets) -> impl Future<Output = Result<Self::Data>>;

    /// The state before the first tick.
    fn new(data: &Self::Data, tick: &mut Tick) -> Self;

    /// Simulates one tick. A game that takes nothing from outside `data` and `tick` replays.
    fn update(&mut self, data: &Self::Data, tick: &mut Tick);

    /// Draws one frame, with macroquad, in canvas pixels.
    fn draw(&self, data: &Self::Data, frame: &Frame);

    /// The actions and their default controls.
    fn bindings() -> Bindings {
        Bindings::default()
    }

    /// Changes the font, colours and sounds of panels and menus.
    fn style(_data: &Self::Data, _style: &mut Style) {}

    /// Adjusts what macroquad opens the window with, such as its size or `sample_count`.
    fn configure(_conf: &mut macroquad::conf::Conf) {}

    /// Adds the game's ways to the outside, such as to a web server: see [`Tick::send`]. It is called
    /// only when a person is playing.
    fn doors(_doors: &mut Doors) {}

    /// Return `Some(Rounds::of::<Level>())` if the game has a [`Round`](crate::Round), for `--run`,
    /// `--report` and `--explore`.
    fn rounds() -> Option<Rounds<Self::Data>> {
        None
    }

    /// Return `Some(tickquad::hash(self))` to have replays check the state.
    fn hash(&self) -> Option<u64> {
        None
    }

    /// Return `Some(self.clone())` to make rewinding instant however long the game has run.
    fn snapshot(&self) -> Option<Self> {
        None
    }

    /// Return `Resume::from_state()` to have `cargo dev` go on at once from the same state after an
    /// edit of the code. The state must derive `Serialize` and `Deserialize`.
    fn resume() -> Resume<Self> {
        Resume::from_input()
    }

    /// Called during development when `data` has been loaded again, to refresh what the state
    /// copied from it.
    fn reloaded(&mut self, _data: &Self::Data, _tick: &mut Tick) {}
}

/// What [`Game::resume`] returns.
#[must_use]
pub struct Resume<G: Game>(pub(crate) Option<Carrier<G>>);

/// A state, and the names of its new fields that could be given no better value than zero.
type Read<G> = Result<(G, Vec<String>), Fault>;

pub(crate) struct Carrier<G: Game> {
    pub write: fn(&G) -> Result<Tree, Fault>,
    /// It is also given a fresh state, for the values of new fields.
    pub read: fn(&Tree, &G) -> Read<G>,
    pub rebuild: fn(&mut G, &G::Data),
}
