//! Best times, unlocked levels, and the menus that lead from one level to another.

use super::{door, start, wait, warp};
use crate::State;
use crate::best_times::SAVE;
use std::collections::BTreeMap;
use tickquad::{Action, Device, Harness};

type Times = BTreeMap<String, f32>;

/// A save with these times for the first levels.
fn times(seconds: &[f32]) -> Times {
    let play = start(0);
    let names = play
        .data()
        .levels
        .iter()
        .map(|level| level.map.name().into());
    names.zip(seconds.iter().copied()).collect()
}

fn saved(play: &Harness<State>) -> Times {
    play.tick().storage.clone().load(SAVE).unwrap_or_default()
}

/// Reaches the door of a level that has just begun, in exactly one second.
fn finish(play: &mut Harness<State>) -> &mut Harness<State> {
    play.wait(play.tick().ticks_in(1.0) - 1 - play.game().race.world().clock);
    warp(play, door(play));
    play.wait(1)
}

/// Picks the row that is `below` the cursor.
fn pick(play: &mut Harness<State>, below: usize) -> &mut Harness<State> {
    for _ in 0..below {
        play.press(Action::DOWN);
    }
    wait(play, 0.6).press(Action::CONFIRM)
}

#[test]
fn only_a_time_that_beats_every_tab_is_a_new_best() {
    // The other tab's time, which arrives before the door or during the cheer.
    for (theirs, is_best) in [(9.0, true), (0.5, false)] {
        for is_late in [false, true] {
            let mut play = start(0);
            if !is_late {
                play.save_elsewhere(SAVE, &times(&[theirs, 7.0]));
            }
            finish(&mut play);
            if is_late {
                play.save_elsewhere(SAVE, &times(&[theirs, 7.0]));
            }
            play.wait_until(1000, |game| game.board.is_some());
            let (game, time) = (play.game(), play.game().race.seconds(play.tick()));
            assert_eq!(
                game.verdict(time, play.data()) == "A new best time!",
                is_best
            );
            assert_eq!(saved(&play), times(&[time.min(theirs), 7.0]));
        }
    }
}

#[test]
fn a_finish_counts_however_the_player_leaves_the_cheer() {
    // Closing the window, "Restart level" and "Quit to title".
    for row in [None, Some(1), Some(4)] {
        let mut play = start(0);
        finish(&mut play);
        if let Some(row) = row {
            pick(pick(play.press(Action::PAUSE), row), 1);
            assert!(!play.game().race.world().is_finished());
        }
        play.restart().press(Action::CONFIRM); // Continue
        assert_eq!(saved(&play).len(), 1);
        assert_eq!(play.game().race.world().level, 1 % play.data().levels.len());
    }
}

#[test]
fn restarting_a_level_asks_first() {
    for (answer, restarts) in [(0, false), (1, true)] {
        let mut play = start(0);
        pick(play.hold(Action::RIGHT, 20).press(Action::PAUSE), 1);
        assert_eq!(play.game().race.world().clock, 20);
        let game = pick(&mut play, answer).game();
        assert_eq!(game.race.world().clock == 0, restarts);
        assert_eq!(game.screens.is_open(), !restarts);
    }
}

#[test]
fn once_all_levels_are_done_continue_offers_each_of_them() {
    let all = times(&[9.0; 99]);
    for device in [Device::Keyboard, Device::Pad, Device::Mouse, Device::Touch] {
        let mut play = Harness::<State>::with_save(tickquad::config!(), SAVE, &all);
        pick(play.use_device(device), 0);
        let level = all.len().min(3) - 1;
        if matches!(device, Device::Mouse | Device::Touch) {
            let menu = &play.game().level_menu.as_ref().unwrap().0;
            let row = menu.row(play.tick().font(), level).unwrap();
            play.click(row.center());
        } else {
            pick(&mut play, level);
        }
        let game = play.wait(5).game();
        assert_eq!(
            (game.race.world().level, game.race.world().clock),
            (level, 5)
        );
    }
}

#[test]
fn a_level_stays_locked_until_some_tab_finishes_the_one_before() {
    let mut play = Harness::<State>::new(tickquad::config!());
    play.save_elsewhere(SAVE, &times(&[9.0])).wait(1);
    pick(&mut play, 1); // "Choose a level", below "New game"
    if play.data().levels.len() > 2 {
        assert!(pick(&mut play, 2).game().level_menu.is_some());
        play.save_elsewhere(SAVE, &times(&[9.0, 9.0]));
        assert_eq!(pick(&mut play, 0).game().race.world().level, 2);
    }
}

#[test]
fn a_save_of_version_1_still_opens() {
    let text = include_str!("save-v1.json");
    let mut play = Harness::<State>::with_stored(tickquad::config!(), SAVE, text);
    finish(play.press(Action::DOWN).press(Action::CONFIRM));
    assert_eq!(saved(&play)["Amber_Ridge"], 31.25);
}
