//! The hooks that a game fills in, and what they are handed.

use crate::ui::Style;
use crate::{Assets, Audio, Bindings, Canvas, Config, Font, Input, Result, Rng, Settings, Storage};
use macroquad::math::Vec2;
use std::time::Duration;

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

    /// Return `Some(tickquad::hash(self))` to have replays check the state.
    fn hash(&self) -> Option<u64> {
        None
    }

    /// Return `Some(self.clone())` to make rewinding instant however long the game has run.
    fn snapshot(&self) -> Option<Self> {
        None
    }

    /// Called during development when `data` has been loaded again, to refresh what the state
    /// copied from it.
    fn reloaded(&mut self, _data: &Self::Data, _tick: &mut Tick) {}
}

/// What `update` may know of the world, and how it asks for things.
#[derive(Clone, Debug)]
pub struct Tick {
    /// This tick's input.
    pub input: Input,
    /// The game's random numbers, seeded by `--seed` or the replay.
    pub rng: Rng,
    /// Sounds and music to play.
    pub audio: Audio,
    /// The player's saves.
    pub storage: Storage,
    /// The player's volumes and controls.
    pub settings: Settings,
    pub(crate) style: Style,
    pub(crate) config: Config,
    pub(crate) count: u64,
    pub(crate) world_ticks: u64,
    pub(crate) can_quit: bool,
    pub(crate) requests: Requests,
}

/// What the last tick asked of the runner.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Requests {
    pub quit: bool,
    pub toggle_fullscreen: bool,
    pub hold_still: bool,
}

impl Tick {
    /// How many ticks came before this one.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Like [`count`](Self::count), less the ticks that [held still](Self::hold_still): a clock
    /// that stops in a pause.
    pub fn world_ticks(&self) -> u64 {
        self.world_ticks
    }

    /// The length of a tick in seconds: speed times this is the distance to move.
    pub fn delta(&self) -> f32 {
        1.0 / self.config.tick_rate as f32
    }

    /// The number of ticks nearest to `seconds`.
    pub fn ticks_in(&self, seconds: f32) -> u32 {
        (seconds * self.config.tick_rate as f32).round() as u32
    }

    /// The size of the canvas.
    pub fn size(&self) -> Vec2 {
        self.config.size()
    }

    /// The default font, for measuring text.
    pub fn font(&self) -> &Font {
        &self.style.font
    }

    /// The look and sound of menus.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// False in a browser, where there is nothing to quit to.
    pub fn can_quit(&self) -> bool {
        self.can_quit
    }

    /// Closes the game after this tick, if it [can](Self::can_quit).
    pub fn quit(&mut self) {
        self.requests.quit = self.can_quit;
    }

    /// Enters or leaves fullscreen.
    pub fn toggle_fullscreen(&mut self) {
        self.requests.toggle_fullscreen ^= true;
    }

    /// Says that the world was not updated in this tick, as in a pause. Frames until the next show
    /// it at rest, rather than interpolating its last movement again, and its clock stops.
    pub fn hold_still(&mut self) {
        self.requests.hold_still = true;
    }
}

/// What `draw` is handed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// How far to draw from the state before the last tick to the state after it, in [0, 1).
    pub alpha: f32,
    /// How many ticks have run.
    pub ticks: u64,
    /// How many ticks have run outside pauses, for animating sprites: see [`Tick::world_ticks`].
    pub world_ticks: u64,
    /// The same as simulated time, for animated tiles.
    pub time: Duration,
    /// The length of a tick in seconds.
    pub delta: f32,
    /// The canvas, whose camera is at (0, 0) when `draw` begins.
    pub canvas: Canvas,
    /// The default font: `font.ttf` if the assets have one, or else the built-in one.
    pub font: &'a Font,
    /// The look of panels and menus.
    pub style: &'a Style,
    /// The player's volumes and controls.
    pub settings: &'a Settings,
    /// The game's title.
    pub title: &'a str,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// Whether the developer's overlay is on: the time to draw hitboxes. False in release builds.
    pub debug: bool,
}

impl Frame<'_> {
    /// This frame for drawing something that was not updated in the last tick: `alpha` is as
    /// near to 1 as it gets.
    #[must_use]
    pub fn at_rest(&self) -> Self {
        let alpha = 1.0_f32.next_down();
        Self { alpha, ..*self }
    }
}
