//! The screens under a finger, and on a large canvas.

use super::copied::{Row, Screens};
use super::{CONFIG, Outcome, Shell};
use macroquad::prelude::*;
use tickquad::ui::{Choice, Menu};
use tickquad::{Action, Device, Harness, hash};

#[test]
fn a_swipe_in_the_settings_changes_nothing_wherever_it_begins() {
    const ROWS: [Row; 4] = [
        Row::RESET_VOLUMES,
        Row::toggle("Shake", true),
        Row::slider("Speed", 0.5),
        Row::button("Erase"),
    ];
    for rows in [&ROWS[..0], &ROWS] {
        let mut play = Harness::<Shell>::new(CONFIG);
        play.game_mut().screens.set_settings_rows(rows);
        play.use_device(Device::Touch).click_on("Settings");
        play.press(Action::LEFT).wait(40);
        let before = format!("{:?}", play.tick().settings);
        for (y, way) in (44..160)
            .step_by(9)
            .zip([-10.0, 40.0, -40.0, 10.0].repeat(4))
        {
            for x in [100.0, 200.0] {
                let from = vec2(x, y as f32);
                assert_eq!(
                    play.drag(from, from + vec2(2.0, way))
                        .game()
                        .screens
                        .picked(),
                    None
                );
                assert!(play.wait(90).labels().contains(&"Music"));
            }
        }
        assert_eq!(format!("{:?}", play.tick().settings), before);
        assert!(play.click_on("Back").wait(1).labels().contains(&"New game"));
    }
}

#[test]
fn a_swipe_scrolls_a_menu_and_a_finger_moves_its_cursor_only_on_lifting() {
    let mut play = Harness::<Shell>::new(CONFIG);
    let height = Menu::row_height(play.use_device(Device::Touch).wait(1).tick());
    let area = Rect::new(0.0, 0.0, 100.0, 3.0 * height + 12.0);
    play.press(Action::CONFIRM)
        .game_mut()
        .menu
        .resize(area, height);
    let last_row = vec2(40.0, 70.0);
    assert_eq!(play.drag(last_row, vec2(40.0, -40.0)).game().choice, None);
    play.wait(60).point_at(last_row).down(Action::CLICK).wait(3);
    assert_eq!((play.game().menu.cursor(), play.game().choice), (0, None));
    assert_eq!(
        play.up(Action::CLICK).wait(1).game().choice,
        Some(Choice::Picked(9))
    );
}

#[test]
fn sizes_follow_the_canvas() {
    let mut config = CONFIG;
    (config.width, config.height) = (1280, 720);
    let mut play = Harness::<Shell>::new(config);
    let (music, effects) = (
        play.click_on("Settings").find("Music"),
        play.find("Effects"),
    );
    assert_eq!(effects.y - music.y, 42.0);
    let mut volume_at = |x| {
        play.wait(40)
            .click(vec2(x, music.y))
            .tick()
            .settings
            .music_volume()
    };
    assert_eq!(
        [volume_at(680.0), volume_at(760.0), volume_at(850.0)],
        [0.1, 0.5, 1.0]
    );
}

#[test]
fn the_titles_rows_go_where_the_game_says() {
    let mut play = Harness::<Shell>::new(CONFIG);
    let (tick, room) = (play.tick().clone(), Rect::new(10.0, 100.0, 90.0, 40.0));
    play.game_mut().screens.set_title_area(&tick, room);
    assert!(room.contains(play.find("Quit")));
    assert_eq!(play.click_on("New game").game().outcome, Outcome::NewGame);
}

#[test]
fn the_worlds_clock_can_run_behind_the_pause_menu() {
    let mut play = Harness::<Shell>::new(CONFIG);
    play.game_mut().screens.stop_world_on_pause(false);
    play.press(Action::CONFIRM).press(Action::PAUSE).wait(8);
    assert_eq!(
        (play.game().outcome, play.tick().world_ticks()),
        (Outcome::Waiting, 10)
    );
}

#[test]
fn every_screen_is_read_back_as_it_was() {
    const ROWS: [Row; 2] = [
        Row::choice("Level", &["A", "B"], 1),
        Row::button("Map").asking("?"),
    ];
    let mut play = Harness::<Shell>::new(CONFIG);
    play.game_mut().screens.set_pause_rows(&ROWS);
    play.game_mut().screens.set_title_rows(&ROWS);
    play.monkey(600, |game, ()| {
        let text = serde_json::to_string(&game.screens).unwrap();
        let read: Screens = serde_json::from_str(&text).unwrap();
        assert_eq!(hash(&read), hash(&game.screens));
        let read_again = || drop(serde_json::from_str::<Screens>(&text));
        assert_eq!(crate::memory::measure(read_again).1.kept, 0);
    });
}
