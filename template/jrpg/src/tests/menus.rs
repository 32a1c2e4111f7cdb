//! The shop, the inn, the bag, and presses that were meant for something else.

use super::battle::{fight, page};
use super::player::{menu, row};
use super::{DEVICES, Player, stage};
use crate::State;
use crate::scenes::battle::page::{Page, SKILL};
use crate::scenes::{Scene, save::SAVE};
use macroquad::prelude::{KeyCode, vec2};
use tickquad::{Action, Control, Device, Harness};

/// At the list that the villager of this name offers, with `device` in use.
fn ask<'a>(play: &'a mut Harness<State>, name: &str, device: Device) -> &'a mut Harness<State> {
    play.approach(|play| play.villager(name)).use_device(device);
    while menu(play).is_none() {
        play.press(Action::CONFIRM).wait(40);
    }
    play
}

/// What the shop or the bag says of the entry under the cursor.
fn about(play: &Harness<State>) -> String {
    let (party, data) = (&play.game().party, play.data());
    match play.game().scenes.top() {
        Scene::Shop(shop) => shop.about(party, data, Device::Keyboard).unwrap(),
        Scene::Bag(bag) => bag.about(party, data).into(),
        _ => panic!("neither is open"),
    }
}

fn is_walking(play: &Harness<State>) -> bool {
    matches!(play.game().scenes.top(), Scene::Field(_)) && !play.game().screens.is_open()
}

#[test]
fn the_shop_describes_its_wares_and_sells_until_the_gold_runs_out() {
    for device in DEVICES {
        let mut play = stage::start();
        ask(&mut play, "Trader", device);
        if device == Device::Touch {
            assert_eq!(about(play.pick(0)), "Heals.\nIn your bag: 1. ");
        }
        assert_eq!(about(play.pick(0)), "Heals.\nIn your bag: 2. Thank you!");
        let said = about(play.pick(0).pick(0));
        assert_eq!(said, "Heals.\nIn your bag: 3. You need more gold.");
        assert!(is_walking(play.pick(2)));
        assert_eq!(play.game().party.gold, 15 - 2 * 6);
    }
}

#[test]
fn the_inn_is_free_for_a_hero_who_is_well() {
    for (hp, mp, gold) in [(40, 10, 15), (39, 10, 10), (40, 9, 10)] {
        let mut play = stage::start();
        let party = &mut play.game_mut().party;
        (party.hp, party.mp) = (hp, mp);
        play.go_through_door("cellar").talk_to("Host", &[0, 1]);
        assert_eq!(play.game().party.gold, gold);
    }
}

#[test]
fn skipping_text_by_key_buys_nothing_at_any_pace() {
    for gap in [1, 4, 10, 40] {
        let mut play = stage::start();
        play.approach(|play| play.villager("Trader"));
        for _ in 0..30 {
            play.press(Action::CONFIRM).wait(gap);
        }
        assert_eq!(play.game().party.gold, 15, "{gap} ticks apart");
    }
}

#[test]
fn a_question_opens_on_an_answer_that_costs_nothing_and_starts_no_fight() {
    for yes in [r#""elder_yes", cost = 1"#, r#""smith_deal""#, r#""ogre""#] {
        let config = stage::edited(stage::config(), |_, text| {
            text.replace(r#""elder_yes""#, yes)
        });
        let mut play = super::start(config);
        ask(&mut play, "Elder", Device::Keyboard);
        assert_eq!(menu(&play).unwrap().cursor(), 1, "{yes}");
    }
}

#[test]
fn clicking_through_text_picks_no_answer_at_any_pace() {
    for device in [Device::Mouse, Device::Touch] {
        for gap in [8, 25, 45] {
            let click_on = |play: &mut Harness<State>, spot| {
                for _ in 0..20 {
                    play.click(spot).wait(gap);
                }
            };
            // The wares would appear here.
            let spot = row(ask(&mut stage::start(), "Trader", device), 0);
            let mut play = stage::start();
            play.approach(|play| play.villager("Trader"));
            click_on(play.use_device(device).press(Action::CONFIRM), spot);
            assert_eq!(menu(&play).unwrap().cursor(), 2, "still on Leave");
            assert_eq!(play.game().party.gold, 15);

            // And Save would appear where Rest was.
            let mut play = stage::start();
            let spot = row(ask(play.go_through_door("cellar"), "Host", device), 0);
            click_on(play.pick(0), spot + vec2(3.0, 2.0));
            assert_eq!(play.text(), "Save the game?");
            assert!(!play.tick().storage.contains(SAVE));
        }
    }
}

#[test]
fn escape_closes_what_is_open_and_only_then_pauses() {
    let escape = Control::Key(KeyCode::Escape);
    type Way = fn(&mut Harness<State>) -> &mut Harness<State>;
    let ways_to_open: [Way; 5] = [
        |play| play.pause_and_pick(1),
        |play| play.pause_and_pick(2),
        |play| ask(play, "Trader", Device::Keyboard),
        |play| ask(play, "Elder", Device::Keyboard),
        |play| play.warp("room", (1, 6).into()).press(Action::CONFIRM), // "It is locked."
    ];
    for open in ways_to_open {
        let mut play = stage::start();
        assert!(!is_walking(open(&mut play)));
        assert!(is_walking(play.tap(escape)));
        assert!(play.tap(escape).game().screens.is_open());
    }
    let mut play = stage::start();
    fight(&mut play, "Ogre").pick(SKILL).tap(escape);
    assert!(page(&play) == Some(Page::Commands) && !play.game().screens.is_open());
    assert!(play.tap(escape).game().screens.is_open());
}

#[test]
fn the_bag_uses_only_what_helps_and_says_when_it_is_empty() {
    let mut play = stage::start();
    play.pause_and_pick(1).pick(0);
    assert_eq!(about(&play), "That would do nothing now.");
    play.game_mut().party.hp = 1;
    let party = &play.pick(0).game().party;
    assert_eq!((party.hp, party.bag.len()), (40, 0));
    play.pick(0).press(Action::CANCEL); // Close, and the short way to open it
    assert_eq!(about(&play), "The bag is empty.");
}

#[test]
fn a_finger_gets_rows_twice_as_high() {
    let mut play = stage::start();
    play.use_device(Device::Touch).pause_and_pick(1);
    let row = menu(&play).unwrap().row(play.tick().font(), 0);
    assert_eq!(row.unwrap().h, 24.0);
}
