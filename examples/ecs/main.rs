//! The hooks driving a `hecs` world. Confirm or a click adds sparks.

mod things;

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use things::{Lifetime, Position, Things, Velocity};
use tickquad::{Action, Assets, Config, Frame, Game, Interpolated, Result, Resume, Tick, Timer};

#[derive(Clone, Default, Serialize, Deserialize)]
struct State {
    things: Things,
}

impl Game for State {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new((): &(), _: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, (): &(), tick: &mut Tick) {
        let world = &mut self.things.0;
        let burst = tick.input.pressed(Action::CONFIRM) || tick.input.pressed(Action::CLICK);
        for _ in 0..if burst { 200 } else { 2 } {
            world.spawn((
                Position(Interpolated::new(tick.size() * vec2(0.5, 0.9))),
                Velocity(vec2(
                    tick.rng.between(-50.0, 50.0),
                    tick.rng.between(-220.0, -120.0),
                )),
                Lifetime(Timer::new(tick.ticks_in(2.0))),
            ));
        }
        for (position, velocity) in world.query_mut::<(&mut Position, &mut Velocity)>() {
            velocity.0.y += 180.0 * tick.delta();
            position.0.set(position.0.get() + velocity.0 * tick.delta());
        }
        let lifetimes = world
            .query_mut::<(hecs::Entity, &mut Lifetime)>()
            .into_iter();
        let spent: Vec<_> = lifetimes
            .filter_map(|(spark, life)| life.0.tick().then_some(spark))
            .collect();
        for spark in spent {
            world.despawn(spark).expect("it was just found");
        }
    }

    fn draw(&self, (): &(), frame: &Frame) {
        let world = &self.things.0;
        for (position, life) in &mut world.query::<(&Position, &Lifetime)>() {
            let at = position.0.at(frame.alpha);
            draw_rectangle(
                at.x,
                at.y,
                2.0,
                2.0,
                GOLD.with_alpha(1.0 - life.0.progress()),
            );
        }
        frame.font.draw(
            format_args!("{} sparks", world.len()),
            vec2(4.0, 4.0),
            WHITE,
        );
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn resume() -> Resume<Self> {
        Resume::from_state()
    }
}

fn main() {
    tickquad::run::<State>(Config::new("fountain"));
}
