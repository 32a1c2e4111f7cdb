use super::Style;
use macroquad::math::Vec2;
use std::cell::Cell;
use std::time::Duration;
use tickquad_graphics::{Canvas, Font};
use tickquad_record::input::{Action, Claims, Device, Seats};
use tickquad_record::storage::Settings;

/// What `draw` is handed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// How far to draw from the state before the last tick to the state after it, in [0, 1).
    pub alpha: f32,
    /// How many ticks have run.
    pub ticks: u64,
    /// How many ticks have run outside pauses, for animating sprites: see [`Tick::world_ticks`](crate::Tick::world_ticks).
    pub world_ticks: u64,
    /// The same as simulated time, for animated tiles.
    pub time: Duration,
    /// The length of a tick in seconds.
    pub delta: f32,
    /// The canvas, whose camera is at (0, 0) when `draw` begins.
    pub canvas: Canvas,
    /// Where the pointer is on the canvas now, which can be ahead of the last tick's.
    pub pointer: Vec2,
    /// What the player used last.
    pub device: Device,
    /// Who is playing, in a game with seats.
    pub seats: Seats,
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
    /// What `draw` asks of the devices.
    pub(crate) claims: &'a Cell<Claims>,
}

impl Frame<'_> {
    /// This frame for drawing something that was not updated in the last tick: `alpha` is as
    /// near to 1 as it gets.
    #[must_use]
    pub fn at_rest(&self) -> Self {
        let alpha = 1.0_f32.next_down();
        Self { alpha, ..*self }
    }

    /// What does `action` on the device in use, to go after "Press": "Enter", "A". If nothing on
    /// it does, this is the action's own name. With seats, it names a control of the action's player.
    pub fn prompt(&self, action: Action) -> String {
        let name = self
            .settings
            .bindings()
            .prompt_among(&self.seats, action, self.device);
        name.unwrap_or_else(|| action.to_string())
    }

    /// Hides the system's cursor. Call it in each frame that draws one of your own.
    pub fn hide_cursor(&self) {
        self.claim(Claims {
            hides_cursor: true,
            ..Claims::default()
        });
    }

    /// Says whether a GUI drawn over the game has the pointer. If so, clicks, taps and the wheel
    /// reach neither `update` nor the replay. Call it in each frame that draws the GUI: clicks
    /// then wait one frame for the answer.
    pub fn block_pointer(&self, blocked: bool) {
        self.claim(Claims {
            pointer: Some(blocked),
            ..Claims::default()
        });
    }

    /// Like [`block_pointer`](Self::block_pointer), for the keys and what they type.
    pub fn block_keys(&self, blocked: bool) {
        self.claim(Claims {
            keys: blocked,
            ..Claims::default()
        });
    }

    fn claim(&self, more: Claims) {
        self.claims.update(|claims| claims.and(more));
    }
}
