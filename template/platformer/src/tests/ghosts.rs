//! Ghosts, and the codes that players copy and paste.

use super::{start, wait};
use crate::State;
use crate::board::{Board, Item};
use crate::hero::JUMP;
use macroquad::prelude::*;
use std::sync::LazyLock;
use tickquad::{Action, BadCode, Device, Harness, Rng, Side};

/// A run through the first level.
static CODE: LazyLock<String> = LazyLock::new(|| start(0).explore(0, 0));

fn board(play: &Harness<State>) -> &Board {
    play.game().board.as_ref().unwrap()
}

/// A game on the board that follows the first level.
fn finished() -> Harness<State> {
    let mut play = start(0);
    play.follow(&CODE)
        .wait_until(1000, |game| game.board.is_some());
    wait(&mut play, 0.6);
    play
}

fn pick(play: &mut Harness<State>, item: Item, device: Device) {
    wait(play.use_device(device), 0.6);
    let row = board(play).items.iter().position(|&it| it == item).unwrap();
    if matches!(device, Device::Mouse | Device::Touch) {
        let area = board(play).menu.row(play.tick().font(), row).unwrap();
        play.click(area.center());
    } else {
        while board(play).menu.cursor() != row {
            play.press(Action::DOWN);
        }
        play.press(Action::CONFIRM);
    }
}

/// Whether, for two seconds, each ghost is just where the first level's run was.
fn ghosts_follow_the_run(play: &mut Harness<State>) -> bool {
    let mut original =
        tickquad::Ghost::<crate::World>::new(play.data(), &CODE, play.tick()).unwrap();
    (0..120).all(|_| {
        original.update(play.wait(1).data());
        let mut ghosts = play.game().race.ghosts.iter();
        ghosts.all(|(_, it)| it.round().hero.feet.get() == original.round().hero.feet.get())
    })
}

#[test]
fn the_best_run_is_a_ghost_after_a_restart_and_a_slower_one_is_not() {
    let mut play = finished();
    let best = board(&play).table.clone();
    pick(&mut play, Item::Race, Device::Keyboard);
    wait(&mut play, best[0].1 + 1.0);
    let door = super::door(&play);
    super::warp(&mut play, door);
    play.wait_until(1000, |game| game.board.is_some());
    assert_eq!(board(&play).table, best);

    play.restart().press(Action::DOWN).press(Action::CONFIRM); // New game
    assert_eq!(play.game().race.ghosts.len(), 1);
    assert!(ghosts_follow_the_run(&mut play));
}

#[test]
fn keys_a_mouse_and_a_finger_all_copy_a_run_and_race_a_friend() {
    for device in [Device::Keyboard, Device::Mouse, Device::Touch] {
        let mut sam = finished();
        pick(&mut sam, Item::Name, device);
        sam.type_keys("Sam\n");
        pick(&mut sam, Item::Copy, device);
        let seconds = sam.game().race.seconds(sam.tick());

        let mut play = Harness::<State>::new(tickquad::config!());
        play.press(Action::DOWN).press(Action::CONFIRM); // Race a friend
        play.set_clipboard(&format!("> Beat this: `{}`", sam.clipboard()));
        for _ in 0..2 {
            pick(&mut play, Item::Paste, device);
            assert_eq!(board(wait(&mut play, 2.0)).table, [("Sam".into(), seconds)]);
        }
        pick(&mut play, Item::Race, device);
        assert_eq!(play.game().race.ghosts[0].0, "Sam");
        assert!(ghosts_follow_the_run(&mut play));
    }
}

#[test]
fn a_bad_code_is_refused_in_plain_words() {
    let mut play = finished();
    let mut quitter = start(0);
    quitter
        .wait(9)
        .press(Action::PAUSE)
        .press(Action::DOWN)
        .press(Action::DOWN);
    let abandoned = quitter.press(Action::CONFIRM).clipboard(); // Copy my run so far
    // The hero was carried to the door, which no keys can do.
    let mut cheat = start(0);
    let door = super::door(&cheat);
    super::warp(&mut cheat, door);
    let cheat = cheat.wait(1).game().race.play.code("", play.tick());
    for (text, message) in [
        ("hello", BadCode::NotFound.message()),
        (&CODE[..40], BadCode::Cut.message()),
        (
            &[&CODE[..20], &CODE[21..]].concat(),
            BadCode::Altered.message(),
        ),
        (&cheat, BadCode::OtherRules.message()),
        (abandoned, "That run does not get to the door."),
    ] {
        let board = board(play.paste(text).wait(1));
        assert_eq!((board.note.as_str(), board.table.len()), (message, 1));
    }
}

#[test]
fn a_saved_run_that_no_longer_finishes_is_forgotten() {
    let mut play = start(0);
    let door = super::door(&play);
    super::warp(&mut play, door);
    play.wait_until(1000, |game| game.board.is_some());
    pick(&mut play, Item::Race, Device::Keyboard);
    assert_eq!(play.game().race.ghosts.len(), 1);
    assert!(play.wait(5).game().race.ghosts.is_empty());
    assert!(crate::runs::of(&play.data().levels[0], &mut play.tick().clone()).is_empty());
}

/// A busy player turns or stops about twice a second, and jumps more than once a second. Their
/// hand is never still.
#[test]
fn half_a_minute_of_play_fits_in_a_comment() {
    for (seed, device) in (0..).zip([Device::Keyboard, Device::Mouse, Device::Pad]) {
        let (mut play, mut rng) = (start(0), Rng::new(seed));
        let (mut way, mut jumps, delta) = (1.0, false, play.tick().delta());
        for _ in 0..play.tick().ticks_in(30.0) {
            if rng.chance(2.0 * delta) {
                way = rng.range(-1..2) as f32;
            }
            jumps ^= rng.chance(2.5 * delta);
            let shaky = vec2(way + rng.between(-0.05, 0.05), rng.between(-0.05, 0.05));
            let mut buttons = vec![(JUMP, jumps)];
            match device {
                Device::Pad => _ = play.stick(Side::Left, shaky * 0.8),
                Device::Mouse => {
                    let race = &play.game().race;
                    let hero = race.camera.to_canvas(race.world().hero.feet.get());
                    play.point_at(hero + shaky * 60.0).down(Action::CLICK);
                }
                _ => buttons.extend([(Action::LEFT, way < 0.0), (Action::RIGHT, way > 0.0)]),
            }
            for (action, is_down) in buttons {
                if is_down {
                    play.down(action);
                } else {
                    play.up(action);
                }
            }
            play.wait(1);
        }
        let code = play.game().race.play.code("Alexandria", play.tick());
        println!("{device:?}: {} letters", code.len());
        assert!((100..=300).contains(&code.len()), "{device:?}: {code}");
    }
}
