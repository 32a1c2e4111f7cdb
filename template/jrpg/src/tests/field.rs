use super::{Player, new_game};
use crate::rules::party::Party;
use crate::rules::world::HERO_STEP;
use crate::scenes::Scene;
use macroquad::math::ivec2;
use tickquad::Action;

#[test]
fn holding_left_walks_whole_cells() {
    let mut play = new_game();
    let start = play.world().hero.cell;
    play.hold(Action::LEFT, HERO_STEP + 1).wait(HERO_STEP);
    assert_eq!(play.world().hero.cell, start - ivec2(2, 0));
    assert!(!play.world().hero.is_walking());
}

#[test]
fn walls_stop_the_hero() {
    let mut play = new_game();
    play.go_through_door("town")
        .go_through_door("inn")
        .hold(Action::LEFT, 600);
    let hero = &play.world().hero;
    assert!(!hero.is_walking());
    assert!(
        !play
            .world()
            .is_free(hero.ahead(), &play.data().places["inn"])
    );
}

#[test]
fn a_choice_sets_a_flag_that_changes_the_story() {
    let mut play = new_game();
    play.go_through_door("town").talk_to("Elder Brönn", &[0]);
    assert_eq!(play.game().party.bag["ether"], 1);
    play.press(Action::CONFIRM);
    assert!(matches!(play.game().scenes.top(), Scene::Dialogue(talk) if talk.id == "elder_later"));
}

#[test]
fn a_chest_opens_once() {
    let mut play = new_game();
    play.go_through_door("town")
        .open_chest("town_chest")
        .open_chest("town_chest");
    assert_eq!(play.game().party.bag["antidote"], 2);
}

#[test]
fn the_shop_sells_only_what_the_hero_can_pay_for() {
    let mut play = new_game();
    play.go_through_door("town")
        .talk_to("Ines", &[0])
        .talk_to("Ines", &[0]);
    let party = &play.game().party;
    assert_eq!((party.gold, party.bag["potion"]), (15 - 8, 2));
}

#[test]
fn the_inn_heals_and_saves_and_the_game_continues_there() {
    let mut play = new_game();
    play.game_mut().party.hp = 1;
    play.go_through_door("town")
        .go_through_door("inn")
        .talk_to("Hazel", &[0]);
    let rested = play.game().party.clone();
    assert_eq!(rested.hp, rested.max_hp(play.data()));
    play.restart().press(Action::CONFIRM);
    assert_eq!(play.game().party, rested);
    assert_eq!(play.world().map, "inn");
}

#[test]
fn the_bag_uses_a_potion_only_when_it_helps_and_saves() {
    let mut play = new_game();
    play.press(Action::CANCEL).pick(0);
    assert_eq!(play.game().party.bag["potion"], 1);
    play.game_mut().party.hp = 1;
    play.pick(0).pick(0); // the potion, then Save, which has moved up into its place
    let party = &play.restart().press(Action::CONFIRM).game().party;
    assert_eq!((party.hp, party.bag.len()), (40, 0));
}

#[test]
fn a_save_from_a_map_that_is_gone_continues_at_the_start() {
    let start = new_game().game().party.clone();
    let old = Party {
        map: "atlantis".into(),
        gold: 99,
        ..start.clone()
    };
    let mut play = tickquad::Harness::<crate::State>::with_save(tickquad::config!(), "save", &old);
    assert_eq!(
        play.press(Action::CONFIRM).game().party,
        Party { gold: 99, ..start }
    );
}

#[test]
fn a_save_of_version_1_still_opens() {
    let text = include_str!("save-v1.json");
    let mut play =
        tickquad::Harness::<crate::State>::with_stored(tickquad::config!(), "save", text);
    let party = &play.press(Action::CONFIRM).game().party;
    assert_eq!((party.map.as_str(), party.cell), ("town", ivec2(13, 18)));
    assert_eq!((party.hp, party.mp, party.xp, party.gold), (31, 7, 12, 23));
    assert_eq!((party.bag["potion"], party.flags.len()), (2, 2));
}
