//! What a game adds or turns off: its own rows and words, the question and the pause button.

use super::copied::Row;
use super::{CONFIG, Outcome, Shell, TAPS, pick};
use macroquad::prelude::*;
use std::collections::BTreeMap;
use tickquad::ui::Choice;
use tickquad::{Action, Control, Device, Harness};

const SHAKE: Row = Row::toggle("Shake", true);
const SPEED: Row = Row::slider("Speed", 0.3);
const LEVEL: Row = Row::choice("Level", &["Easy", "Fair", "Hard"], 1);
const MAP: Row = Row::button("Map");

fn values(play: &Harness<Shell>) -> (bool, f32, usize) {
    let settings = &play.tick().settings;
    (
        SHAKE.is_on(settings),
        SPEED.level(settings),
        LEVEL.chosen(settings),
    )
}

#[test]
fn rows_work_on_each_screen_and_are_remembered() {
    let mut play = Harness::<Shell>::new(CONFIG);
    assert_eq!(values(&play), (true, 0.3, 1));
    let screens = &mut play.game_mut().screens;
    screens.set_title_rows(&[LEVEL]);
    screens.set_pause_rows(&[MAP, SHAKE]);
    screens.set_settings_rows(&[SPEED]);

    pick(&mut play, &[1, 0]); // round from Fair to Easy
    play.press(Action::LEFT).press(Action::UP);
    play.press(Action::CONFIRM).press(Action::PAUSE);
    pick(&mut play, &[1]);
    assert_eq!(play.game().screens.picked(), Some(MAP));
    assert_eq!(play.wait(1).game().screens.picked(), None);
    pick(&mut play, &[1, 1, 2]);
    play.press(Action::RIGHT);
    assert_eq!(values(play.restart()), (false, 0.4, 0));
}

#[test]
fn an_option_that_makes_no_sense_any_more_is_its_default() {
    let text = r#"{"version":1,"data":{"music":1,"effects":1,"controls":{},
        "options":{"Shake":"3","Speed":"fast","Level":"Nightmare"}}}"#;
    let play = Harness::<Shell>::with_stored(CONFIG, "tickquad-settings", text);
    assert_eq!(values(&play), (true, 0.3, 1));
}

#[test]
fn volumes_can_be_reset() {
    let mut play = Harness::<Shell>::new(CONFIG);
    let rows = [Row::RESET_VOLUMES];
    play.game_mut().screens.set_settings_rows(&rows);
    pick(&mut play, &[1]);
    assert_eq!(play.press(Action::LEFT).tick().settings.music_volume(), 0.6);
    pick(&mut play, &[2]);
    assert_eq!(play.restart().tick().settings.music_volume(), 0.7);
}

#[test]
fn quitting_asks_and_starts_on_the_safe_answer() {
    let mut play = Harness::<Shell>::new(CONFIG);
    play.press(Action::CONFIRM).press(Action::PAUSE);
    pick(&mut play, &[2, 0]);
    assert!(!play.game().screens.is_on_title());
    pick(&mut play, &[0, 1]);
    assert_eq!(play.game().outcome, Outcome::LeftGame);
}

#[test]
fn a_game_can_quit_without_asking() {
    let mut play = Harness::<Shell>::new(CONFIG);
    play.game_mut().screens.ask_before_quitting(false);
    play.press(Action::CONFIRM).press(Action::PAUSE);
    pick(&mut play, &[2]);
    assert_eq!(play.game().outcome, Outcome::LeftGame);
}

#[test]
fn a_button_that_asks_is_picked_only_after_the_answer() {
    let (mut play, map) = (Harness::<Shell>::new(CONFIG), MAP.asking("It is large."));
    play.game_mut().screens.set_pause_rows(&[map]);
    play.press(Action::CONFIRM).press(Action::PAUSE);
    for (down, picked) in [(1, None), (0, None), (0, None), (1, Some(map))] {
        pick(&mut play, &[down]);
        assert_eq!(play.game().screens.picked(), picked);
    }
}

#[test]
fn a_reworded_row_keeps_its_value() {
    const NEW_SPEED: Row = Row::slider("Pace", 0.3).saved_as("Speed");
    const NEW_LEVEL: Row = Row::choice("Mode", &["Calm", "Usual", "Grim"], 1)
        .saved_as("Level")
        .options_saved_as(&["Easy", "Fair", "Hard"]);
    let mut play = Harness::<Shell>::new(CONFIG);
    play.game_mut()
        .screens
        .set_title_rows(&[NEW_SPEED, NEW_LEVEL]);
    for _ in 0..2 {
        play.press(Action::DOWN).press(Action::RIGHT);
    }
    assert_eq!(values(play.restart()), (true, 0.4, 2));
    let settings = &play.tick().settings;
    assert_eq!(
        (NEW_SPEED.level(settings), NEW_LEVEL.chosen(settings)),
        (0.4, 2)
    );
}

#[test]
fn continue_can_appear_without_moving_the_cursor() {
    for (ups, outcome) in [(0, Outcome::NewGame), (1, Outcome::Continue)] {
        let mut play = Harness::<Shell>::new(CONFIG);
        play.wait(1).game_mut().screens.set_can_continue(true);
        play.hold(Action::UP, ups).press(Action::CONFIRM);
        assert_eq!(play.game().outcome, outcome);
    }
}

#[test]
fn the_corner_pauses_for_a_mouse_and_for_a_finger_with_no_pad() {
    fn pauses<const PLAYERS: u8>(device: Device, has_button: bool) -> bool {
        let mut play = Harness::<Shell<PLAYERS>>::new(CONFIG);
        if !has_button {
            play.game_mut().screens.show_pause_button(false);
        }
        play.press(Action::CONFIRM).use_device(device);
        play.click(vec2(310.0, 10.0)).game().screens.is_open()
    }
    assert!(pauses::<1>(Device::Mouse, true) && !pauses::<1>(Device::Mouse, false));
    assert!(pauses::<TAPS>(Device::Touch, true) && !pauses::<1>(Device::Touch, true));
}

#[test]
fn escape_can_be_left_to_the_games_own_menu() {
    let mut play = Harness::<Shell>::new(CONFIG);
    play.game_mut().screens.pause_on_escape(false);
    play.press(Action::CONFIRM)
        .tap(Control::Key(KeyCode::Escape));
    assert_eq!(play.game().choice, Some(Choice::Cancelled));
    assert!(play.tap(Control::Key(KeyCode::P)).game().screens.is_open());
}

#[test]
fn the_language_switches_at_once_and_is_remembered() {
    let mut play = Harness::<Shell<1, true>>::new(CONFIG);
    play.game_mut().screens.set_title_rows(&[Row::LANGUAGE]);
    assert_eq!(play.tick().translate("New game"), "Play");
    pick(&mut play, &[1]);
    assert_eq!(play.tick().translate("New game"), "Nouvelle partie");
    let tick = play.restart().tick();
    assert_eq!((tick.language(), tick.translate("Hm")), ("Français", "Hm"));
}

pub fn french() -> BTreeMap<String, String> {
    toml::from_str(include_str!(
        "../../../examples/assets/languages/french.toml"
    ))
    .unwrap()
}

/// The manual sends translators to that file, so it must not fall behind.
#[test]
fn the_example_translates_every_text_of_the_screens() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = std::fs::read_dir(root.join("src/screens")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let (french, mut count) = (french(), 0);
    for path in paths.chain([root.join("src/ui/panel.rs")]) {
        let source = std::fs::read_to_string(path).unwrap();
        for line in source.lines().filter(|line| !line.contains("//")) {
            let texts = line.split('"').skip(1).step_by(2);
            for text in texts.filter(|text| text.starts_with(char::is_uppercase)) {
                assert!(french.contains_key(text), "`{text}` has no French");
                count += 1;
            }
        }
    }
    assert!(count > 25, "only {count} texts were found");
}
