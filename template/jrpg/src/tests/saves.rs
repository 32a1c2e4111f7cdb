use super::player::A_MOMENT;
use super::{Player, stage};
use crate::State;
use crate::rules::party::{Party, SAVE};
use crate::rules::walker::Facing;
use crate::scenes::Scene;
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
    for gap in [0, 5, A_MOMENT] {
        play.pause_and_pick(SAVE_ROW);
        play.wait(gap).press(Action::CONFIRM).wait(A_MOMENT);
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
    play.pause_and_pick(SAVE_ROW).wait(A_MOMENT);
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
