//! A player that finds its own way, so the tests go on working when a level or the feel changes.
//! It tries moves on copies of the world, and then presses the keys of those that worked.

use crate::State;
use crate::data::Data;
use crate::hero::{Controls, JUMP};
use crate::things::Kind;
use crate::world::{Phase, World};
use macroquad::prelude::*;
use std::collections::{BTreeMap, HashSet};
use tickquad::{Action, Harness, Tick};

/// The seconds of the shortest move. It changes its mind no faster than a person could.
const STEP: f32 = 1.0 / 6.0;
/// For how many steps a move runs, and for how many it holds Jump. It ends on the ground.
const MOVES: [(u32, u32); 7] = [(0, 0), (1, 0), (99, 0), (2, 1), (1, 2), (3, 2), (99, 2)];

/// Plays, unhurt, until `done`. It looks first at the ways that lead towards `target`.
pub fn play_until(play: &mut Harness<State>, target: Vec2, done: impl Fn(&World) -> bool) {
    for controls in find_way(play, target, &done) {
        let keys = [
            (Action::LEFT, controls.run < 0.0),
            (Action::RIGHT, controls.run > 0.0),
            (JUMP, controls.jump_held),
        ];
        for (action, is_down) in keys {
            if is_down {
                play.down(action);
            } else {
                play.up(action);
            }
        }
        play.wait(1);
    }
    play.up(Action::LEFT).up(Action::RIGHT).up(JUMP);
    assert!(done(&play.game().world));
}

/// The controls of each tick.
fn find_way(play: &Harness<State>, target: Vec2, done: impl Fn(&World) -> bool) -> Vec<Controls> {
    let (data, start) = (play.data(), &play.game().world);
    let step = play.tick().ticks_in(STEP);
    let mut seen = HashSet::new();
    let mut nearest = start.hero.feet.get();
    // In order of distance from the target, and then of discovery.
    let mut open = BTreeMap::from([((0, 0), (start.clone(), Vec::new()))]);
    while let Some((_, (from, way))) = open.pop_first() {
        let mut tick = play.tick().clone();
        for direction in [1.0, -1.0] {
            for (run_steps, jump_steps) in MOVES {
                let (mut world, mut way) = (from.clone(), way.clone());
                for count in 0..20 * step {
                    let is_running = count < run_steps * step;
                    let controls = Controls {
                        run: if is_running { direction } else { 0.0 },
                        jump_pressed: jump_steps > 0 && count == 0,
                        jump_held: count < jump_steps * step,
                    };
                    world.update(controls, data, &mut tick);
                    way.push(controls);
                    if done(&world) {
                        return way;
                    }
                    let has_ended = world.hero.on_ground && count + 1 >= step;
                    if has_ended && !controls.jump_held || !is_playing(&world) {
                        break;
                    }
                }
                let feet = world.hero.feet.get();
                if is_playing(&world) && seen.insert(situation(&world, data, &tick)) {
                    let distance = feet.distance(target);
                    if distance < nearest.distance(target) {
                        nearest = feet;
                    }
                    open.insert((distance as u32, seen.len()), (world, way));
                }
            }
        }
    }
    let name = data.levels[start.level].map.name();
    panic!("in {name} the bot found no way to {target}: it got as near as {nearest}");
}

fn is_playing(world: &World) -> bool {
    matches!(world.phase, Phase::Playing)
}

/// Worlds that are alike in this are not worth trying twice.
fn situation(world: &World, data: &Data, tick: &Tick) -> (IVec2, bool, Vec<u32>) {
    let feet = world.hero.feet.get();
    // Near a lift, each moment of its round trip is another situation: waiting can be the way.
    let mut moments = Vec::new();
    for thing in &world.things {
        if let Kind::Lift { from, to } = thing.kind
            && feet.distance(from.midpoint(to)) < from.distance(to) / 2.0 + 64.0
        {
            let round_trip = tick.ticks_in(2.0 * from.distance(to) / data.feel.lift_speed);
            moments.push(world.age % round_trip.max(1) / tick.ticks_in(STEP));
        }
    }
    let is_still = world.hero.velocity.x == 0.0;
    ((feet / 8.0).as_ivec2(), is_still, moments)
}
