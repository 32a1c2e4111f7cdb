use super::Style;
use macroquad::math::Vec2;
use tickquad_base::config::Config;
use tickquad_base::rng::Rng;
use tickquad_base::time::Date;
use tickquad_graphics::Font;
use tickquad_record::door::Letter;
use tickquad_record::input::{Input, Rumbles};
use tickquad_record::storage::{Settings, Storage};
use tickquad_sound::{Audio, Volumes};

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
    pub(crate) today: Date,
    /// What came through the doors in this tick.
    pub(crate) letters: Vec<Letter>,
    pub(crate) requests: Requests,
}

/// What the last tick asked of the runner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requests {
    pub quit: bool,
    pub toggle_fullscreen: bool,
    pub hold_still: bool,
    pub traced: Vec<tickquad_record::trace::Traced>,
    pub rumbles: Rumbles,
    pub sent: Vec<Letter>,
    pub takes_paste: bool,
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

    pub(crate) fn volumes(&self) -> Volumes {
        Volumes {
            music: self.settings.music_volume(),
            effects: self.settings.effects_volume(),
        }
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

    /// Shakes the player's pad, at a `strength` from 0 to 1 and for up to 5 `seconds`. A stronger
    /// rumble that is under way goes on instead.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        self.rumble_of(1, strength, seconds);
    }

    /// [`rumble`](Self::rumble) for one of several players, counted from 1.
    pub fn rumble_of(&mut self, player: u8, strength: f32, seconds: f32) {
        self.requests.rumbles.ask(player, strength, seconds);
    }

    /// Says that the world was not updated in this tick, as in a pause. Frames until the next show
    /// it at rest, rather than interpolating its last movement again, and its clock stops.
    pub fn hold_still(&mut self) {
        self.requests.hold_still = true;
    }
}
