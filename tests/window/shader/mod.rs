//! Shaders, layers, passes and cameras, by the pixels of `card.rs` and `smooth.rs`.

use crate::desk::{Desk, wait_for};
use macroquad::prelude::{Vec2, vec2};
use std::fs;
use tickquad::Canvas;

/// What is checked, its place on the canvas, and its colour.
type Spot = (String, f32, f32, [u8; 3]);

const PAINT: &str = include_str!("assets/paint.glsl");

fn desk() -> Desk {
    let desk = Desk::new();
    fs::write(desk.path("assets/paint.glsl"), PAINT).unwrap();
    desk.copy("tests/window/shader/assets/cycle.glsl", "assets/cycle.glsl");
    desk
}

/// The names of the spots that are wrong in `shot.png`, with the colours found.
fn faults(desk: &Desk, window: Vec2) -> Vec<(String, [u8; 3])> {
    faults_of(include_str!("card.json"), desk, window)
}

fn faults_of(spots: &str, desk: &Desk, window: Vec2) -> Vec<(String, [u8; 3])> {
    let image = desk.image("shot.png");
    assert_eq!(vec2(image.width.into(), image.height.into()), window);
    let canvas = Canvas::pixel_perfect(vec2(320.0, 180.0), window);
    let mut spots: Vec<Spot> = serde_json::from_str(spots).unwrap();
    if canvas.viewport().x > 0.0 {
        spots.push(("the bar beside the particle".into(), 320.5, 130.0, [0; 3]));
    }
    let mut faults = Vec::new();
    for (name, x, y, wanted) in spots {
        let at = (canvas.viewport().point() + vec2(x, y) * canvas.scale()).as_uvec2();
        let [r, g, b, _] = image.get_image_data()[at.y as usize * image.width() + at.x as usize];
        if (0..3).any(|channel| [r, g, b][channel].abs_diff(wanted[channel]) > 2) {
            faults.push((name, [r, g, b]));
        }
    }
    faults
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_card_is_right_in_a_screenshot_and_after_resizing() {
    let desk = desk();
    assert_eq!(desk.run("card", "--ticks 3 --screenshot shot.png").0, 0);
    assert_eq!(faults(&desk, vec2(640.0, 360.0)), []);
    for problem in ["`inc` is given a value", "`ink` is of another type"] {
        assert_eq!(desk.errors().matches(problem).count(), 1);
    }

    let mut game = desk.play("card", "--screenshot shot.png");
    game.frame();
    for (size, scale) in [("1300 800", 4), ("330 500", 1), ("1001 701", 3)] {
        desk.xdotool(&format!("getactivewindow windowsize --sync {size}"));
        game.until(|frame| frame["scale"] == scale);
    }
    desk.xdotool("key alt+F4");
    assert_eq!(game.finish().0, 0);
    assert_eq!(faults(&desk, vec2(1001.0, 701.0)), []);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_saved_shader_shows_and_a_broken_one_keeps_the_last() {
    let desk = desk();
    let mut game = desk.play("card", "--screenshot shot.png");
    game.frame();
    // It no longer declares `count`: the warning tells that it is in use.
    let edited = PAINT.replace("uniform int count;", "const int count = 1;");
    fs::write(desk.path("assets/paint.glsl"), edited).unwrap();
    wait_for("the reload", || desk.errors().contains("`count`"));

    let broken = PAINT.replace("vec4(sum,", "vec4(summ,");
    fs::write(desk.path("assets/paint.glsl"), broken).unwrap();
    wait_for("the error", || desk.errors().contains("paint.glsl:15: "));
    desk.xdotool("key alt+F4");
    assert_eq!(game.finish().0, 0);
    let changed = ("an array and an int".into(), [255, 0, 0]);
    assert_eq!(faults(&desk, vec2(640.0, 360.0)), [changed]);

    assert_eq!(desk.run("card", "--ticks 3").0, 1);
    let errors = desk.errors();
    assert!(
        errors.contains("paint.glsl:15: `summ' undeclared"),
        "{errors}"
    );
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_panic_inside_a_layer_and_a_shader_still_shows_the_error_screen() {
    let desk = desk();
    let mut game = desk.play("card", "--screenshot shot.png");
    game.frame();
    desk.xdotool("key x");
    wait_for("the error screen", || desk.path("shot.png").exists());
    desk.xdotool("key alt+F4");
    assert_eq!(game.finish().0, 101);
    let [r, g, b, _] = desk.image("shot.png").get_image_data()[0];
    assert!(r > 2 * g && r > 2 * b, "{r} {g} {b} is not dark red");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn more_shaders_than_macroquad_has_room_for_are_refused() {
    let desk = desk();
    for number in 0..30 {
        fs::write(desk.path(&format!("assets/{number}.glsl")), PAINT).unwrap();
    }
    assert_eq!(desk.run("card", "--ticks 3").0, 1);
    assert!(desk.errors().contains(".glsl: too many shaders"));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_smooth_card_is_right() {
    let desk = Desk::new();
    desk.copy("tests/window/shader/assets/own.glsl", "assets/own.glsl");
    for name in ["red-blue.png", "stripes.png", "white-square.png"] {
        desk.copy(
            &format!("tests/library/images/{name}"),
            &format!("assets/{name}"),
        );
    }
    assert_eq!(desk.run("smooth", "--ticks 3 --screenshot shot.png").0, 0);
    assert_eq!(
        faults_of(include_str!("smooth.json"), &desk, vec2(640.0, 360.0)),
        []
    );
}
