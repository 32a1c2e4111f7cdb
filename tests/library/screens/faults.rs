//! What every game gets, unasked.

use super::copied::Row;
use super::{CONFIG, Outcome, Shell, pick};
use macroquad::prelude::*;
use tickquad::Control::{Key, Mouse, Pad};
use tickquad::{Action, Bindings, Button, Control, Device, Harness, Rng, hash};

/// Points on the settings screen, and on the title behind it.
const WORD_MUSIC: Vec2 = vec2(110.0, 78.0);
const MUSIC_BAR: Vec2 = vec2(180.0, 78.0);
const BACK: Vec2 = vec2(160.0, 122.0);
/// Longer than any double press.
const A_MOMENT: u32 = 31;

fn in_settings() -> Harness<Shell> {
    let mut play = Harness::new(CONFIG);
    pick(&mut play, &[1]);
    play.wait(A_MOMENT);
    play
}

fn music(play: &Harness<Shell>) -> f32 {
    play.tick().settings.music_volume()
}

#[test]
fn only_the_bar_changes_a_volume_and_nothing_wraps() {
    let mut play = in_settings();
    assert_eq!(music(play.click(WORD_MUSIC).wait(1)), 0.7);
    play.point_at(WORD_MUSIC).down(Action::CLICK).wait(1);
    assert_eq!(music(play.point_at(MUSIC_BAR).wait(1)), 0.7);
    play.up(Action::CLICK).hold(Action::RIGHT, 99);
    assert_eq!(music(play.press(Action::CONFIRM)), 1.0);
}

#[test]
fn a_volume_follows_a_drag_wherever_it_strays() {
    let mut play = in_settings();
    play.point_at(MUSIC_BAR).down(Action::CLICK).wait(1);
    assert_eq!(music(&play), 0.2);
    assert_eq!(music(play.point_at(vec2(210.0, 90.0)).wait(1)), 0.7);
    assert_eq!(music(play.point_at(vec2(999.0, 90.0)).wait(1)), 1.0);
    assert_eq!(music(play.point_at(vec2(0.0, 90.0)).wait(1)), 0.0);
    play.up(Action::CLICK).point_at(MUSIC_BAR).wait(1);
    assert_eq!(music(&play), 0.0);
    assert_eq!(play.tick().settings.effects_volume(), 0.7);
}

#[test]
fn a_new_page_ignores_the_rest_of_a_double_click() {
    for gap in [0, 1, 10, 25] {
        let mut play = in_settings();
        play.click(BACK).wait(gap).click(BACK);
        assert!(play.game().screens.is_on_title(), "{gap} ticks apart");
        play.wait(A_MOMENT).click(BACK);
        assert_eq!(play.game().outcome, Outcome::NewGame);
    }
}

#[test]
fn a_new_page_ignores_the_rest_of_a_double_press() {
    let mut play = Harness::<Shell>::new(CONFIG);
    play.press(Action::CONFIRM).press(Action::PAUSE);
    pick(&mut play, &[2, 1]);
    assert!(play.wait(8).press(Action::CONFIRM).game().screens.is_open());
    play.wait(A_MOMENT).press(Action::CONFIRM);
    assert_eq!(play.game().outcome, Outcome::NewGame);
}

#[test]
fn escape_a_click_and_any_touch_cancel_a_rebinding() {
    for (device, control) in [
        (Device::Keyboard, Key(KeyCode::Escape)),
        (Device::Keyboard, Key(KeyCode::LeftAlt)),
        (Device::Keyboard, Key(KeyCode::LeftSuper)),
        (Device::Mouse, Mouse(MouseButton::Right)),
        (Device::Mouse, Mouse(MouseButton::Left)),
        (Device::Touch, Pad(Button::South)),
    ] {
        let mut play = in_settings();
        pick(&mut play, &[3, 0]);
        if device == Device::Touch {
            play.use_device(device).offer_control(control);
        } else {
            play.tap(control);
        }
        play.wait(2).tap(Key(KeyCode::K)).wait(2);
        assert_eq!(play.tick().settings.bindings(), &Bindings::default());
        // It is still on the controls screen, and on Up.
        play.press(Action::CONFIRM).tap(Key(KeyCode::K));
        let up = play.tick().settings.bindings().controls(Action::UP);
        assert_eq!(up[0], Key(KeyCode::K), "after {control}");
    }
}

#[test]
fn a_drag_that_a_pause_cuts_short_is_cancelled_when_play_goes_on() {
    let cancels = |is_dragging: bool, by_focus: bool| {
        let mut play = Harness::<Shell>::new(CONFIG);
        play.press(Action::CONFIRM).point_at(vec2(200.0, 100.0));
        play.hold(Action::CLICK, 5).wait(40);
        if is_dragging {
            play.down(Action::CLICK).wait(5);
        }
        if by_focus {
            play.lose_focus();
        } else {
            play.press(Action::PAUSE);
        }
        play.up(Action::CLICK).wait(40).press(Action::PAUSE);
        [(); 2].map(|()| {
            assert_eq!(play.wait(1).game().outcome, Outcome::Playing);
            play.tick().input.click_cancelled()
        })
    };
    for by_focus in [true, false] {
        assert_eq!(cancels(true, by_focus), [true, false]);
        assert_eq!(cancels(false, by_focus), [false, false]);
    }
}

#[test]
fn the_rest_of_a_double_press_is_not_the_new_control() {
    let mut play = in_settings();
    pick(&mut play, &[3]);
    let enter = Key(KeyCode::Enter);
    play.wait(A_MOMENT).tap(enter).wait(5).tap(enter).wait(5);
    assert_eq!(play.tick().settings.bindings(), &Bindings::default());
    let bindings = play.tap(Key(KeyCode::K)).tick().settings.bindings();
    assert_eq!(bindings.controls(Action::UP)[0], Key(KeyCode::K));
}

#[test]
fn rebinding_says_what_moved() {
    use KeyCode::{Down, S};
    let mut play = in_settings();
    pick(&mut play, &[3]);
    for (key, note) in [
        (S, "\"The action Down lost S.\""),
        (Down, "\"The action Down lost Down. It now has S.\""),
    ] {
        play.wait(A_MOMENT).press(Action::CONFIRM).tap(Key(key));
        let state = serde_json::to_string(&play.game().screens).unwrap();
        assert!(state.contains(note), "{state}");
    }
}

#[test]
fn escape_outlasts_a_rebinding_of_pause() {
    let mut settings = Harness::<Shell>::new(CONFIG).tick().settings.clone();
    assert!(settings.try_rebind(Action::PAUSE, Key(KeyCode::K)));
    assert_eq!(
        settings.bindings().controls(Action::PAUSE),
        [Key(KeyCode::K), Key(KeyCode::Escape), Pad(Button::Start)]
    );
}

#[test]
fn escape_goes_back_even_if_no_action_has_it() {
    let text = r#"{"version":1,"data":{"music":1,"effects":1,"controls":{"Pause":["K"]}}}"#;
    let mut play = Harness::<Shell>::with_stored(CONFIG, "tickquad-settings", text);
    let escape = Key(KeyCode::Escape);
    pick(&mut play, &[2]);
    play.tap(escape).press(Action::UP).press(Action::UP);
    assert_eq!(play.press(Action::CONFIRM).game().outcome, Outcome::NewGame);
    play.press(Action::PAUSE);
    pick(&mut play, &[1, 3]);
    assert!(play.tap(escape).tap(escape).game().screens.is_open());
    assert!(!play.tap(escape).game().screens.is_open());
}

#[test]
fn whatever_changes_how_the_screens_respond_changes_their_hash() {
    let state = |play: &Harness<Shell>| hash(&play.game().screens);
    let dragging = |is_held| {
        let mut play = in_settings();
        play.point_at(MUSIC_BAR).hold(Action::CLICK, 1);
        if is_held {
            play.down(Action::CLICK);
        }
        state(play.wait(1))
    };
    assert_ne!(dragging(true), dragging(false));

    // Confirm does nothing to a slider, but the screen is no longer new after it.
    let pressed = |action| state(in_settings().press(action));
    assert_ne!(pressed(Action::CONFIRM), state(in_settings().wait(1)));

    let mut play = in_settings();
    let changes: [fn(&mut Shell); 7] = [
        |game| game.menu.resize(game.menu.area(), 20.0),
        |game| game.menu = game.menu.clone().for_player(2),
        |game| game.screens.ask_before_quitting(false),
        |game| game.screens.show_pause_button(false),
        |game| game.screens.pause_on_escape(false),
        |game| game.screens.set_pause_rows(&[Row::button("Map")]),
        |game| game.screens.set_pause_rows(&[Row::button("Bag")]),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let game = play.game_mut();
        let before = hash(&(&game.screens, &game.menu));
        change(game);
        assert_ne!(hash(&(&game.screens, &game.menu)), before, "{index}");
    }
}

#[test]
fn a_new_key_leaves_the_mouse_and_the_pad_alone() {
    let mut settings = Harness::<Shell>::new(CONFIG).tick().settings.clone();
    assert!(settings.try_rebind(Action::CANCEL, Key(KeyCode::Q)));
    assert_eq!(
        settings.bindings().controls(Action::CANCEL),
        [
            Key(KeyCode::Q),
            Pad(Button::East),
            Mouse(MouseButton::Right)
        ]
    );
    assert!(!settings.try_rebind(Action::CONFIRM, Mouse(MouseButton::Left)));
}

#[test]
fn player_two_pauses_and_confirms() {
    let mut play = Harness::<Shell<2>>::new(CONFIG);
    let [confirm, pause, down] =
        [Action::CONFIRM, Action::PAUSE, Action::DOWN].map(|a| a.player(2));
    assert_eq!(play.press(confirm).game().outcome, Outcome::NewGame);
    assert_eq!(play.press(down).game().menu.cursor(), 1);
    play.game_mut().menu = play.game().menu.clone().for_player(1);
    assert_eq!(play.press(down).game().menu.cursor(), 1);
    play.press(pause).press(down).press(down).press(confirm);
    play.press(down).press(confirm);
    assert_eq!(play.game().outcome, Outcome::LeftGame);
    let tick = play.tick().clone();
    play.game_mut().screens.close();
    play.game_mut().screens.show_message(&tick, "You win", "");
    assert!(!play.wait(40).press(confirm).game().screens.is_open());
}

#[test]
fn no_run_of_rebindings_locks_a_player_out() {
    let mut play = Harness::<Shell<2>>::new(CONFIG);
    let (defaults, rng) = (play.wait(1).tick().settings.clone(), &mut Rng::new(1));
    let actions: Vec<Action> = defaults.bindings().actions().collect();
    let bound = actions.iter().map(|&it| defaults.bindings().controls(it));
    let mut controls = bound.collect::<Vec<_>>().concat();
    controls.extend([Key(KeyCode::K), Mouse(MouseButton::Middle)]);
    let in_menus: Vec<Action> = Bindings::default().actions().collect();

    let (mut settings, mut accepted) = (defaults.clone(), 0);
    for _ in 0..400 {
        let (action, control) = (*rng.pick(&actions).unwrap(), *rng.pick(&controls).unwrap());
        if settings.try_rebind(action, control) {
            accepted += 1;
            assert_eq!(settings.bindings().controls(action)[0], control);
        }
        let bindings = settings.bindings();
        for &action in in_menus.iter().filter(|&&it| it != Action::CLICK) {
            let does_only_that = |control: &&Control| {
                let mut others = in_menus.iter().filter(|&&other| other != action);
                others.all(|&other| !bindings.controls(other).contains(control))
            };
            let usable = || bindings.controls(action).iter().filter(does_only_that);
            assert!(usable().any(|it| matches!(it, Key(_))), "{bindings:?}");
            assert!(usable().any(|it| it.is_pad()), "{bindings:?}");
        }
    }
    assert!(accepted > 300, "only {accepted} were accepted");
}

#[test]
fn the_first_touch_finds_the_row_that_was_shown_and_then_rows_grow() {
    let mut play = in_settings();
    play.use_device(Device::Touch).click(MUSIC_BAR).wait(1);
    assert_eq!(music(&play), 0.2);
    // Five rows of 24 pixels, from 42 to 162.
    for (y, effects) in [(65.0, 0.7), (66.0, 1.0)] {
        play.click(vec2(238.0, y)).wait(1);
        assert_eq!(play.tick().settings.effects_volume(), effects);
    }
}
