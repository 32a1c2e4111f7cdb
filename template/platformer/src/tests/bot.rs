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

/// It changes its mind no faster than a person could.
const TICKS_A_MOVE: u32 = 10;

#[derive(Clone, Copy)]
struct Move {
    run: f32,
    jump: bool,
}

/// Plays, unhurt, until `done`. It looks first at the ways that lead towards `target`.
pub fn play_until(play: &mut Harness<State>, target: Vec2, done: impl Fn(&World) -> bool) {
    for Move { run, jump } in find_moves(play, target, &done) {
        let keys = [Action::LEFT, Action::RIGHT, JUMP];
        for (action, is_down) in keys.into_iter().zip([run < 0.0, run > 0.0, jump]) {
            if is_down {
                play.down(action);
            } else {
                play.up(action);
            }
        }
        play.wait(TICKS_A_MOVE);
    }
    play.up(Action::LEFT).up(Action::RIGHT).up(JUMP);
    assert!(done(&play.game().world));
}

fn find_moves(play: &Harness<State>, target: Vec2, done: impl Fn(&World) -> bool) -> Vec<Move> {
    let (data, mut tick) = (play.data(), play.tick().clone());
    let start = &play.game().world;
    let (mut seen, mut nearest) = (HashSet::new(), start.hero.feet.get());
    // In order of distance from the target, and then of discovery.
    let mut open = BTreeMap::from([((0, 0), (start.clone(), Vec::<Move>::new()))]);
    while let Some((_, (from, moves))) = open.pop_first() {
        if done(&from) {
            return moves;
        }
        let was_held = moves.last().map_or(tick.input.held(JUMP), |last| last.jump);
        for run in [1.0, 0.0, -1.0] {
            for jump in [false, true] {
                let mut world = from.clone();
                for count in 0..TICKS_A_MOVE {
                    let controls = Controls {
                        run,
                        jump_pressed: jump && !was_held && count == 0,
                        jump_held: jump,
                    };
                    world.update(controls, data, &mut tick);
                }
                let is_hurt = matches!(world.phase, Phase::Hurt(_));
                if is_hurt || !(done(&world) || seen.insert((situation(&world, data, &tick), jump))) {
                    continue;
                }
                let feet = world.hero.feet.get();
                if feet.distance(target) < nearest.distance(target) {
                    nearest = feet;
                }
                let distance = if done(&world) { 0.0 } else { feet.distance(target) };
                let moves = [&moves[..], &[Move { run, jump }]].concat();
                open.insert((distance as u32, seen.len()), (world, moves));
            }
        }
    }
    let name = data.levels[start.level].map.name();
    panic!("in {name} the bot found no way to {target}: it got as near as {nearest}");
}

/// Worlds that are alike in this are not worth trying twice.
fn situation(world: &World, data: &Data, tick: &Tick) -> Vec<IVec2> {
    let hero = &world.hero;
    let feet = hero.feet.get();
    let rising = ivec2((hero.velocity.y / 150.0) as i32, hero.on_ground.into());
    let mut situation = vec![(feet / 12.0).as_ivec2(), rising];
    // Near a lift, each moment of its round trip is another situation: waiting can be the way.
    for thing in &world.things {
        if let Kind::Lift { from, to } = thing.kind
            && hero.on_ground
            && feet.distance(from.midpoint(to)) < from.distance(to) / 2.0 + 64.0
        {
            let trip = tick.ticks_in(2.0 * from.distance(to) / data.feel.lift_speed);
            let moment = world.age % trip.max(1) / TICKS_A_MOVE;
            situation.push(IVec2::splat(moment as i32));
        }
    }
    situation
}
