//! The display's rate changes nothing in the game.

use super::*;
use crate::run::play::Play;
use macroquad::prelude::KeyCode;
use std::time::Duration;

/// Displays, as hertz and the chance that a frame stalls.
const TIMINGS: [(u32, f32); 5] = [(30, 0.0), (60, 0.0), (144, 0.0), (240, 0.0), (60, 0.02)];

/// Plays to the end as a window does, with someone pressing keys between the frames.
fn in_frames(session: Session, (hertz, stalls): (u32, f32)) -> sim::Simulation {
    let (mut play, unsaved) = (Play::new(session), flags(&["--monkey"]));
    let (mut now, mut rng) = (Duration::ZERO, Rng::new(hertz.into()));
    let (mut frames, mut ticks) = (0, 0);
    while !play.session.is_over() {
        let key = *rng
            .pick(&[KeyCode::Left, KeyCode::Right, KeyCode::Enter])
            .unwrap();
        let (device, down) = (tickquad_record::input::Source::Desk, rng.chance(0.5));
        play.session
            .latch
            .set(&Bindings::default(), device, Control::Key(key), down);
        now += Duration::from_secs(if rng.chance(stalls) { 300 } else { 1 }) / hertz;
        let due = play.due(now, |paced| paced);
        play.update(due, &unsaved, |_| ticks += 1).unwrap();
        frames += 1;
    }
    assert_eq!(ticks, play.session.simulation.tick.count);
    if stalls == 0.0 {
        let expected = ticks * u64::from(hertz) / 60;
        assert!(
            expected.abs_diff(frames) < 8,
            "{frames} frames at {hertz} Hz"
        );
    }
    play.session.simulation
}

#[test]
fn a_replay_has_one_hash_under_any_frame_timing() {
    let recorded = monkey(5003).simulation;
    for timing in TIMINGS {
        let played = in_frames(replaying(CONFIG, &recorded.replay_file()).unwrap(), timing);
        assert_eq!(played.hash(), recorded.hash(), "{timing:?}");
    }
}

#[test]
fn play_under_any_frame_timing_replays_without_frames() {
    for timing in TIMINGS {
        let session = start(CONFIG, &["--headless", "--ticks", "1003"]).unwrap();
        let played = in_frames(session, timing);
        assert!(played.game::<Toy>().saves.0 > 0, "the keys did not arrive");
        let mut replayed = replaying(CONFIG, &played.replay_file()).unwrap();
        replayed.run_to_the_end().unwrap();
        assert_eq!(replayed.simulation.hash(), played.hash(), "{timing:?}");
    }
}
