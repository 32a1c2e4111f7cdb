//! The tests that quote The Last Lantern. When the story is your own, rewrite this file, or
//! delete it and its `mod` line: the other tests suit any story.

use super::{Player, start};
use crate::State;
use crate::rules::route;
use crate::scenes::Scene;
use macroquad::math::{IVec2, ivec2, vec2};
use tickquad::{Action, Config, Device, Harness};

#[test]
fn plays_to_the_ending() {
    play_through(tickquad::config!()).check();
}

#[test]
fn the_story_can_be_finished_at_other_tick_rates() {
    for tick_rate in [30, 144] {
        let mut config = tickquad::config!();
        config.tick_rate = tick_rate;
        play_through(config);
    }
}

fn play_through(config: Config) -> Harness<State> {
    let mut play = start(config);
    play.go_through_door("town").talk_to("Elder Brönn", &[1, 0]);
    play.talk_to("Ines", &[0, 3]);
    play.go_through_door("overworld").go_through_door("cave");
    play.open_chest("cave_north").open_chest("cave_pool");
    play.talk_to("Moth King", &[0]);
    assert!(matches!(play.game().scenes.top(), Scene::Ending(ending) if ending.won));
    assert!(play.game().party.flags.contains("boss_beaten"));

    play.wait_seconds(2.0).press(Action::CONFIRM);
    assert!(play.wait_seconds(1.0).game().screens.is_on_title());
    play
}

#[test]
fn a_mouse_alone_or_a_finger_alone_finishes_the_story() {
    for device in [Device::Mouse, Device::Touch] {
        let mut play = Harness::<State>::new(tickquad::config!());
        play.use_device(device).wait(1);
        let new_game = if device == Device::Touch { 76.0 } else { 117.0 };
        play.click(vec2(160.0, new_game)).finish_talking(&[]);
        play.game_mut().party.xp = 200; // this tests the controls, and not the luck of the dice
        for (goal, answers) in [
            (ivec2(40, 8), &[][..]),
            (ivec2(8, 4), &[]),
            (ivec2(24, 4), &[0]),
        ] {
            click_along_to(&mut play, goal, answers);
        }
        assert!(matches!(play.game().scenes.top(), Scene::Ending(ending) if ending.won));
        assert_eq!(play.tick().input.device(), device);
    }
}

/// Clicks a few cells further along the way each time, and at last on `goal` itself.
fn click_along_to(play: &mut Harness<State>, goal: IVec2, answers: &[usize]) {
    for _ in 0..200 {
        let (world, party) = (play.world(), &play.game().party);
        if world.hero.cell.distance_squared(goal) == 1 {
            play.click_cell(goal)
                .wait_seconds(0.7)
                .finish_talking(answers);
            return;
        }
        let mut cell = world.hero.cell;
        let steps = route::find(goal, 1000, world, party, play.data());
        for way in steps.iter().rev().take(4) {
            if cell + way.step() != goal {
                cell += way.step();
            }
        }
        play.click_cell(cell).wait_seconds(0.85).finish_talking(&[]);
    }
    panic!("the hero cannot reach {goal}");
}

#[test]
fn bram_gets_his_oil() {
    let mut play = start(tickquad::config!());
    play.go_through_door("town").approach(|_| ivec2(6, 14));
    play.press(Action::UP).finish_talking(&[]);
    assert_eq!(play.world().map, "town", "the store is locked");
    play.talk_to("Bram", &[0]).go_through_door("store");
    play.approach(|_| ivec2(9, 3)).press(Action::CONFIRM);
    play.finish_talking(&[]).open_chest("oil");
    play.go_through_door("town").talk_to("Bram", &[]);
    let party = &play.talk_to("Nell", &[]).game().party;
    assert_eq!(party.gold, 15 - 5 + 4 * 2 + 35);
    assert_eq!(party.count("lamp_oil") + party.count("store_key"), 0);
}

#[test]
fn the_music_fades_into_a_battle_and_waits_for_the_victory_jingle() {
    let mut play = start(tickquad::config!());
    let levels = |play: &Harness<State>| {
        ["field", "battle"].map(|name| play.tick().audio.music_level(&play.data().music[name]))
    };
    play.warp("store", ivec2(9, 4)).approach(|_| ivec2(9, 3));
    play.press(Action::CONFIRM).wait_seconds(1.7);
    play.press(Action::CONFIRM).wait_seconds(0.25);
    assert!(levels(&play).iter().all(|&it| 0.0 < it && it < 1.0));
    assert_eq!(levels(play.wait_seconds(1.0)), [0.0, 1.0]);

    for _ in 0..play.tick().ticks_in(90.0) {
        if play.tick().audio.jingle().is_none() {
            play.press(Action::CONFIRM);
        }
    }
    let jingle = play.tick().audio.jingle().unwrap();
    assert_eq!(jingle.name(), "sounds/victory.wav");
    assert_eq!(levels(&play), [0.0, 0.0]);
    assert_eq!(levels(play.wait_seconds(5.0)), [1.0, 0.0]);
}

#[test]
fn marens_advice_is_true() {
    let play = start(tickquad::config!());
    let (data, overworld) = (play.data(), &play.data().places["overworld"]);
    let is_wild = |cell| {
        let roams = |terrain| {
            data.enemies
                .values()
                .any(|it| it.terrain.as_ref() == terrain)
        };
        overworld.is_open(cell) && overworld.terrain(cell).is_some_and(roams)
    };
    let mut around_town = (0..22).flat_map(|x| (30..44).map(move |y| ivec2(x, y)));
    assert!(!around_town.any(is_wild));
    assert!(!is_wild(ivec2(34, 32)), "the road");
    assert!(
        is_wild(ivec2(34, 35)) && is_wild(ivec2(53, 20)),
        "grass, and woods"
    );
}

#[test]
fn the_inn_heals_and_saves() {
    let mut play = start(tickquad::config!());
    play.game_mut().party.hp = 1;
    play.go_through_door("town").go_through_door("inn");
    play.talk_to("Hazel", &[0, 0]);
    play.restart().press(Action::CONFIRM);
    let party = &play.game().party;
    assert_eq!((party.map.as_str(), party.hp, party.gold), ("inn", 40, 10));
}

#[test]
fn a_save_of_version_1_still_opens() {
    let text = include_str!("save-v1.json");
    let mut play = Harness::<State>::with_stored(tickquad::config!(), "save", text);
    let party = &play.press(Action::CONFIRM).game().party;
    assert_eq!((party.map.as_str(), party.cell), ("town", ivec2(13, 18)));
    assert_eq!((party.hp, party.mp, party.xp, party.gold), (31, 7, 12, 23));
    assert_eq!((party.bag["potion"], party.flags.len()), (2, 2));
}
