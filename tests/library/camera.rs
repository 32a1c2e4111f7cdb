//! What `update` sees of a camera.

use macroquad::math::{Rect, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, PI};
use tickquad::{Camera, Rng, hash};

const SIZE: Vec2 = vec2(320.0, 180.0);

fn assert_near(found: Vec2, wanted: Vec2) {
    assert!(found.distance(wanted) < 0.01, "{found} is not {wanted}");
}

#[test]
fn a_new_camera_shows_the_canvas_as_it_is() {
    let camera = Camera::new(SIZE);
    assert_eq!(camera.view(), Rect::new(0.0, 0.0, 320.0, 180.0));
    assert_eq!(camera.to_world(vec2(12.0, 34.0)), vec2(12.0, 34.0));
}

#[test]
fn it_trails_by_its_lag_and_then_arrives() {
    let mut camera = Camera::new(SIZE);
    camera.lag = 8.0;
    camera.jump(Vec2::ZERO);
    for tick in 1..=200 {
        camera.follow(vec2(2.0 * tick as f32, 0.0));
    }
    assert_near(camera.position(), vec2(400.0 - 8.0 * 2.0, 0.0));
    for _ in 0..200 {
        camera.follow(vec2(400.0, 0.0));
    }
    assert_eq!(camera.position(), vec2(400.0, 0.0));
}

#[test]
fn the_target_moves_freely_in_the_dead_zone_and_pushes_its_edge() {
    let mut camera = Camera::new(SIZE);
    camera.dead_zone = vec2(40.0, 20.0);
    camera.jump(Vec2::ZERO);
    camera.follow(vec2(-20.0, 10.0));
    assert_eq!(camera.position(), Vec2::ZERO);
    camera.follow(vec2(-25.0, 13.0));
    assert_eq!(camera.position(), vec2(-5.0, 3.0));
    camera.follow(Vec2::NAN);
    assert_eq!(camera.position(), vec2(-5.0, 3.0));
}

#[test]
fn the_view_stays_in_bounds_at_any_zoom_and_angle() {
    let (mut camera, mut rng) = (Camera::new(SIZE), Rng::new(1));
    camera.bounds = Some(Rect::new(-100.0, 50.0, 1000.0, 900.0));
    camera.lag = 3.0;
    for _ in 0..1000 {
        (camera.zoom, camera.angle) = (rng.between(0.5, 3.0), rng.between(-PI, PI));
        camera.follow(vec2(rng.between(-3e3, 3e3), rng.between(-3e3, 3e3)));
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let seen = camera.to_world(corner * SIZE);
            assert_near(seen, seen.clamp(vec2(-100.0, 50.0), vec2(900.0, 950.0)));
            assert_near(camera.to_canvas(seen), corner * SIZE);
        }
    }
}

#[test]
fn bounds_smaller_than_the_view_are_centred() {
    let mut camera = Camera::new(SIZE);
    camera.bounds = Some(Rect::new(0.0, 0.0, 1000.0, 100.0));
    camera.jump(vec2(-50.0, 0.0));
    assert_eq!(camera.view(), Rect::new(0.0, -40.0, 320.0, 180.0));
}

#[test]
fn a_viewport_has_its_own_middle_and_a_turn_is_clockwise() {
    let mut camera = Camera::new(SIZE);
    camera.viewport = Rect::new(160.0, 0.0, 160.0, 180.0);
    (camera.zoom, camera.angle) = (2.0, FRAC_PI_2);
    camera.jump(vec2(1000.0, 0.0));
    assert_eq!(camera.to_world(vec2(240.0, 90.0)), vec2(1000.0, 0.0));
    // The top of the screen now faces east.
    assert_near(camera.to_world(vec2(240.0, 0.0)), vec2(1045.0, 0.0));
    assert_near(camera.view().size(), vec2(90.0, 80.0));
}

#[test]
fn it_interpolates_the_short_way_round_but_not_across_a_jump() {
    let mut camera = Camera::new(SIZE);
    camera.angle = PI - 0.1;
    camera.jump(Vec2::ZERO);
    (camera.zoom, camera.angle) = (3.0, 0.1 - PI);
    camera.follow(vec2(8.0, 0.0));
    let midway = camera.at(0.5);
    assert_eq!(midway.position(), vec2(4.0, 0.0));
    assert_near(vec2(midway.zoom, midway.angle), vec2(2.0, PI));
    camera.jump(vec2(900.0, 0.0));
    assert_eq!(camera.at(0.0).position(), vec2(900.0, 0.0));
}

#[test]
fn a_shake_shows_dies_down_and_leaves_aiming_alone() {
    let mut camera = Camera::new(SIZE);
    camera.shake(6.0, 30);
    camera.shake(1.0, 2);
    let mut offsets = Vec::new();
    for _ in 0..31 {
        camera.follow(camera.position());
        assert_eq!(camera.to_world(Vec2::ZERO), Vec2::ZERO);
        offsets.push(camera.at(1.0).to_world(Vec2::ZERO).abs().max_element());
    }
    assert!(offsets[2..10].iter().any(|&offset| offset > 3.0));
    assert!(offsets.iter().all(|&offset| offset <= 6.0));
    assert!(offsets[25..].iter().all(|&offset| offset <= 1.01));
    assert_eq!(offsets[30], 0.0);
}

#[test]
fn a_zoom_of_nothing_still_gives_numbers() {
    let mut camera = Camera::new(SIZE);
    camera.zoom = 0.0;
    camera.follow(Vec2::ZERO);
    assert!(camera.to_world(Vec2::ONE).is_finite());
}

/// Replays hold hashes of cameras and saves hold their fields, so neither may ever change.
#[test]
fn its_results_and_its_saved_form_are_fixed() {
    let (mut camera, mut rng) = (Camera::new(SIZE), Rng::new(7));
    camera.bounds = Some(Rect::new(0.0, 0.0, 2000.0, 1500.0));
    (camera.lag, camera.dead_zone) = (5.0, vec2(30.0, 20.0));
    camera.shake(4.0, 600);
    let mut aims = Vec::new();
    for _ in 0..500 {
        (camera.zoom, camera.angle) = (rng.between(0.5, 3.0), rng.between(-9.0, 9.0));
        camera.follow(vec2(rng.between(0.0, 2000.0), rng.between(0.0, 1500.0)));
        aims.push(camera.to_world(vec2(17.0, 140.0)));
    }
    assert_eq!(hash(&(&camera, aims)), 6_126_004_824_320_773_251);

    let saved = r#"{"zoom":1.0,"angle":0.0,"lag":0.0,"dead_zone":[0.0,0.0],"bounds":null,
        "viewport":[0.0,0.0,320.0,180.0],
        "previous":{"position":[160.0,90.0],"zoom":1.0,"angle":0.0,"jolt":[0.0,0.0]},
        "current":{"position":[160.0,90.0],"zoom":1.0,"angle":0.0,"jolt":[0.0,0.0]},
        "shake":{"pixels":0.0,"ticks_left":0,"rng":0}}"#;
    assert_eq!(Camera::new(SIZE), serde_json::from_str(saved).unwrap());
    let json = serde_json::to_string(&camera).unwrap();
    assert_eq!(camera, serde_json::from_str(&json).unwrap());
}
