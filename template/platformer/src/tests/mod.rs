//! Tests that play the game, with no window. These suit any levels; `moves` quotes the first.

mod bot;

use crate::State;
use crate::things::Kind;
use crate::world::{Phase, World};
use tickquad::{Action, Harness};

/// A game at the start of a level.
fn start(level: usize) -> Harness<State> {
    let mut play = Harness::<State>::new(tickquad::config!());
    play.press(Action::CONFIRM);
    if level > 0 {
        play.game_mut().world = World::new(level, play.data(), play.tick());
    }
    play
}

/// Plays to the door, and dismisses the result.
fn finish_level(play: &mut Harness<State>) {
    let things = &play.game().world.things;
    let door = things.iter().find(|thing| thing.kind == Kind::Door);
    let door = door.expect("a level needs a Door").feet.get();
    bot::play_until(play, door, |world| {
        matches!(world.phase, Phase::Cheering(_))
    });
    play.wait_until(300, |game| game.screens.is_open());
    play.wait(60).press(Action::CONFIRM).wait(1);
}

#[test]
fn plays_to_the_ending() {
    let mut play = start(0);
    let levels = play.data().levels.len();
    for level in 0..levels {
        assert_eq!(play.game().world.level, level);
        finish_level(&mut play);
    }
    assert!(play.game().screens.is_on_title());
    assert_eq!(play.game().best_times.len(), levels);
}
