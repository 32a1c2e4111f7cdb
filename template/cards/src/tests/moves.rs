//! Playing a card, undoing it, and the save.

use super::bot::{Play, settle, table};
use super::start;
use crate::fighter::Fighter;
use crate::rules::{Card, HERO, Run};
use crate::widgets::Id;
use crate::{SAVE, State};
use macroquad::prelude::*;
use tickquad::{Action, Control, Device, Harness, hash};

fn run(play: &Play) -> &Run {
    &table(play).run
}

/// A game with these cards in hand, against one foe with 50 health.
fn holding(names: &[&str]) -> Play {
    let mut play = start();
    let run = &mut play.game_mut().table.as_mut().unwrap().run;
    let card = |(id, name): (u32, &&str)| Card {
        id,
        name: name.to_string(),
    };
    run.hand = (100..).zip(names).map(card).collect();
    run.fighters.truncate(1);
    run.fighters.push(Fighter::new("Puffcap", 50));
    play.wait(1);
    play
}

#[test]
fn keywords_do_what_their_tooltips_say() {
    let mut play = holding(&["Courage", "Ember", "Dazzle"]);
    play.drag_onto("Courage", "Wick")
        .drag_onto("Ember", "Puffcap");
    assert_eq!(run(&play).fighters[1].health, 50 - (3 + 3));
    settle(play.drag_onto("Dazzle", "Puffcap"));
    let health = run(&play).fighters[HERO].health;
    settle(play.click_on("End turn"));
    let [hero, foe] = &run(&play).fighters[..] else {
        panic!()
    };
    assert_eq!((foe.health, foe.burn, foe.weak), (44 - 3, 2, 1));
    assert_eq!(hero.health, health - 6 / 2);
}

#[test]
fn a_card_that_misses_or_is_cancelled_goes_back() {
    let mut play = holding(&["Slash"]);
    let before = hash(run(&play));
    let [card, hero, foe] = ["Slash", "Wick", "Puffcap"].map(|label| play.find(label));
    play.drag(card, hero)
        .wait(40)
        .drag(card, vec2(500.0, 100.0));
    play.click_on("Slash").tap(Control::Key(KeyCode::Escape));
    assert!(!play.game().screens.is_open());
    assert_eq!(hash(run(play.wait(40).click(foe))), before);
}

#[test]
fn two_taps_play_a_card_and_undo_takes_it_back() {
    let mut play = holding(&["Slash", "Guard", "Moonblade"]);
    let before = hash(run(&play));
    play.use_device(Device::Touch)
        .click_on("Slash")
        .click_on("Puffcap");
    play.click_on("Guard").click_on("Wick");
    assert_eq!(
        (
            run(&play).fighters[1].health,
            run(&play).fighters[HERO].block
        ),
        (44, 5)
    );
    // There is too little energy left for this one.
    play.click_on("Moonblade").click_on("Puffcap");
    assert_eq!(run(&play).hand.len(), 1);
    play.click_on("Undo").click_on("Undo").click_on("Undo");
    assert_eq!(hash(run(&play)), before);
}

#[test]
fn continue_goes_on_from_the_last_move() {
    let mut play = holding(&["Slash", "Guard"]);
    settle(play.drag_onto("Slash", "Puffcap").click_on("End turn"));
    let saved = hash(run(&play));
    // A new game that is left before its first move replaces nothing.
    settle(play.restart().click_on("New game"));
    settle(play.restart().press(Action::CONFIRM));
    assert_eq!(hash(run(&play)), saved);
    assert!(matches!(table(play.wait(1)).ui.focus(), Some(Id::Card(_))));
}

#[test]
fn a_save_of_the_first_version_opens_and_a_damaged_one_is_kept() {
    let open = |text| {
        let mut play = Harness::<State>::with_stored(tickquad::config!(), SAVE, text);
        settle(play.click_on("Continue"));
        play
    };
    let play = open(include_str!("save-v1.json"));
    assert!(run(&play).is_players_turn() && play.problems().is_empty());
    assert_eq!(
        (run(&play).fight, run(&play).fighters[HERO].health),
        (1, 31)
    );
    let play = open("{");
    assert!(play.game().screens.is_on_title() && play.tick().storage.contains(SAVE));
}
