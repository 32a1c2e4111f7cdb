use super::{Player, stage};
use crate::rules::party::Party;
use crate::rules::world::HERO_STEP;
use crate::scenes::Scene;
use macroquad::math::ivec2;
use tickquad::Action;

#[test]
fn holding_left_walks_whole_cells() {
    let mut play = stage::start();
    let start = play.world().hero.cell;
    play.hold(Action::LEFT, HERO_STEP + 1).wait(HERO_STEP);
    assert_eq!(play.world().hero.cell, start - ivec2(2, 0));
    assert!(!play.world().hero.is_walking());
}

#[test]
fn walls_stop_the_hero() {
    let mut play = stage::start();
    play.hold(Action::LEFT, 600);
    assert!(!play.world().hero.is_walking());
    assert_eq!(play.world().hero.cell.x, 0);
}

#[test]
fn a_choice_sets_a_flag_that_changes_the_story() {
    let mut play = stage::start();
    play.talk_to("Elder", &[0]);
    assert_eq!(play.game().party.bag["ether"], 1);
    play.press(Action::CONFIRM);
    assert!(matches!(play.game().scenes.top(), Scene::Dialogue(talk) if talk.id == "elder_later"));
}

#[test]
fn a_chest_opens_once() {
    let mut play = stage::start();
    play.open_chest("chest").open_chest("chest");
    assert_eq!(play.game().party.bag["antidote"], 2);
}

#[test]
fn the_shop_sells_only_what_the_hero_can_pay_for() {
    let mut play = stage::start();
    play.talk_to("Trader", &[0]).talk_to("Trader", &[0]);
    let party = &play.game().party;
    assert_eq!((party.gold, party.bag["potion"]), (15 - 8, 2));
}

#[test]
fn the_inn_heals_and_saves_and_the_game_continues_there() {
    let mut play = stage::start();
    play.game_mut().party.hp = 1;
    play.go_through_door("cellar").talk_to("Host", &[0]);
    let rested = play.game().party.clone();
    assert_eq!(rested.hp, rested.max_hp(play.data()));
    play.restart().press(Action::CONFIRM);
    assert_eq!(play.game().party, rested);
    assert_eq!(play.world().map, "cellar");
}

#[test]
fn the_bag_uses_a_potion_only_when_it_helps_and_saves() {
    let mut play = stage::start();
    play.press(Action::CANCEL).pick(0);
    assert_eq!(play.game().party.bag["potion"], 1);
    play.game_mut().party.hp = 1;
    play.pick(0).pick(0); // the potion, then Save, which has moved up into its place
    let party = &play.restart().press(Action::CONFIRM).game().party;
    assert_eq!((party.hp, party.bag.len()), (40, 0));
}

#[test]
fn a_save_from_a_map_that_is_gone_continues_at_the_start() {
    let start = stage::start().game().party.clone();
    let old = Party {
        map: "atlantis".into(),
        gold: 99,
        ..start.clone()
    };
    let mut play = tickquad::Harness::<crate::State>::with_save(stage::config(), "save", &old);
    assert_eq!(
        play.press(Action::CONFIRM).game().party,
        Party { gold: 99, ..start }
    );
}
