use macroquad::prelude::*;
use tickquad::{Ease, Shake, Timer, Tween};

#[test]
fn a_timer_fires_once() {
    let mut timer = Timer::new(2);
    let seen = [(); 4].map(|()| (timer.tick(), timer.progress()));
    assert_eq!(
        seen,
        [(false, 0.5), (true, 1.0), (false, 1.0), (false, 1.0)]
    );
    assert!(!Timer::default().is_running() && !Timer::default().tick());
}

#[test]
fn every_ease_runs_from_start_to_end_and_then_rests() {
    for ease in [
        Ease::Linear,
        Ease::In,
        Ease::Out,
        Ease::InOut,
        Ease::Overshoot,
    ] {
        assert_eq!((ease.apply(0.0), ease.apply(1.0)), (0.0, 1.0));
        let mut tween = Tween::new(Vec2::ZERO, vec2(0.3, -7.0), 10, ease);
        assert_eq!((1..=11).filter(|_| tween.tick()).collect::<Vec<_>>(), [10]);
        assert_eq!(tween.at(0.0), vec2(0.3, -7.0));
    }
    assert!(Ease::Overshoot.apply(0.6) > 1.0);
}

#[test]
fn a_shake_stays_in_bounds_and_dies_down() {
    let mut shake = Shake::default();
    shake.start(4.0, 20);
    let reach = [(); 22].map(|()| {
        shake.tick();
        shake.offset(0.5).abs().max_element()
    });
    assert!(reach.iter().all(|&pixels| pixels <= 4.0) && reach.iter().any(|&pixels| pixels > 1.0));
    assert_eq!(reach[20..], [0.0; 2]);
}

#[test]
fn a_timer_read_at_alpha_keeps_step_with_a_tween_and_then_rests() {
    let (mut timer, mut tween) = (Timer::new(4), Tween::new(0.0, 1.0, 4, Ease::Linear));
    for _ in 0..7 {
        for alpha in [0.0, 0.25, 0.5] {
            assert_eq!(timer.at(alpha), tween.at(alpha));
        }
        timer.tick();
        tween.tick();
    }
    let mut timer = Timer::repeating(2);
    let seen = [(); 4].map(|()| (timer.tick(), timer.at(0.5)).1);
    assert_eq!(seen, [0.25, 0.75, 0.25, 0.75]);
    assert_eq!(Timer::default().at(0.5), 1.0);
}
