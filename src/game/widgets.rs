//! Lets widgets, which are in a crate of their own, take a `Tick` and a `Frame`.

use super::frame::Frame;
use super::tick::Tick;
use macroquad::math::Vec2;
use tickquad_graphics::Canvas;
use tickquad_record::{aim::Aims, input::Input};
use tickquad_sound::Sound;
use tickquad_ui::{Style, UiFrame, UiTick};

impl UiTick for Tick {
    fn input(&self) -> &Input {
        &self.input
    }
    fn style(&self) -> &Style {
        &self.style
    }
    fn count(&self) -> u64 {
        self.count
    }
    fn delta(&self) -> f32 {
        Tick::delta(self)
    }
    fn size(&self) -> Vec2 {
        Tick::size(self)
    }
    fn ticks_in(&self, seconds: f32) -> u32 {
        Tick::ticks_in(self, seconds)
    }
    fn play(&mut self, sound: &Sound) {
        self.audio.play(sound);
    }
    fn aims(&mut self) -> &mut Aims {
        &mut self.input.aims
    }
}

impl UiFrame for Frame<'_> {
    fn style(&self) -> &Style {
        self.style
    }
    fn ticks(&self) -> u64 {
        self.ticks
    }
    fn canvas(&self) -> Canvas {
        self.canvas
    }
    fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.style.translate(self.settings, text)
    }
}
