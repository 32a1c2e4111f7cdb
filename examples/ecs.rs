//! The hooks driving a `hecs` world. Confirm or a click adds sparks.

use hecs::World;
use macroquad::prelude::*;
use tickquad::{Action, Assets, Config, Frame, Game, Interpolated, Result, Tick, Timer};

struct Position(Interpolated<Vec2>);
struct Velocity(Vec2);
struct Lifetime(Timer);

struct Fountain(World);

impl Game for Fountain {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new((): &(), _: &mut Tick) -> Self {
        Self(World::new())
    }

    fn update(&mut self, (): &(), tick: &mut Tick) {
        let burst = tick.input.pressed(Action::CONFIRM) || tick.input.pressed(Action::CLICK);
        for _ in 0..if burst { 200 } else { 2 } {
            self.0.spawn((
                Position(Interpolated::new(tick.size() * vec2(0.5, 0.9))),
                Velocity(vec2(
                    tick.rng.between(-50.0, 50.0),
                    tick.rng.between(-220.0, -120.0),
                )),
                Lifetime(Timer::new(tick.ticks_in(2.0))),
            ));
        }
        for (position, velocity) in self.0.query_mut::<(&mut Position, &mut Velocity)>() {
            velocity.0.y += 180.0 * tick.delta();
            position.0.set(position.0.get() + velocity.0 * tick.delta());
        }
        let lifetimes = self
            .0
            .query_mut::<(hecs::Entity, &mut Lifetime)>()
            .into_iter();
        let spent: Vec<_> = lifetimes
            .filter_map(|(spark, life)| life.0.tick().then_some(spark))
            .collect();
        for spark in spent {
            self.0.despawn(spark).expect("it was just found");
        }
    }

    fn draw(&self, (): &(), frame: &Frame) {
        for (position, life) in &mut self.0.query::<(&Position, &Lifetime)>() {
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
            format_args!("{} sparks", self.0.len()),
            vec2(4.0, 4.0),
            WHITE,
        );
    }
}

fn main() {
    tickquad::run::<Fountain>(Config::new("fountain"));
}
