//! Tests that play the game, with no window. They find their own way, so they suit any levels.

mod bot;
mod files;
mod moves;

use crate::hero::{Hero, JUMP};
use crate::things::{Kind, Thing};
use crate::world::{Phase, World};
use crate::{BEST_TIMES, State};
use macroquad::prelude::*;
use std::collections::BTreeMap;
use tickquad::{Action, Harness};

/// A game at the start of a level.
fn start(level: usize) -> Harness<State> {
    let mut play = Harness::<State>::new(tickquad::config!());
    play.press(Action::CONFIRM);
    if level > 0 {
        play.game_mut().world = World::new(level, play.data(), play.tick());
    }
    play
}

/// A game in the first level that has such a thing, and that thing.
fn start_with(is_wanted: impl Fn(Kind) -> bool) -> (Harness<State>, Thing) {
    for (index, level) in start(0).data().levels.iter().enumerate() {
        if let Some(thing) = level.things.iter().find(|thing| is_wanted(thing.kind)) {
            return (start(index), thing.clone());
        }
    }
    panic!("no level has one");
}

fn warp(play: &mut Harness<State>, feet: Vec2) {
    play.game_mut().world.hero = Hero::new(feet);
}

fn door(play: &Harness<State>) -> Vec2 {
    let mut things = play.game().world.things.iter();
    let door = things.find(|thing| thing.kind == Kind::Door);
    door.unwrap().feet.get()
}

/// Plays to the door, and dismisses the result.
fn finish_level(play: &mut Harness<State>) {
    let is_cheering = |world: &World| matches!(world.phase, Phase::Cheering(_));
    bot::play_until(play, door(play), is_cheering);
    play.wait_until(300, |game| game.screens.is_open());
    play.wait(60).press(Action::CONFIRM).wait(1);
}

#[test]
fn plays_to_the_ending() {
    let mut play = start(0);
    let levels = play.data().levels.len();
    for level in 0..levels {
        assert_eq!(play.game().world.level, level);
        finish_level(&mut play);
    }
    assert!(play.game().screens.is_on_title());
    assert_eq!(play.game().best_times.len(), levels);
}

#[test]
fn only_a_better_time_is_saved() {
    let name = start(0).data().levels[0].map.name().to_owned();
    for (before, after) in [(9.0, 1.0), (0.5, 0.5)] {
        let saved = BTreeMap::from([(name.clone(), before)]);
        let mut play = Harness::<State>::with_save(tickquad::config!(), BEST_TIMES, &saved);
        play.game_mut().screens.close();
        let door = door(&play);
        play.wait(59);
        warp(&mut play, door);
        play.wait_until(300, |game| game.screens.is_open());
        assert!((play.restart().game().best_times[&name] - after).abs() < 0.001);
    }
}

#[test]
fn continue_starts_the_first_unfinished_level() {
    let mut play = start(0);
    let door = door(&play);
    warp(&mut play, door);
    play.wait_until(300, |game| game.screens.is_open());
    play.restart().press(Action::CONFIRM);
    assert_eq!(play.game().world.level, 1 % play.data().levels.len());
}

#[test]
fn the_pause_screen_restarts_the_level() {
    let mut play = start(0);
    play.hold(Action::RIGHT, 20).hold(JUMP, 10);
    play.press(Action::PAUSE).press(Action::DOWN);
    play.press(Action::CONFIRM);
    let world = &play.game().world;
    assert_eq!(world.hero.feet.get(), play.data().levels[0].start);
    assert_eq!((world.clock, play.game().screens.is_open()), (0, false));
}

#[test]
fn a_monkey_never_gets_into_a_wall() {
    for (index, level) in start(0).data().levels.iter().enumerate() {
        // A monkey would not get far by itself, so start one at each flag too.
        let flags = level.things.iter().filter(|it| it.kind == Kind::Flag);
        for feet in flags.map(|flag| flag.feet.get()).chain([level.start]) {
            let mut play = Harness::<State>::with_seed(tickquad::config!(), feet.x as u64);
            play.press(Action::CONFIRM);
            play.game_mut().world = World::new(index, play.data(), play.tick());
            warp(&mut play, feet);
            play.monkey(5_000, |game, data| {
                let map = &data.levels[game.world.level].map;
                let body = data.sprites.hero.hitbox(game.world.hero.feet.get());
                assert!(!map.is_solid(map.cell_at(body.center())), "from {feet}");
            });
        }
    }
}
