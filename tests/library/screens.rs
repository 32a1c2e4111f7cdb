//! The ready-made screens, compiled here as a game's copy of them would be.

#[allow(dead_code)]
#[path = "../../src/screens/mod.rs"]
mod copied;
mod faults;
mod own;
mod pointer;
mod seats;

use copied::{Outcome, Screens};
use macroquad::prelude::*;
use tickquad::Control::{Key, Pad};
use tickquad::ui::{Choice, Menu, Style};
use tickquad::{Action, Assets, Bindings, Button, Config, Frame, Game, Harness, Result, Tick};

/// In place of a number of players: one, with no on-screen pad.
const TAPS: u8 = 0;
/// The same for players who take seats.
const SEATS: u8 = 9;

struct Shell<const PLAYERS: u8 = 1, const HAS_FRENCH: bool = false> {
    screens: Screens,
    outcome: Outcome,
    /// Ten items, of which three show.
    menu: Menu,
    choice: Option<Choice>,
}

impl<const PLAYERS: u8, const HAS_FRENCH: bool> Game for Shell<PLAYERS, HAS_FRENCH> {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new((): &(), tick: &mut Tick) -> Self {
        Self {
            screens: Screens::new(tick, &"a line\n".repeat(15)),
            outcome: Outcome::Waiting,
            menu: Menu::new(Rect::new(0.0, 0.0, 100.0, Menu::height(tick.font(), 3)), 10),
            choice: None,
        }
    }

    fn update(&mut self, (): &(), tick: &mut Tick) {
        self.outcome = self.screens.update(tick);
        if self.outcome == Outcome::Playing {
            self.choice = self.menu.update(tick);
            tick.input
                .seats
                .let_join(if PLAYERS == SEATS { 2 } else { 0 });
        }
    }

    fn draw(&self, (): &(), _: &Frame) {}

    fn bindings() -> Bindings {
        match PLAYERS {
            TAPS => Bindings::default().without_touch_pad(),
            1 => Bindings::default(),
            SEATS => Bindings::default().with_seats(),
            // It shares a key with Confirm, and has no button.
            _ => Bindings::two_players().bind(Action::new("Jump"), [Key(KeyCode::Space)]),
        }
    }

    fn style((): &(), style: &mut Style) {
        if HAS_FRENCH {
            style.add_language("English", [("New game", "Play")]);
            style.add_language("Français", own::french());
        }
    }
}

const CONFIG: Config = Config::new("shell");

fn pick(play: &mut Harness<impl Game>, path: &[u32]) {
    for &down in path {
        for _ in 0..down {
            play.press(Action::DOWN);
        }
        play.press(Action::CONFIRM);
    }
}

#[test]
fn it_pauses_on_the_key_and_on_losing_focus() {
    let mut play = Harness::<Shell>::new(CONFIG);
    assert_eq!(play.press(Action::CONFIRM).game().outcome, Outcome::NewGame);
    assert_eq!(play.wait(1).game().outcome, Outcome::Playing);
    assert!(play.press(Action::PAUSE).game().screens.is_open());
    assert!(!play.press(Action::PAUSE).game().screens.is_open());
    assert!(play.lose_focus().wait(9).game().screens.is_open());
    pick(&mut play, &[2, 1]);
    assert!(play.game().outcome == Outcome::LeftGame && play.game().screens.is_on_title());
}

#[test]
fn the_credits_page_through_and_the_title_quits() {
    let mut play = Harness::<Shell>::new(CONFIG);
    pick(&mut play, &[2, 0, 0, 1]);
    assert!(play.has_quit());
}

#[test]
fn a_message_ignores_stray_presses_and_stops_the_worlds_clock() {
    let mut play = Harness::<Shell>::new(CONFIG);
    let tick = play.press(Action::CONFIRM).wait(5).tick().clone();
    play.game_mut().screens.show_message(&tick, "You win", "");
    assert!(
        play.press(Action::CONFIRM)
            .wait(30)
            .game()
            .screens
            .is_open()
    );
    assert!(!play.press(Action::CONFIRM).game().screens.is_open());
    assert_eq!((play.tick().count(), play.tick().world_ticks()), (38, 5));
    play.game_mut().screens.pause_on_focus_loss(false);
    assert!(!play.lose_focus().game().screens.is_open());
}

#[test]
fn volumes_change_by_key_and_click_and_are_remembered() {
    let mut play = Harness::<Shell>::new(CONFIG);
    pick(&mut play, &[1]);
    play.hold(Action::LEFT, 200)
        .press(Action::RIGHT)
        .click(vec2(200.0, 90.0));
    let settings = &play.restart().tick().settings;
    assert_eq!(
        (settings.music_volume(), settings.effects_volume()),
        (0.1, 0.5)
    );
}

#[test]
fn rebinding_is_remembered_and_strands_no_action() {
    let mut play = Harness::<Shell>::new(CONFIG);
    let controls =
        |play: &Harness<Shell>, action| play.tick().settings.bindings().controls(action).to_vec();
    pick(&mut play, &[1, 3, 4]);
    play.offer_control(Pad(Button::East)).press(Action::CONFIRM);
    play.offer_control(Key(KeyCode::W)).restart();
    assert_eq!(
        controls(&play, Action::CONFIRM),
        [Key(KeyCode::W), Pad(Button::East)]
    );
    assert!(controls(&play, Action::CANCEL).contains(&Pad(Button::South)));
    assert!(!controls(&play, Action::UP).contains(&Key(KeyCode::W)));

    pick(&mut play, &[1, 3, 7]);
    assert_eq!(
        play.restart().tick().settings.bindings(),
        &Bindings::default()
    );
}

#[test]
fn settings_of_version_1_still_open() {
    let text = include_str!("../fixtures/settings-v1.json");
    let play = Harness::<Shell>::with_stored(CONFIG, "tickquad-settings", text);
    let settings = &play.tick().settings;
    assert_eq!(
        (settings.music_volume(), settings.effects_volume()),
        (0.2, 1.0)
    );
    let mouse = tickquad::Control::Mouse(MouseButton::Middle);
    assert_eq!(
        settings.bindings().controls(Action::UP),
        [Key(KeyCode::I), mouse, Pad(Button::StickUp)]
    );
}

#[test]
fn a_menu_wraps_scrolls_and_takes_clicks() {
    let mut play = Harness::<Shell>::new(CONFIG);
    play.press(Action::CONFIRM).press(Action::UP);
    assert_eq!(play.game().menu.cursor(), 9);
    let first_row = vec2(50.0, 8.0);
    assert_eq!(play.click(first_row).game().choice, Some(Choice::Picked(7)));
    assert_eq!(play.click(vec2(50.0, 2.0)).game().choice, None); // the scroll arrow
    assert_eq!(play.click(first_row).game().choice, Some(Choice::Picked(6)));
    assert_eq!(play.click(vec2(200.0, 8.0)).game().choice, None);
    assert_eq!(
        play.press(Action::LEFT).game().choice,
        Some(Choice::Adjusted(6, -1))
    );
    assert_eq!(play.hold(Action::UP, 26).game().menu.cursor(), 3); // a press and two repeats
    assert_eq!(
        play.press(Action::CANCEL).game().choice,
        Some(Choice::Cancelled)
    );
}

#[test]
fn a_menu_that_opens_under_a_double_click_picks_only_its_cursors_item() {
    for (y, second) in [(32.0, None), (8.0, Some(Choice::Picked(0)))] {
        let (mut play, spot) = (Harness::<Shell>::new(CONFIG), vec2(50.0, y));
        play.press(Action::CONFIRM).click(spot);
        let area = play.game().menu.area();
        play.game_mut().menu = Menu::new(area, 10);
        for drift in [0.0, 1.0, 2.0] {
            assert_eq!(play.wait(20).click(spot + drift).game().choice, second);
        }
        assert!(play.wait(31).click(spot).game().choice.is_some());
        let again = play.wait(5).click(spot).game().choice;
        assert!(again.is_some(), "this one began in the menu");
    }
}
