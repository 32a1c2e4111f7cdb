//! The development tools of a release build: the same calls as `dev/`, doing nothing.

use super::{flags::Flags, session::Session, speaker::Speaker};
use crate::game::{Frame, Game};
use crate::sim::{Loaded, Simulation};
use std::{marker::PhantomData, time::Duration};
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_graphics::Canvas;

pub(super) const ERROR_KEYS: &str = "Escape quits.";

pub(super) struct Dev<G>(PhantomData<G>);

impl<G: Game> Dev<G> {
    pub fn new(_: &Config) -> Self {
        Self(PhantomData)
    }

    pub fn start(
        &mut self,
        config: &Config,
        flags: &Flags,
        loaded: Loaded<G>,
    ) -> Result<Session<G>> {
        Session::new(config, flags, loaded)
    }

    pub fn is_catching_up(&mut self, _: &mut Session<G>) -> bool {
        false
    }

    pub fn place(&mut self, canvas: Canvas, _: &Config) -> Canvas {
        canvas
    }

    pub fn warp_time(&mut self, _raw: Duration, paced: Duration) -> Duration {
        paced
    }

    pub fn steer(&mut self, due: u32, _: &mut Session<G>, _: &mut Speaker) -> Option<u32> {
        Some(due)
    }

    pub fn after_tick(&mut self, _: &Simulation<G>) {}

    pub fn adjust<'a>(&mut self, frame: Frame<'a>) -> Frame<'a> {
        frame
    }

    pub fn draw(&mut self, _: &Simulation<G>, _: Canvas, _alpha: f32) {}

    pub fn after_frame(&mut self) {}

    pub fn stopped(&mut self) {}

    pub fn wants_retry(&mut self) -> bool {
        false
    }
}
