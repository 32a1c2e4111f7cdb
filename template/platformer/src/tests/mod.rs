//! Tests that play the game, with no window. They find their own way, so they suit any levels.

mod files;
mod ghosts;
mod moves;
mod progress;

use crate::State;
use crate::hero::Hero;
use crate::race::Race;
use crate::things::{Kind, Thing};
use macroquad::prelude::*;
use tickquad::{Action, Harness};

/// A game at the start of a level.
fn start(level: usize) -> Harness<State> {
    let mut play = Harness::<State>::new(tickquad::config!());
    play.press(Action::CONFIRM);
    if level > 0 {
        play.game_mut().race = Race::alone(level, play.data(), &mut play.tick().clone());
    }
    play
}

/// A game in the first level that has such a thing, and that thing.
fn start_with(is_wanted: impl Fn(Kind) -> bool) -> (Harness<State>, Thing) {
    for (index, level) in start(0).data().levels.iter().enumerate() {
        let mut things = Thing::all_in(level).unwrap().into_iter();
        if let Some(thing) = things.find(|thing| is_wanted(thing.kind)) {
            return (start(index), thing);
        }
    }
    panic!("no level has one");
}

fn wait(play: &mut Harness<State>, seconds: f32) -> &mut Harness<State> {
    play.wait(play.tick().ticks_in(seconds))
}

fn warp(play: &mut Harness<State>, feet: Vec2) {
    play.game_mut().race.play.round_mut().hero = Hero::new(feet);
}

fn door(play: &Harness<State>) -> Vec2 {
    let mut things = play.game().race.world().things.iter();
    let door = things.find(|thing| thing.kind == Kind::Door);
    door.unwrap().feet.get()
}

#[test]
fn plays_to_the_ending() {
    let mut play = start(0);
    for level in 0..play.data().levels.len() {
        assert_eq!(play.game().race.world().level, level);
        // The explorer finds a way, and `follow` presses its keys.
        let code = play.explore(level, 0);
        play.follow(&code)
            .wait_until(1000, |game| game.board.is_some());
        wait(&mut play, 1.0).press(Action::CONFIRM);
    }
    assert!(play.game().screens.is_on_title());
    assert_eq!(play.game().best_times.unfinished_level(play.data()), None);
    // This fails, and names the field, if `update` acts on a clock or on the order of a `HashMap`.
    play.check();
}

#[test]
fn a_monkey_never_gets_into_a_wall() {
    for (index, level) in start(0).data().levels.iter().enumerate() {
        // A monkey would not get far by itself, so start one at each flag too.
        let things = Thing::all_in(level).unwrap();
        let flags = things.iter().filter(|it| it.kind == Kind::Flag);
        for feet in flags.map(|flag| flag.feet.get()).chain([level.start]) {
            let mut play = Harness::<State>::with_seed(tickquad::config!(), feet.x as u64);
            play.press(Action::CONFIRM);
            play.game_mut().race = Race::alone(index, play.data(), &mut play.tick().clone());
            warp(&mut play, feet);
            play.monkey(5_000, |game, data| {
                let map = &data.levels[game.race.world().level].map;
                let body = data.sprites.hero.hitbox(game.race.world().hero.feet.get());
                assert!(!map.is_solid(map.cell_at(body.center())), "from {feet}");
            });
        }
    }
}
