use crate::desk::{Desk, wait_for};
use serde_json::Value;
use std::fs;

fn ticks(frame: &Value) -> u64 {
    frame["ticks"].as_u64().unwrap()
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn function_keys_pause_step_rewind_and_restart() {
    let desk = Desk::new();
    let mut game = desk.play("probe", "--record r");
    game.frame();
    let press = |keys: &str| {
        keys.split(' ')
            .for_each(|key| desk.xdotool(&format!("key {key} sleep 0.3")))
    };
    press("F7 F7 F7");
    game.until(|frame| ticks(frame) > 400);
    press("Return F2 F1");
    let paused = game.until(|frame| frame["debug"] == true);
    press("F3");
    game.until(|frame| ticks(frame) == ticks(&paused) + 1);
    press("F8");
    let rewound = game.until(|frame| ticks(frame) == ticks(&paused) + 1 - 300);
    assert_eq!(
        [&paused, &rewound].map(|frame| &frame["state"]["confirms"]),
        [1, 0]
    );

    press("F4 F2");
    let running = game.until(|frame| ticks(frame) > ticks(&rewound));
    assert!(
        running["alpha"].as_f64() > Some(0.999),
        "interpolation is off"
    );
    press("F5");
    let afresh = game.until(|frame| frame["debug"] == false);
    assert_eq!(
        afresh["state"]["confirms"], 1,
        "the real save outlives a rewind"
    );
    desk.xdotool("key alt+F4");
    assert_eq!(
        (
            game.finish().0,
            desk.run("probe", "--headless --replay r").0
        ),
        (0, 0)
    );
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_saved_file_shows_and_a_broken_one_keeps_the_last() {
    let desk = Desk::new();
    let game = desk.play("probe", "");
    game.frame();
    fs::write(desk.path("assets/note.txt"), "second").unwrap();
    let before = game.until(|frame| frame["note"] == "second");

    let picture = fs::read(desk.path("assets/picture.png")).unwrap();
    fs::write(
        desk.path("assets/picture.png"),
        &picture[..picture.len() / 2],
    )
    .unwrap();
    wait_for("the error", || {
        desk.errors().contains("not reloaded: picture.png")
    });
    game.until(|frame| frame["width"] == 64.0);

    desk.copy("assets/blank/icon.png", "assets/picture.png");
    assert!(ticks(&game.until(|frame| frame["width"] == 32.0)) > ticks(&before));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_error_screen_retries_when_the_file_is_there() {
    let desk = Desk::new();
    fs::remove_file(desk.path("assets/note.txt")).unwrap();
    let game = desk.play("probe", "");
    wait_for("the error", || {
        desk.errors().contains("note.txt: no such file")
    });
    fs::write(desk.path("assets/note.txt"), "at last").unwrap();
    assert_eq!(game.frame()["note"], "at last");
}
