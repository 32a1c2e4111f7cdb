//! Tests that play the game, with no window.

use super::*;
use tickquad::{Action, Harness};

#[test]
fn holding_right_walks_right() {
    let mut play = Harness::<State>::new(tickquad::config!());
    let start = play.game().player.get();
    play.hold(Action::RIGHT, 30);
    let expected = start + vec2(SPEED * 30.0 * play.tick().delta(), 0.0);
    assert!(play.game().player.get().distance(expected) < 0.01);
}

#[test]
fn a_monkey_cannot_leave_the_screen() {
    let mut play = Harness::<State>::new(tickquad::config!());
    let size = play.tick().size();
    let screen = Rect::new(0.0, 0.0, size.x, size.y);
    play.monkey(10_000, |game, _data| {
        assert!(screen.contains(game.player.get()))
    });
}

// This fails, and names the field, if `update` acts on a clock or on the order of a `HashMap`.
#[test]
fn the_same_input_plays_the_same_way() {
    let mut play = Harness::<State>::new(tickquad::config!());
    play.monkey(2_000, |_, _| {}).check();
}
