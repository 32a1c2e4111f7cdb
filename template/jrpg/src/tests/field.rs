use super::{DEVICES, Player, stage};
use crate::rules::world::HERO_STEP;
use crate::scenes::{Scene, field::help};
use macroquad::math::ivec2;
use tickquad::{Action, Bindings};

#[test]
fn holding_left_walks_whole_cells() {
    let mut play = stage::start();
    let start = play.world().hero.cell;
    let step = play.tick().ticks_in(HERO_STEP);
    play.hold(Action::LEFT, step + 1).wait(step);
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
fn a_trade_needs_its_items_and_gold_and_swaps_them() {
    let mut play = stage::start();
    play.talk_to("Smith", &[]).open_chest("chest");
    play.game_mut().party.gold = 9;
    assert_eq!(play.talk_to("Smith", &[]).game().party.count("key"), 0);
    play.game_mut().party.gold = 10;
    play.press(Action::CONFIRM);
    let said = "Deal. Handed over: Antidote ×2, 10 gold. Received: Ether, Key, 3 gold.";
    assert_eq!(play.text(), said);
    let party = &play.finish_talking(&[]).game().party;
    let counts = ["antidote", "key", "ether"].map(|item| party.count(item));
    assert_eq!((counts, party.gold), ([0, 1, 1], 3));
}

#[test]
fn nothing_is_had_without_paying_even_if_no_condition_guards_it() {
    let unguarded = stage::edited(stage::config(), |_, text| {
        text.replace("value=\"smith\"", "value=\"smith_deal\"")
    });
    let mut play = super::start(unguarded);
    play.approach(|play| play.villager("Smith"));
    assert_eq!(
        play.press(Action::CONFIRM).text(),
        "Still needed: Antidote."
    );
    play.finish_talking(&[]).game_mut().party.gold = 9;
    assert_eq!(play.press(Action::CONFIRM).text(), "No gold.");
}

#[test]
fn a_door_is_locked_until_the_hero_has_its_key_or_its_flag() {
    for (x, message) in [(1, "It is locked."), (3, "Go on.")] {
        let mut play = stage::start();
        play.warp("room", ivec2(x, 5)).down(Action::DOWN).wait(40);
        assert_eq!(play.text(), message);
        // The key is still held, and does not knock again.
        assert_eq!(play.finish_talking(&[]).wait(60).text(), "");
        play.game_mut().party.give("key", 1);
        play.game_mut().party.flags.insert("met_elder".into());
        assert_eq!(play.wait(40).world().map, "cellar");
    }
}

#[test]
fn a_flag_brings_a_villager_and_a_chest() {
    let mut play = stage::start();
    play.warp("room", ivec2(11, 6)).press(Action::CONFIRM);
    assert_eq!(play.game().party.count("key"), 0);
    assert_eq!(play.world().villager_at(ivec2(9, 7)), None);
    play.talk_to("Elder", &[0]).open_chest("gift");
    assert_eq!(play.villager("Ghost"), ivec2(9, 7));
    assert_eq!(play.game().party.count("key"), 1);
}

#[test]
fn a_click_walks_around_things_and_talks_and_a_key_takes_over() {
    let mut play = stage::start();
    play.click_cell(ivec2(9, 5)).wait_seconds(6.0 * HERO_STEP);
    assert_eq!(play.world().hero.cell, ivec2(9, 5), "past the chest");
    let elder = play.villager("Elder");
    assert_eq!(play.click_cell(elder).wait(200).text(), "Will you?");
    play.finish_talking(&[1]).warp("room", ivec2(5, 3));
    play.click_cell(ivec2(15, 3)).press(Action::DOWN).wait(200);
    assert_eq!(play.world().hero.cell, ivec2(6, 4));
    play.click_cell(ivec2(5, 9)).wait(200);
    assert_eq!(play.world().map, "cellar");
}

#[test]
fn the_help_says_how_to_talk_on_every_device() {
    let ways = [
        "Enter: talk",
        "A: talk",
        "Click a place to walk, or a person to talk",
        "Tap",
    ];
    for (device, way) in DEVICES.into_iter().zip(ways) {
        let text = help::text(&Bindings::default(), device);
        assert!(text.contains(way), "{text}");
    }
}

#[test]
fn the_next_level_is_as_far_as_the_bag_says() {
    let mut party = stage::start().game().party.clone();
    for level in 1..9 {
        party.xp += party.xp_to_next_level() - 1;
        assert_eq!((party.level(), party.xp_to_next_level()), (level, 1));
        party.xp += 1;
    }
}
