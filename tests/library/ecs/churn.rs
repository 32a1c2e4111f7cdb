//! Random work on a world, whose course depends on the order of queries and on the ids of spawns.
//! The browser tests run it too.

use super::things::{Lifetime, Position, Things, Velocity};
use macroquad::math::vec2;
use tickquad::{Interpolated, Rng, Timer};

/// Returns the hash at the end. The world goes through `copy` after each step.
pub fn churn(seed: u64, copy: fn(Things) -> Things) -> u64 {
    let (mut things, mut rng) = (Things::default(), Rng::new(seed));
    for step in 0..300 {
        let world = &mut things.0;
        let all = Vec::from_iter(world.query_mut::<hecs::Entity>());
        let at = vec2(rng.between(0.0, 9.0), step as f32);
        match (rng.range(0..9), rng.pick(&all).copied()) {
            (0 | 1, Some(it)) => world.despawn(it).unwrap(),
            (2, Some(it)) => world.insert_one(it, Lifetime(Timer::new(step))).unwrap(),
            (3, Some(it)) => world.insert_one(it, Velocity(at)).unwrap(),
            (4, Some(it)) => _ = world.remove_one::<Position>(it),
            (5, Some(it)) => _ = world.remove_one::<Velocity>(it),
            (6, _) => _ = world.spawn(()),
            _ => _ = world.spawn((Position(Interpolated::new(at)), Velocity(at))),
        }
        things = copy(things);
    }
    tickquad::hash(&things)
}
