//! The match.

use super::*;
use crate::ruins;
use crate::show::Show;
use crate::swarm::Bug;
use macroquad::prelude::*;
use tickquad::{Outcome, map::Flow};

/// Moves the clock to so many seconds before dawn.
fn skip_to(play: &mut Harness<State>, seconds: f32) {
    night_mut(play).ticks = play.tick().ticks_in(play.data().rules.dawn - seconds);
}

#[test]
fn a_bot_plays_to_the_ending() {
    let gets_far = |seed| {
        let mut play = start(1, seed);
        while play.game().scores.is_none() {
            bot::step(&mut play);
        }
        let night = night(&play);
        night.ticks > play.tick().ticks_in(120.0) && night.ships[0].upgrades.len() >= 8
    };
    // One night may be unlucky.
    assert!((1..5).any(gets_far), "too hard");
}

#[test]
fn dawn_wins_and_clears_the_map() {
    let mut play = start(1, 0);
    skip_to(&mut play, 2.0);
    wait_seconds(&mut play, 2.1);
    assert_eq!(night(&play).outcome(), Some(Outcome::Won));
    assert!(night(&play).swarm.bugs.len() > 10);
    wait_seconds(&mut play, 3.0);
    assert!(night(&play).swarm.bugs.is_empty());
    let entry = &play.game().scores.as_ref().unwrap().entries[0];
    assert!(entry.has_won && entry.points == play.game().play.score().points);
}

#[test]
fn every_open_cell_can_be_reached_and_bugs_find_the_way() {
    let play = start(1, 0);
    let (data, mut flow) = (play.data(), Flow::default());
    for seed in 0..3 {
        let map = ruins::generate(seed, &data.tiles);
        let middle = map.bounds().center();
        map.flow(&[map.cell_at(middle)], &mut flow);
        assert!(
            map.cells()
                .all(|cell| map.is_solid(cell) == flow.distance(cell).is_none())
        );

        let mut swarm = night(&play).swarm.clone();
        let open = map.cells().filter(|&cell| !map.is_solid(cell)).step_by(97);
        let bug = |cell| Bug {
            body: crate::body::Body::new(map.cell_center(cell)),
            ..night(&play).swarm.bugs[0].clone()
        };
        swarm.bugs = open.map(bug).collect();
        (0..900).for_each(|_| swarm.hunt(&[middle], &map, &data.rules, 1.0 / 30.0));
        assert!(
            swarm
                .bugs
                .iter()
                .all(|bug| bug.body.at.distance(middle) < 50.0)
        );
    }
}

#[test]
fn a_friend_mends_a_wreck_and_the_last_wreck_loses() {
    let mut play = start(2, 0);
    night_mut(&mut play).ships[1].hearts = 0;
    wait_seconds(&mut play, 2.1);
    assert!(night(&play).ships[1].is_flying());
    night_mut(&mut play)
        .ships
        .iter_mut()
        .for_each(|it| it.hearts = 0);
    assert_eq!(night(play.wait(1)).outcome(), Some(Outcome::Lost));
}

#[test]
fn a_player_who_leaves_holds_nobody_up_and_comes_back_as_strong() {
    let mut play = start(2, 0);
    night_mut(&mut play).progress = 1.0;
    play.wait(1);
    // An unplugged pad keeps its seat, so this goes round the screens.
    let (mut tick, mut run) = (play.tick().clone(), play.game().play.clone());
    tick.input.seats.leave(2);
    run.choose(1, 0);
    run.update(play.data(), &mut tick);
    assert!(!run.round().is_choosing() && run.round().present().count() == 1);

    run.round_mut().level = 6;
    run.update(play.data(), &mut play.tick().clone());
    let [first, second, ..] = &run.round().ships;
    assert!(second.is_flying() && second.body.at.distance(first.body.at) < 40.0);
    assert!(second.upgrades.len() == 5 && !run.round().is_choosing());
}

#[test]
fn a_wreck_waits_a_while_for_a_friend_who_has_paused() {
    let mut play = start(2, 0);
    night_mut(&mut play).ships[0].hearts = 0;
    let (mut alone, mut run) = (play.tick().clone(), play.game().play.clone());
    alone.input.seats.leave(2);
    let after = |run: &mut tickquad::Play<Night>, seconds, tick: &mut tickquad::Tick| {
        (0..tick.ticks_in(seconds)).for_each(|_| run.update(play.data(), tick));
        (run.round().outcome(), run.round().ships[0].is_flying())
    };
    assert_eq!(after(&mut run, 5.0, &mut alone), (None, false));
    let is_lost = after(&mut run.clone(), 8.0, &mut alone).0 == Some(Outcome::Lost);
    assert!(is_lost);
    assert_eq!(after(&mut run, 2.1, &mut play.tick().clone()), (None, true));
}

#[test]
fn what_is_not_sent_to_a_late_player_changes_nothing() {
    let mut plays = [start(4, 3), start(4, 3)];
    for play in &mut plays {
        skip_to(play, 32.0);
        (0..20).for_each(|_| bot::step(play));
    }
    let [whole, late] = &mut plays;
    let (mut night, mut swarm) = (night(late).clone(), crate::swarm::Swarm::default());
    assert!(night.swarm.bugs.len() > 500);
    (swarm.bugs, swarm.haste) = (night.swarm.bugs.clone(), night.swarm.haste);
    swarm.bugs.iter_mut().for_each(|bug| bug.flash = 0.0);
    (night.swarm, night.map, night.show) = (swarm, Default::default(), Show::default());
    night.rebuild(late.data());
    *night_mut(late) = night;
    for _ in 0..10 {
        bot::step(whole);
        bot::step(late);
        assert_eq!(whole.hash(), late.hash());
    }
}
