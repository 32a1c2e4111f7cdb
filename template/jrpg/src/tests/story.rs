//! The tests that quote The Last Lantern. When the story is your own, rewrite this file, or
//! delete it and its `mod` line: the other tests suit any story.

use super::{Player, start};
use crate::State;
use crate::scenes::Scene;
use macroquad::math::ivec2;
use tickquad::{Action, Harness};

#[test]
fn plays_to_the_ending() {
    let mut play = start(tickquad::config!());
    play.go_through_door("town").talk_to("Elder Brönn", &[1, 0]);
    play.talk_to("Ines", &[0]);
    play.go_through_door("overworld").go_through_door("cave");
    play.open_chest("cave_north").open_chest("cave_pool");
    play.talk_to("Moth King", &[0]);
    assert!(matches!(play.game().scenes.top(), Scene::Ending(ending) if ending.won));
    assert!(play.game().party.flags.contains("boss_beaten"));

    play.wait(120).press(Action::CONFIRM).wait(60);
    assert!(play.game().screens.is_on_title());
}

#[test]
fn the_inn_heals_and_saves() {
    let mut play = start(tickquad::config!());
    play.game_mut().party.hp = 1;
    play.go_through_door("town").go_through_door("inn");
    play.talk_to("Hazel", &[0]).restart().press(Action::CONFIRM);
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
