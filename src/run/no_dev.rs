//! The development tools of a release build: the same calls as `dev.rs`, doing nothing.

use super::{flags::Flags, session::Session};
use crate::game::Frame;
use crate::sim::{Loaded, Simulation};
use macroquad::math::Rect;
use std::time::Duration;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_graphics::Canvas;
use tickquad_record::input::Claims;
use tickquad_sound::Speaker;

pub(super) const ERROR_KEYS: &str = "Escape quits.";

pub(super) struct Bench;

impl Bench {
    pub fn place(&mut self, canvas: Canvas, _: &Config) -> Canvas {
        canvas
    }

    pub fn warp_time(&mut self, _raw: Duration, paced: Duration) -> Duration {
        paced
    }

    pub fn after_tick(&mut self, _: &Simulation) {}

    pub fn draw(&mut self, _: &Simulation, _: Canvas, _: Rect, _alpha: f32) -> Claims {
        Claims::default()
    }

    pub fn after_frame(&mut self) {}

    pub fn stopped(&mut self) {}

    pub fn wants_retry(&mut self) -> bool {
        false
    }
}

pub(super) fn bench(_: &Config) -> Bench {
    Bench
}

pub(super) fn start(_: &mut Bench, flags: &Flags, loaded: Loaded) -> Result<Session> {
    Session::new(flags, loaded)
}

pub(super) fn is_catching_up(_: &mut Bench, _: &mut Session) -> bool {
    false
}

pub(super) fn steer(_: &mut Bench, due: u32, _: &mut Session, _: &mut Speaker) -> Option<u32> {
    Some(due)
}

pub(super) fn adjust<'a>(_: &mut Bench, frame: Frame<'a>) -> Frame<'a> {
    frame
}
