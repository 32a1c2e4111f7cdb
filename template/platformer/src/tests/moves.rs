//! The hero moves as `feel.toml` says, whatever its numbers.

use super::{start, start_with, wait, warp};
use crate::State;
use crate::draw::help;
use crate::hero::JUMP;
use crate::things::Kind;
use crate::world::Phase;
use macroquad::prelude::*;
use tickquad::Control::{Key, Mouse, Pad};
use tickquad::{Action, Button, Device, Game, Harness};

fn feet(play: &Harness<State>) -> Vec2 {
    play.game().race.world().hero.feet.get()
}

fn is_rising(game: &State) -> bool {
    game.race.world().hero.velocity.y < 0.0
}

fn is_hurt(game: &State) -> bool {
    matches!(game.race.world().phase, Phase::Hurt(_))
}

/// A game with the hero in the air above the start, as if just off a ledge.
fn start_falling() -> Harness<State> {
    let mut play = start(0);
    let above = feet(&play) - vec2(0.0, 100.0);
    warp(&mut play, above);
    play
}

/// A game in the first level that has such a tile, and the bottom of that tile.
fn start_with_tile(kind: &str) -> (Harness<State>, Vec2) {
    for (index, level) in start(0).data().levels.iter().enumerate() {
        let map = &level.map;
        let has_kind = |&cell: &IVec2| map.tiles_at(cell).any(|tile| tile.kind() == kind);
        if let Some(cell) = map.cells().find(has_kind) {
            return (start(index), map.cell_center(cell) + vec2(0.0, 8.0));
        }
    }
    panic!("no level has {kind}");
}

#[test]
fn a_held_jump_rises_by_jump_height_and_a_tap_less() {
    let [held, tapped] = [false, true].map(|lets_go| {
        let mut play = start(0);
        let floor = feet(&play).y;
        play.down(JUMP).wait(1);
        if lets_go {
            play.up(JUMP);
        }
        play.wait_until(300, |game| !is_rising(game));
        (floor - feet(&play).y) / play.data().feel.jump_height
    });
    assert!((held - 1.0).abs() < 0.02, "{held}");
    assert!(tapped < held);
}

#[test]
fn a_running_jump_goes_as_far_at_any_tick_rate() {
    let reach = |tick_rate| {
        let mut config = tickquad::config!();
        config.tick_rate = tick_rate;
        let mut play = Harness::<State>::new(config);
        // High above the level, where nothing is in the way.
        let from = feet(play.press(Action::CONFIRM)) - vec2(0.0, 1000.0);
        warp(&mut play, from);
        feet(wait(play.down(JUMP).down(Action::RIGHT), 0.5)) - from
    };
    let usual = reach(60);
    for other in [30, 144].map(reach) {
        assert!(
            other.distance(usual) < 0.05 * usual.length(),
            "{other}, {usual}"
        );
    }
}

#[test]
fn a_key_a_pad_and_a_mouse_all_jump() {
    for control in [
        Key(KeyCode::Space),
        Pad(Button::South),
        Mouse(MouseButton::Right),
    ] {
        assert!(is_rising(start(0).wait(1).tap(control).game()));
    }
}

#[test]
fn the_hero_runs_to_the_mouse_but_not_for_a_click_on_a_menu() {
    let mut play = Harness::<State>::new(tickquad::config!());
    let (start, right) = (feet(&play), play.tick().size() * 0.9);
    play.use_device(Device::Mouse).point_at(right);
    // The button goes down on the title, and is still held when the level begins.
    play.down(Action::CLICK).wait(1).press(Action::CONFIRM);
    assert_eq!(feet(wait(&mut play, 0.3)), start);
    play.up(Action::CLICK).wait(1).down(Action::CLICK);
    assert!(feet(wait(&mut play, 0.3)).x > start.x);
}

#[test]
fn the_help_says_how_to_run_jump_and_pause_on_every_device() {
    for (device, text) in [
        (Device::Keyboard, "Arrows: run   Space: jump   Esc: pause"),
        (
            Device::Mouse,
            "Hold the mouse: run   Right click: jump   II: pause",
        ),
        (Device::Pad, "Stick: run   A: jump   Start: pause"),
        (Device::Touch, "Arrows: run   A: jump   II: pause"),
    ] {
        assert!(help(&State::bindings(), device).ends_with(text));
    }
}

#[test]
fn a_jump_works_for_coyote_time_after_a_ledge() {
    for (extra, jumps) in [(0, true), (1, false)] {
        let mut play = start_falling();
        let ticks = play.tick().ticks_in(play.data().feel.coyote_time).max(1);
        play.wait(ticks - 1 + extra).press(JUMP);
        assert_eq!(is_rising(play.game()), jumps);
    }
}

#[test]
fn a_press_just_before_landing_jumps() {
    let mut play = start_falling();
    play.wait(1)
        .wait_until(300, |it| it.race.world().hero.on_ground);
    let fall = play.game().race.world().age;
    let buffer = play.tick().ticks_in(play.data().feel.jump_buffer).max(1);
    for (early, jumps) in [(buffer, true), (buffer + 1, false)] {
        let mut play = start_falling();
        play.wait(fall + 1 - early).hold(JUMP, early);
        assert_eq!(is_rising(play.game()), jumps);
    }
}

#[test]
fn a_plank_is_jumped_through_and_stood_on() {
    let (mut play, below) = start_with_tile("one_way");
    warp(&mut play, below + vec2(0.0, 8.0));
    wait(play.down(JUMP), 2.0);
    assert_eq!(feet(&play), below - vec2(0.0, 16.0));
}

#[test]
fn a_lift_carries_the_hero_even_through_a_reload() {
    let (mut play, lift) = start_with(|kind| matches!(kind, Kind::Lift { .. }));
    let deck = lift.hitbox(play.data());
    warp(&mut play, vec2(deck.center().x, deck.y));
    for _ in 0..20 {
        let mut game = play.wait(30).game().clone();
        game.reloaded(play.data(), &mut play.tick().clone());
        *play.game_mut() = game;
        let mut things = play.game().race.world().things.iter();
        let deck = things.find(|it| it.id == lift.id).unwrap();
        let deck = deck.hitbox(play.data());
        assert!(feet(&play).distance(vec2(deck.center().x, deck.y)) < 0.1);
    }
}

#[test]
fn a_beetle_bites_unless_it_is_landed_on() {
    let (mut play, beetle) = start_with(|kind| kind == Kind::Beetle);
    warp(&mut play, beetle.feet.get());
    assert!(is_hurt(play.wait(1).game()));

    let (mut play, beetle) = start_with(|kind| kind == Kind::Beetle);
    let back = beetle.hitbox(play.data());
    warp(&mut play, vec2(back.center().x, back.y - 2.0));
    let world = &play.wait_until(60, is_rising).game().race.world();
    assert!(world.things.iter().all(|thing| thing.id != beetle.id));
}

#[test]
fn spikes_hurt() {
    let (mut play, spikes) = start_with_tile("spikes");
    warp(&mut play, spikes);
    assert!(is_hurt(play.wait(1).game()));
}

#[test]
fn a_fall_goes_back_to_the_flag_that_was_jumped_over() {
    let (mut play, flag) = start_with(|kind| kind == Kind::Flag);
    let over = flag.feet.get() - vec2(0.0, play.data().feel.jump_height);
    warp(&mut play, over);
    warp(play.wait(1), vec2(over.x, 10_000.0));
    play.wait_until(1, is_hurt);
    play.wait_until(300, |game| !is_hurt(game));
    assert_eq!(feet(&play), flag.feet.get());
}

#[test]
fn an_acorn_stays_taken_after_a_fall() {
    let (mut play, acorn) = start_with(|kind| kind == Kind::Acorn);
    warp(&mut play, acorn.feet.get());
    warp(play.wait(1), vec2(0.0, 10_000.0));
    let world = &wait(&mut play, 2.0).game().race.world();
    assert!(world.acorns.contains(&acorn.id));
    assert!(world.things.iter().all(|thing| thing.id != acorn.id));
}
