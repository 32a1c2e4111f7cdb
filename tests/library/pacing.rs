//! `FramePacer` against seeded traces of displays and clocks, good and bad.

use crate::memory;
use crate::traces::{Frame, Noise, judder, lag, paced, plain, steady, switch, trace, variable};
use std::time::Duration;
use tickquad::{FixedLoop, FramePacer, Rng};

const TICK: f64 = 1.0 / 60.0;

/// Checks that the paced judder is at most `share` of the plain one, and the lag under a tick.
#[track_caller]
fn check(name: &str, frames: &[Frame], share: f64) {
    let game = paced(frames);
    let found = judder(frames, &game) / judder(frames, &plain(frames));
    assert!(found <= share, "{name}: {found} of the plain judder");
    assert!(lag(frames, &game) < TICK, "{name}: lags a tick");
}

/// Real displays' rates and random ones, each with a seed.
fn displays() -> impl Iterator<Item = (f64, u64)> {
    let real = [
        30.0, 48.0, 59.94, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0, 360.0,
    ];
    let mut rng = Rng::new(1);
    let random = (0..20).map(move |_| f64::from(rng.between(30.0, 360.0)));
    real.into_iter().chain(real).chain(random).zip(0..)
}

#[track_caller]
fn check_displays(dropped: f32, noise: impl Fn(f64) -> Noise, share: f64) {
    for (hz, seed) in displays() {
        let noise = noise(1.0 / hz);
        let name = format!("{hz} Hz, {noise:?}, seed {seed}");
        check(&name, &steady(hz, dropped, noise, seed), share);
    }
}

/// A pacer that has found a clean 60 Hz beat, and its last timestamp.
fn settled() -> (FramePacer, Duration) {
    let mut pacer = FramePacer::default();
    for frame in 0..=600 {
        pacer.smooth(Duration::from_secs(frame) / 60);
    }
    (pacer, Duration::from_secs(10))
}

#[test]
fn late_wake_ups_are_smoothed() {
    check_displays(0.0, |_| Noise::Late, 1.0 / 50.0);
}

/// The hardest case: 2 ms late is most of a period, and must not pass for a dropped frame.
#[test]
fn the_beat_holds_at_360_hz() {
    for (dropped, seed) in [0.0, 0.02].repeat(20).into_iter().zip(1..) {
        let frames = steady(360.0, dropped, Noise::Late, seed);
        check(&format!("seed {seed}"), &frames, 1.0 / 50.0);
    }
}

#[test]
fn rounded_timestamps_are_smoothed() {
    check_displays(0.0, |_| Noise::Rounded(0.001), 1.0 / 50.0);
    for seed in 0..5 {
        let frames = steady(60.002, 0.0, Noise::Rounded(0.0001), seed);
        check("Chromium's 0.1 ms", &frames, 1.0 / 50.0);
    }
}

#[test]
fn dropped_frames_count_in_full() {
    check_displays(0.02, |_| Noise::Late, 1.0 / 50.0);
    check_displays(0.02, |_| Noise::Rounded(0.001), 1.0 / 50.0);
    check_displays(0.15, |_| Noise::Late, 1.0 / 50.0);
}

#[test]
fn noise_of_half_a_frame_is_smoothed() {
    check_displays(0.0, |period| Noise::Even(period / 2.0), 1.0 / 15.0);
    for seed in 0..20 {
        let frames = steady(60.0, 0.0, Noise::Spiky(TICK / 2.0), seed);
        check(&format!("spikes, seed {seed}"), &frames, 1.0 / 15.0);
    }
}

#[test]
fn noise_on_both_sides_is_smoothed() {
    check_displays(0.0, |_| Noise::Bell(0.0003), 1.0 / 50.0);
}

#[test]
fn a_change_of_monitor_is_followed() {
    let rates = [30.0, 59.94, 60.0, 75.0, 120.0, 144.0, 165.0, 240.0];
    let pairs = rates.iter().flat_map(|&from| rates.map(|to| (from, to)));
    for ((from, to), seed) in pairs.zip(0..) {
        let name = format!("{from} to {to} Hz");
        check(&name, &switch(from, to, seed), 1.0 / 3.0);
    }
}

#[test]
fn a_drifting_rate_is_followed() {
    let frames = trace(120.0, Noise::Late, 1, |time, _| 1.0 / (60.0 + time / 1e4));
    check("drift", &frames, 1.0 / 50.0);
}

#[test]
fn variable_refresh_is_left_alone() {
    for (min, max) in [
        (7.0, 22.0),
        (4.0, 9.0),
        (10.0, 14.0),
        (16.0, 18.0),
        (20.0, 40.0),
    ] {
        for seed in 0..3 {
            let name = format!("{min} to {max} ms, seed {seed}");
            check(&name, &variable(min, max, seed), 1.2);
        }
    }
    let swelling = |time: f64, _: &mut Rng| 0.012 + 0.004 * time.sin();
    check("swelling", &trace(30.0, Noise::Late, 1, swelling), 1.2);
}

#[test]
fn a_thousand_frames_a_second_are_no_worse_for_it() {
    for noise in [Noise::Even(0.0002), Noise::Rounded(0.001)] {
        let frames = trace(10.0, noise, 1, |_, rng| rng.between(0.0007, 0.0013).into());
        check(&format!("{noise:?}"), &frames, 1.2);
    }
}

#[test]
fn hours_of_running_stay_smooth() {
    let mut frames = trace(4.0 * 3600.0, Noise::Late, 1, |_, _| 1.0 / 59.94);
    // A clock that counts from 1970 leaves a float few digits for the fraction.
    for frame in &mut frames {
        frame.clock += Duration::from_secs(1_800_000_000);
    }
    check("four hours", &frames, 1.0 / 50.0);
}

#[test]
fn a_stall_still_meets_the_clamp() {
    for stall_ms in [5000, 5004, 5008, 5013, 3_600_000] {
        let (mut pacer, now) = settled();
        let mut clock = FixedLoop::default();
        clock.advance(pacer.smooth(now));
        let now = now + Duration::from_millis(stall_ms);
        assert_eq!(clock.advance(pacer.smooth(now)), 15);
        for frame in 1..=60 {
            assert!(clock.advance(pacer.smooth(now + Duration::from_secs(frame) / 60)) <= 2);
        }
        assert!(clock.ticks().abs_diff(15 + 60) <= 1);
    }
}

#[test]
fn the_beat_is_found_again_after_a_stall() {
    for seed in 0..10 {
        let frames = trace(20.0, Noise::Late, seed, |time, rng| {
            let stalls = (5.0..5.1).contains(&time);
            TICK + if stalls {
                rng.between(1.0, 2.0).into()
            } else {
                0.0
            }
        });
        let (game, after) = (paced(&frames), 305);
        assert!(
            judder(&frames[after..], &game[after..]) < 10e-6,
            "seed {seed}"
        );
    }
}

#[test]
fn an_equal_or_earlier_timestamp_adds_nothing_and_freezes_nothing() {
    for back_ms in [0, 1, 9000] {
        let (mut pacer, now) = settled();
        let before = pacer.smooth(now + Duration::from_secs(1) / 60);
        let now = now + Duration::from_secs(1) / 60 - Duration::from_millis(back_ms);
        for _ in 0..200 {
            assert_eq!(pacer.smooth(now), before);
        }
        let step = pacer.smooth(now + Duration::from_millis(20)) - before;
        assert!((step.as_secs_f64() - 0.020).abs() < 1e-6);
    }
}

#[test]
fn time_runs_on_after_absurd_timestamps() {
    for mut pacer in [FramePacer::default(), settled().0] {
        for raw in [
            Duration::MAX,
            Duration::ZERO,
            Duration::MAX / 2,
            Duration::MAX,
        ] {
            pacer.smooth(raw);
        }
        let start = pacer.smooth(Duration::ZERO);
        let mut end = start;
        for frame in 1..=600 {
            end = pacer.smooth(Duration::from_secs(frame) / 60);
        }
        assert!(((end - start).as_secs_f64() - 10.0).abs() < TICK);
    }
}

#[test]
fn whatever_the_clock_does_time_goes_forwards_and_keeps_up() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let mut pacer = FramePacer::default();
        let [mut raw, mut passed, mut last] = [Duration::ZERO; 3];
        let mut period = 0.0;
        for _ in 0..4000 {
            if rng.chance(0.005) {
                period = 10_f32.powf(rng.between(-7.0, 0.0));
            }
            let gap = match rng.range(0..400) {
                0 => 0.0,
                1 => rng.between(0.0, 1000.0),
                _ => period * rng.between(0.99, 1.01),
            };
            if rng.chance(0.002) {
                raw /= 2;
            } else {
                raw += Duration::from_secs_f32(gap);
                passed += Duration::from_secs_f32(gap);
            }
            let now = pacer.smooth(raw);
            assert!(now >= last, "seed {seed}");
            assert!(now.abs_diff(passed).as_secs_f64() < TICK, "seed {seed}");
            last = now;
        }
    }
}

#[test]
fn no_frame_allocates() {
    for frames in [switch(60.0, 144.0, 1), variable(7.0, 22.0, 1)] {
        let mut pacer = FramePacer::default();
        let before = memory::so_far().allocations;
        for frame in &frames {
            pacer.smooth(frame.clock);
        }
        assert_eq!(memory::so_far().allocations, before);
    }
}
