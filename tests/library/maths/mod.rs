//! Float functions, in a program that is linked with tickquad as a game is.

mod report;

use macroquad::math::Vec2;
use std::hint::black_box;

/// Replays hold the results of these functions, so they must not change with a release either.
#[test]
fn float_functions_give_the_same_bits_as_ever() {
    let (report, expected) = (report::report(), include_str!("expected.txt"));
    assert_eq!(
        Vec::from_iter(report.lines()),
        Vec::from_iter(expected.lines())
    );
}

#[test]
fn glam_gets_the_same_functions() {
    for step in 0..1000 {
        let angle = black_box(step as f32 / 100.0);
        let (sin, cos) = f64::from(angle).sin_cos();
        let way = Vec2::from_angle(angle);
        assert_eq!(way.to_array(), [cos as f32, sin as f32]);
        assert_eq!(way.to_angle(), f64::from(way.y).atan2(way.x.into()) as f32);
    }
}

#[test]
fn every_short_cut_of_powf_gives_the_power() {
    for x in [0.125, 0.3, 1.0, 2.0, 2.5, 8.0, 10.0, 1024.0_f64] {
        for y in [-9.0, -8.0, -1.0, -0.5, 0.0, 0.5, 0.7, 2.0, 7.0, 9.0] {
            let (x, y) = black_box((x, y));
            let wanted = (y * x.ln()).exp();
            assert!((x.powf(y) / wanted - 1.0).abs() < 1e-13, "{x} to {y}");
            let single = f64::from((x as f32).powf(y as f32));
            assert!((single / wanted - 1.0).abs() < 1e-6, "{x} to {y}");
        }
    }
    let power = |x: f64, y| black_box(x).powf(black_box(y));
    assert_eq!([power(-2.0, 3.0), power(-2.0, 9.0)], [-8.0, -512.0]);
    assert_eq!([power(f64::NAN, 0.0), power(1.0, f64::NAN)], [1.0; 2]);
    assert_eq!(power(-0.0, -1.0), f64::NEG_INFINITY);
    assert!(power(-4.0, 0.5).is_nan());
    // Which short cut an optimiser takes depends on which constant it sees first.
    for n in -62..=62 {
        let x = power(2.0, n.into());
        assert_eq!([power(x, 0.5), power(x, 2.0)], [x.sqrt(), x * x]);
    }
}
