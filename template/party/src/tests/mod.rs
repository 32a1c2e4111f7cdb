//! Tests that play the game, with no window.

mod bot;
mod menus;
mod online;
mod rules;

use crate::State;
use crate::night::Night;
use tickquad::{Action, Controller, Harness, Round};

const CONTROLLERS: [Controller; 4] = [
    Controller::LeftKeys,
    Controller::RightKeys,
    Controller::Pad(1),
    Controller::Pad(2),
];

/// Goes from the title through the lobby.
fn start(players: usize, seed: u64) -> Harness<State> {
    let mut play = Harness::with_seed(tickquad::config!(), seed);
    play.press(Action::CONFIRM).wait(1);
    sit_down(&mut play, players);
    play
}

fn sit_down(play: &mut Harness<State>, players: usize) {
    for &controller in &CONTROLLERS[..players] {
        play.join(controller).wait(1);
    }
    play.press(Action::CONFIRM).wait(1);
    assert_eq!(night(play).present().count(), players);
}

fn night(play: &Harness<State>) -> &Night {
    play.game().play.round()
}

fn night_mut(play: &mut Harness<State>) -> &mut Night {
    play.game_mut().play.round_mut()
}

fn wait_seconds(play: &mut Harness<State>, seconds: f32) {
    play.wait(play.tick().ticks_in(seconds));
}

/// Prints how the bot fares, for tuning: `cargo test balance -- --ignored --nocapture`.
/// `PLAYERS` and `NIGHTS` in the environment say how many of each.
#[test]
#[ignore = "plays whole nights"]
fn balance() {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let mut wins = 0;
    for seed in 0..number("NIGHTS", 3) {
        let mut play = start(number("PLAYERS", 1), seed as u64);
        let (half_minute, mut shown) = (play.tick().ticks_in(30.0), 0);
        print!("bugs/hearts by half minutes:");
        while night(&play).outcome().is_none() {
            bot::step(&mut play);
            let night = night(&play);
            if night.ticks / half_minute > shown || night.outcome().is_some() {
                let hearts: usize = night.present().map(|ship| ship.hearts).sum();
                print!(" {:4}/{hearts}", night.swarm.bugs.len());
                shown += 1;
            }
        }
        println!(", level {}", night(&play).level);
        wins += usize::from(night(&play).outcome() == Some(tickquad::Outcome::Won));
    }
    assert!(wins > 0, "the bot never saw the dawn");
}
