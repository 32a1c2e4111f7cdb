use super::player::A_MOMENT;
use super::{Player, stage};
use crate::State;
use crate::rules::party::Party;
use crate::rules::walker::Facing;
use crate::scenes::{Scene, save::SAVE};
use macroquad::math::ivec2;
use tickquad::{Action, Harness};

/// The pause screen's row.
const SAVE_ROW: usize = 2;

fn saved(play: &Harness<State>) -> Option<Party> {
    play.tick().storage.clone().load(SAVE)
}

#[test]
fn continue_restores_the_cell_and_facing_even_from_the_middle_of_a_step() {
    let mut play = stage::start();
    play.hold(Action::LEFT, 18).pause_and_pick(SAVE_ROW).pick(0);
    assert_eq!(play.text(), "Saved.");
    let cell = play.world().hero.cell;
    let hero = &play.restart().press(Action::CONFIRM).world().hero;
    assert_eq!((hero.cell, hero.facing), (cell, Facing::Left));
}

#[test]
fn no_number_of_presses_replaces_a_save_unless_the_player_says_so() {
    let mut play = stage::start();
    play.pause_and_pick(SAVE_ROW).finish_talking(&[0]);
    play.game_mut().party.gold = 99;
    for gap in [0.0, 0.1, A_MOMENT] {
        play.pause_and_pick(SAVE_ROW);
        play.wait_seconds(gap)
            .press(Action::CONFIRM)
            .wait_seconds(A_MOMENT);
        play.finish_talking(&[1]);
        assert_eq!(saved(&play).unwrap().gold, 15);
    }
    play.pause_and_pick(SAVE_ROW).finish_talking(&[0]);
    assert_eq!(saved(&play).unwrap().gold, 99);
}

#[test]
fn the_inn_heals_and_asks_before_it_saves() {
    let mut play = stage::start();
    play.game_mut().party.hp = 1;
    play.go_through_door("cellar").talk_to("Host", &[0, 1]);
    assert_eq!((play.game().party.hp, saved(&play)), (40, None));
    let rested = play.talk_to("Host", &[0, 0]).game().party.clone();
    assert_eq!(play.restart().press(Action::CONFIRM).game().party, rested);
    assert_eq!(play.world().map, "cellar");
}

#[test]
fn a_write_that_fails_is_not_called_saved() {
    let mut play = stage::start();
    play.pause_and_pick(SAVE_ROW).wait_seconds(A_MOMENT);
    play.press(Action::CONFIRM).fail_write().wait(1);
    assert_eq!(play.text(), "The game could not be saved.");
}

#[test]
fn there_is_no_saving_in_the_middle_of_a_talk() {
    let mut play = Harness::<State>::new(stage::config());
    play.press(Action::CONFIRM).pause_and_pick(SAVE_ROW);
    assert!(matches!(play.game().scenes.top(), Scene::Dialogue(_)));
}

#[test]
fn a_save_from_a_map_that_is_gone_continues_at_the_start() {
    let start = stage::start().game().party.clone();
    let old = Party {
        map: "atlantis".into(),
        gold: 99,
        ..start.clone()
    };
    let mut play = Harness::<State>::with_save(stage::config(), SAVE, &old);
    let party = &play.press(Action::CONFIRM).game().party;
    assert_eq!(*party, Party { gold: 99, ..start });
}

#[test]
fn continue_never_puts_the_hero_under_a_villager() {
    // The elder wanders, and so makes room. The trader does not, and waits for the hero to move.
    for (name, home) in [("Elder", ivec2(3, 1)), ("Trader", ivec2(7, 1))] {
        let mut party = stage::start().game().party.clone();
        party.cell = home;
        let mut play = Harness::<State>::with_save(stage::config(), SAVE, &party);
        let world = play.press(Action::CONFIRM).wait(1).world();
        assert_eq!((world.hero.cell, world.villager_at(home)), (home, None));
        play.hold(Action::DOWN, 30);
        assert!(play.villager(name).distance_squared(home) <= 2);
    }
}

/// The party of some other playthrough.
fn stranger() -> Party {
    let party = stage::start().game().party.clone();
    Party { gold: 99, ..party }
}

#[test]
fn the_title_offers_to_continue_what_another_tab_saves() {
    let mut play = Harness::<State>::new(stage::config());
    play.save_elsewhere(SAVE, &stranger()).wait(1);
    play.press(Action::UP).press(Action::CONFIRM);
    assert_eq!(play.game().party.gold, 99);
    let question = play.pause_and_pick(SAVE_ROW).text();
    assert!(question.contains("your last save"), "{question}");
}

#[test]
fn a_save_that_this_playthrough_did_not_make_is_replaced_only_after_a_warning() {
    let is_warned = |play: &Harness<State>| play.text().starts_with("A different game is saved");
    let usual = include_str!("save-v1.json");
    let newer = r#"{"version": 999, "data": {}}"#;
    for text in [usual, newer, "damaged"] {
        // It arrives before the question, or while that is open.
        for is_late in [false, true] {
            let mut play = stage::start();
            play.pause_and_pick(SAVE_ROW).finish_talking(&[0]);
            if is_late {
                play.pause_and_pick(SAVE_ROW).press(Action::UP);
                play.store_elsewhere(SAVE, Some(text)).wait(1);
            } else {
                play.store_elsewhere(SAVE, Some(text));
                play.pause_and_pick(SAVE_ROW);
            }
            assert!(is_warned(&play));
            play.wait_seconds(A_MOMENT).press(Action::CONFIRM);
            assert_ne!(saved(&play).as_ref(), Some(&play.game().party));
            play.wait_seconds(A_MOMENT).pause_and_pick(SAVE_ROW);
            assert_eq!(play.pick(0).text(), "Saved.");
            assert_eq!(saved(&play).as_ref(), Some(&play.game().party));
        }
    }
    let mut play = Harness::<State>::with_save(stage::config(), SAVE, &stranger());
    play.press(Action::DOWN).press(Action::CONFIRM); // New game
    assert!(is_warned(play.finish_talking(&[]).pause_and_pick(SAVE_ROW)));
}
