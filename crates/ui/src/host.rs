//! What widgets need of the loop.

use crate::style::Style;
use macroquad::math::Vec2;
use tickquad_graphics::Canvas;
use tickquad_record::aim::Aims;
use tickquad_record::input::Input;
use tickquad_sound::Sound;

/// A `Tick`, as widgets see it. Pass your `tick` wherever one is asked for.
pub trait UiTick {
    fn input(&self) -> &Input;
    fn style(&self) -> &Style;
    fn count(&self) -> u64;
    fn delta(&self) -> f32;
    fn size(&self) -> Vec2;
    fn ticks_in(&self, seconds: f32) -> u32;
    fn play(&mut self, sound: &Sound);
    fn aims(&mut self) -> &mut Aims;
}

/// A `Frame`, as widgets see it. Pass your `frame` wherever one is asked for.
pub trait UiFrame {
    fn style(&self) -> &Style;
    fn ticks(&self) -> u64;
    fn canvas(&self) -> Canvas;
    fn translate<'a>(&'a self, text: &'a str) -> &'a str;
}
