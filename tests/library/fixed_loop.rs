//! What `FixedLoop` promises.

use std::time::Duration;
use tickquad::{FixedLoop, Rng};

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// `clock` after a first frame at time zero.
fn started(mut clock: FixedLoop) -> FixedLoop {
    clock.advance(Duration::ZERO);
    clock
}

#[test]
fn it_runs_from_creation_at_sixty_ticks_a_second() {
    let clock = FixedLoop::default();
    assert!(clock.is_running());
    assert_eq!(clock.rate(), 60.0);
    assert_eq!(clock.delta(), Duration::from_nanos(16_666_667));
    assert_eq!((clock.ticks(), clock.alpha()), (0, 0.0));
    assert_eq!(
        (clock.elapsed(), clock.last_frame()),
        (Duration::ZERO, None)
    );
}

#[test]
fn a_rate_gives_a_step_and_a_step_a_rate() {
    assert_eq!(FixedLoop::new(125).delta(), ms(8));
    assert_eq!(FixedLoop::with_step(ms(16)).rate(), 62.5);
}

#[test]
#[should_panic(expected = "the tick rate must be from 1 to 10000 ticks a second, not 0")]
fn a_zero_rate_is_refused() {
    FixedLoop::new(0);
}

#[test]
#[should_panic(expected = "the tick rate must be")]
fn an_absurd_rate_is_refused() {
    FixedLoop::new(u32::MAX);
}

#[test]
#[should_panic(expected = "the step must be")]
fn a_zero_step_is_refused() {
    FixedLoop::with_step(Duration::ZERO);
}

#[test]
#[should_panic(expected = "the step must be")]
fn an_absurd_step_is_refused() {
    FixedLoop::with_step(Duration::MAX);
}

#[test]
fn the_first_frame_only_sets_the_clock() {
    let mut clock = FixedLoop::with_step(ms(16));
    assert_eq!((clock.advance(ms(7000)), clock.alpha()), (0, 0.0));
    assert_eq!((clock.advance(ms(7050)), clock.alpha()), (3, 0.125));
    assert_eq!((clock.ticks(), clock.elapsed()), (3, ms(48)));
    assert_eq!(clock.last_frame(), Some(ms(7050)));
}

#[test]
fn alpha_does_not_round_up_to_one() {
    let mut clock = started(FixedLoop::with_step(ms(200)));
    assert_eq!(clock.advance(ms(200) - Duration::from_nanos(1)), 0);
    assert!((0.999..1.0).contains(&clock.alpha()));
    assert_eq!((clock.advance(ms(200)), clock.alpha()), (1, 0.0));
}

#[test]
fn a_stall_runs_fifteen_ticks_and_is_forgotten() {
    let mut clock = started(FixedLoop::default());
    assert_eq!(clock.advance(ms(5000)), 15);
    assert_eq!(clock.advance(ms(5017)), 1);
    assert_eq!(clock.advance(Duration::MAX), 15);
}

#[test]
fn rates_under_four_still_tick() {
    let mut clock = started(FixedLoop::new(1));
    let due = [1, 2, 3, 4].map(|frame| clock.advance(ms(5000 * frame)));
    assert_eq!(due, [0, 0, 0, 1]);
}

#[test]
fn going_backwards_adds_nothing_and_freezes_nothing() {
    let mut clock = FixedLoop::with_step(ms(16));
    clock.advance(ms(9000));
    clock.advance(ms(9004));
    assert_eq!((clock.advance(ms(100)), clock.alpha()), (0, 0.25));
    assert_eq!((clock.advance(ms(116)), clock.alpha()), (1, 0.25));
}

#[test]
fn a_day_is_exactly_5_184_000_ticks_on_any_display() {
    let day = Duration::from_secs(24 * 3600);
    for hz in [7.0, 59.94, 144.0] {
        let mut clock = started(FixedLoop::default());
        let (frame, mut now) = (Duration::from_secs_f64(1.0 / hz), Duration::ZERO);
        while now < day {
            now = day.min(now + frame);
            clock.advance(now);
        }
        assert_eq!(clock.ticks(), 5_184_000, "{hz} Hz");
        assert_eq!((clock.elapsed(), clock.alpha()), (day, 0.0), "{hz} Hz");
    }
}

#[test]
fn stopping_holds_alpha_and_starting_brings_no_burst() {
    let mut clock = started(FixedLoop::with_step(ms(16)));
    clock.advance(ms(20));
    clock.stop();
    clock.stop();
    assert!(!clock.is_running());
    assert_eq!((clock.advance(ms(100)), clock.alpha()), (0, 0.25));
    assert_eq!(clock.last_frame(), Some(ms(100)));
    clock.start();
    assert_eq!((clock.advance(ms(9000)), clock.alpha()), (0, 0.25));
    clock.start();
    assert_eq!((clock.advance(ms(9016)), clock.alpha()), (1, 0.25));
}

/// Whatever the frames and the stops, ticks and alpha add up to the time that counted.
#[test]
fn no_time_is_lost_or_invented() {
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        // The loop does `ticks` steps in `nanos`.
        let (clock, ticks, nanos) = if rng.chance(0.5) {
            let rate = rng.range(1..=10_000) as u32;
            (FixedLoop::new(rate), u128::from(rate), 1_000_000_000)
        } else {
            let step = Duration::from_nanos(rng.range(100_000..) as u64);
            (FixedLoop::with_step(step), 1, step.as_nanos())
        };
        let mut clock = started(clock);
        let (mut now, mut counted) = (Duration::ZERO, Duration::ZERO);
        let (mut running, mut due) = (true, 0);
        for _ in 0..500 {
            // Only a gap with the loop running from end to end counts.
            let mut counts = running;
            if rng.chance(0.02) {
                clock.stop();
                (running, counts) = (false, false);
            }
            if rng.chance(0.3) {
                clock.start();
                running = true;
            }
            let gap = Duration::from_nanos(rng.range(0..300_000_000) as u64);
            if rng.chance(0.05) {
                now = now.saturating_sub(gap);
            } else {
                now += gap;
                counted += gap.min(ms(250)) * u32::from(counts);
            }
            due += u64::from(clock.advance(now));

            let steps = counted.as_nanos() * ticks;
            let alpha = (steps % nanos) as f64 / nanos as f64;
            assert_eq!(u128::from(due), steps / nanos, "seed {seed}");
            assert_eq!(clock.ticks(), due, "seed {seed}");
            assert!((0.0..1.0).contains(&clock.alpha()), "seed {seed}");
            assert!(
                (f64::from(clock.alpha()) - alpha).abs() < 1e-6,
                "seed {seed}"
            );
            let exact = u128::from(due) * nanos / ticks;
            assert!(
                clock.elapsed().as_nanos().abs_diff(exact) <= 1,
                "seed {seed}"
            );
        }
    }
}
