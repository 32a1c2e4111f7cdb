//! Tests that play the game, with no window.

mod bot;
mod files;
mod moves;

use crate::rules::{Phase, Run};
use crate::{SAVE, State};
use bot::{Play, settle, table};
use tickquad::{Device, Harness};

/// A game with its first hand dealt.
fn start() -> Play {
    let mut play = Harness::<State>::new(tickquad::config!());
    settle(play.click_on("New game"));
    play
}

/// Plays from the title to a win and back, with one device. Like a player, it may need a few tries.
fn win_with(device: Device) -> Play {
    let mut play = Harness::<State>::new(tickquad::config!());
    play.use_device(device);
    let go_on = |play: &mut Play, label| match (device, label) {
        (Device::Keyboard | Device::Pad, _) => bot::confirm(play.wait(60), device),
        (_, Some(label)) => drop(play.wait(60).click_on(label)),
        (_, None) => drop(play.wait(60).click([640.0, 360.0].into())),
    };
    for _ in 0..10 {
        go_on(&mut play, Some("New game"));
        let ending = bot::finish(&mut play, device);
        go_on(&mut play, None);
        assert!(play.wait(2).game().screens.is_on_title());
        assert!(!play.tick().storage.contains(SAVE));
        if ending == Phase::Won {
            assert_eq!(play.tick().input.device(), device);
            return play;
        }
    }
    panic!("the bot lost ten runs in a row");
}

#[test]
fn plays_to_the_ending() {
    // This fails, and names the field, if `update` acts on a clock or on the order of a `HashMap`.
    win_with(Device::Mouse).check();
}

#[test]
fn a_finger_can_win() {
    win_with(Device::Touch);
}

#[test]
fn keys_can_win() {
    win_with(Device::Keyboard);
}

#[test]
fn a_pad_can_win() {
    win_with(Device::Pad);
}

#[test]
fn doing_nothing_loses() {
    let mut play = start();
    while table(&play).run.is_players_turn() {
        settle(play.click_on("End turn"));
    }
    assert_eq!(table(&play).run.phase, Phase::Lost);
    assert!(play.game().screens.is_open() && !play.tick().storage.contains(SAVE));
}

/// Run it with `--nocapture` to see how hard your changes have made the game.
#[test]
fn a_careful_player_often_wins() {
    let play = Harness::<State>::new(tickquad::config!());
    let data = play.data();
    let wins = (0..100).filter(|&seed| {
        let mut run = Run::new(data, seed);
        loop {
            match (run.phase, bot::choose(&run, data)) {
                (Phase::Won | Phase::Lost, _) => return run.phase == Phase::Won,
                (Phase::Reward, _) => run.take_reward(run.rewards.first().cloned(), data),
                _ if run.is_busy() => drop(run.step(data)),
                (_, Some((card, target))) => drop(run.play(&card, target, data)),
                (_, None) => run.end_turn(0),
            }
        }
    });
    let wins = wins.count();
    println!("the bot wins {wins} runs of 100");
    assert!(wins >= 25);
}

#[test]
fn a_monkey_plays_cards_and_loses_none() {
    let mut most_played = 0;
    for seed in 0..3 {
        let mut play = Harness::<State>::with_seed(tickquad::config!(), seed);
        let copies = play.data().cards.iter().map(|it| usize::from(it.copies));
        let deck: usize = copies.sum();
        play.click_on("New game").monkey(4_000, |game, _| {
            let Some(table) = &game.table else { return };
            let run = &table.run;
            let cards = run.draw_pile.len() + run.hand.len() + run.discard_pile.len();
            assert!((deck..=deck + run.fight).contains(&cards) && run.energy >= 0);
            most_played = most_played.max(table.history.len());
        });
    }
    assert!(most_played > 0);
}
