use super::Style;
use crate::graphics::{Canvas, Font};
use crate::storage::Settings;
use std::time::Duration;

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
