//! Tests that play the arena, with no window.

use super::*;
use tickquad::{Harness, Side};

/// Plays one fight on a pad: it circles the arena, and shoots at the nearest bug.
fn circle_and_shoot(seed: u64) -> Harness<Arena> {
    let mut play = Harness::<Arena>::with_seed(config(), seed);
    play.press(Action::CONFIRM);
    let middle = play.data().map.bounds().center();
    while !play.game().fight.is_over() {
        let Fight { ship, bugs, .. } = &play.game().fight;
        let ways = bugs.iter().map(|bug| bug.at.get() - ship.at.get());
        let nearest = ways.min_by_key(|way| way.length() as u32);
        let nearest = nearest.unwrap_or(Vec2::X * 99.0);
        let outward = ship.at.get() - middle + 0.1;
        let course = outward.perp().normalize() + outward * (70.0 - outward.length()) / 2000.0;
        play.stick(Side::Left, course.normalize());
        play.stick(Side::Right, nearest.normalize_or_zero());
        if nearest.length() < 25.0 {
            play.press(DASH);
        }
        play.wait(10); // about as quick as a person
    }
    play.stick(Side::Left, Vec2::ZERO);
    play
}

#[test]
fn standing_still_loses() {
    let mut play = Harness::<Arena>::new(config());
    play.press(Action::CONFIRM);
    play.wait_until(20 * 60, |arena| arena.fight.is_over());
    play.check();
}

#[test]
fn a_fair_player_can_win_and_the_record_is_kept() {
    let mut fights = (0..5).map(circle_and_shoot);
    let mut play = fights
        .find(|play| play.game().fight.ship.wounds < fight::LIVES)
        .unwrap();
    let score = play.game().fight.score;
    play.wait(3).type_keys("Sophie");
    play.tap(Control::Key(KeyCode::Enter)).restart();
    let arena = play.game();
    assert_eq!((arena.name.text(), arena.record), ("Sophie", score));
}

#[test]
fn a_monkey_keeps_everything_inside_the_walls() {
    let mut play = Harness::<Arena>::new(config());
    let mut longest = 0.0_f32;
    play.monkey(10_000, |Arena { fight, .. }, data| {
        for body in fight.bugs.iter().chain(&fight.shots).chain([&fight.ship]) {
            assert!(data.map.bounds().contains(body.at.get()));
        }
        longest = longest.max(fight.ship.age);
    });
    assert!(longest > 5.0, "the monkey never played");
}
