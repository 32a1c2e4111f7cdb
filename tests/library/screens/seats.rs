//! The screens in a game with seats.

use super::{CONFIG, Outcome, SEATS, Shell};
use macroquad::prelude::KeyCode;
use tickquad::Control::{Key, Pad};
use tickquad::{Action, Button, Controller, Harness, Scheme};

/// Player 1 has the left keys, and player 2 a pad.
fn start() -> Harness<Shell<SEATS>> {
    let mut play = Harness::new(CONFIG);
    play.press(Action::CONFIRM).wait(1);
    play.join(Controller::LeftKeys)
        .join(Controller::Pad(1))
        .wait(30);
    play
}

#[test]
fn a_lost_pad_pauses_until_it_is_back_or_the_others_go_on() {
    let mut play = start();
    play.unplug(1)
        .wait(30)
        .press(Action::CONFIRM)
        .press(Action::PAUSE)
        .wait(1);
    assert_eq!(play.game().outcome, Outcome::Waiting);
    assert_eq!(play.plug_in(1).wait(30).game().outcome, Outcome::Waiting);
    assert_eq!(
        play.press(Action::CONFIRM).wait(1).game().outcome,
        Outcome::Playing
    );

    play.unplug(1).click_on("Go on without them").wait(1);
    assert_eq!(
        (play.game().outcome, play.tick().input.seats.count()),
        (Outcome::Playing, 1)
    );

    let mut play = start();
    play.game_mut().screens.pause_on_lost_pad(false);
    assert_eq!(play.unplug(1).wait(1).game().outcome, Outcome::Playing);
}

#[test]
fn a_menu_follows_only_its_own_seat() {
    let mut play = start();
    play.game_mut().menu = play.game().menu.clone().for_player(2);
    assert_eq!(play.press(Action::DOWN).game().menu.cursor(), 0);
    assert_eq!(play.click((50.0, 32.0).into()).game().choice, None);
    assert_eq!(play.press(Action::DOWN.player(2)).game().menu.cursor(), 1);
}

#[test]
fn the_controls_screen_opens_on_the_seat_of_whoever_asked_and_rebinds_only_that() {
    let mut play = start();
    let [up, confirm] = [Action::UP, Action::CONFIRM].map(|action| action.player(2));
    play.press(Action::PAUSE).click_on("Settings").wait(30);
    play.press(up).press(up).press(confirm);
    let firsts = |play: &Harness<Shell<SEATS>>| {
        let bindings = play.tick().settings.bindings();
        [Scheme::LeftKeys, Scheme::Pad(1), Scheme::Pad(2)]
            .map(|it| bindings.of(it).controls(Action::UP)[0])
    };
    let [key, first_pad, _] = firsts(&play);
    play.click_on("Up")
        .wait(40)
        .offer_control(Pad(Button::North));
    assert_eq!(firsts(&play), [key, first_pad, Pad(Button::North)]);

    play.click_on("Seat").click_on("Seat").click_on("Seat");
    play.click_on("Up").wait(40).offer_control(Key(KeyCode::R));
    assert_eq!(
        firsts(&play),
        [Key(KeyCode::R), first_pad, Pad(Button::North)]
    );
    play.click_on("Reset to defaults");
    assert_eq!(firsts(&play), [key, first_pad, Pad(Button::North)]);
}
