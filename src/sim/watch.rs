//! The game that `--run` plays in place of the real one: a run's code, and nothing around it.

use crate::game::round::Watched;
use crate::game::{Frame, Game, Tick};
use macroquad::math::Vec2;
use tickquad_base::assets::Assets;
use tickquad_base::error::Result;
use tickquad_record::round::BadCode;

pub(super) struct Watch<G: Game>(Result<Box<dyn Watched<G::Data>>, BadCode>);

impl<G: Game> Watch<G> {
    pub fn of(data: &G::Data, code: &str, tick: &Tick) -> Self {
        let rounds = G::rounds().ok_or(BadCode::OtherRules);
        Self(rounds.and_then(|rounds| (rounds.watch)(data, code, tick)))
    }
}

impl<G: Game> Game for Watch<G> {
    type Data = G::Data;

    fn load(assets: &Assets) -> impl Future<Output = Result<G::Data>> {
        G::load(assets)
    }

    fn new(_: &G::Data, _: &mut Tick) -> Self {
        Self(Err(BadCode::NotFound))
    }

    fn update(&mut self, data: &G::Data, tick: &mut Tick) {
        if let Ok(ghost) = &mut self.0 {
            ghost.update(data, tick);
        }
    }

    fn draw(&self, data: &G::Data, frame: &Frame) {
        let refusal = self.0.as_ref().map_or_else(
            |&why| Some(why),
            |ghost| {
                ghost.draw(data, frame);
                ghost.refusal()
            },
        );
        if let Some(why) = refusal {
            frame.canvas.reset();
            (frame.font).draw(why.message(), Vec2::splat(4.0), frame.style.highlight);
        }
    }

    fn hash(&self) -> Option<u64> {
        self.0.as_ref().ok().map(|ghost| ghost.hash())
    }

    fn snapshot(&self) -> Option<Self> {
        Some(Self(Ok(self.0.as_ref().ok()?.copy())))
    }
}
