use crate::desk::{Desk, Running, wait_for};
use serde_json::Value;
use std::fs::File;
use std::process::Stdio;

fn ticks(frame: &Value) -> u64 {
    frame["ticks"].as_u64().unwrap()
}

/// Opens the timeline, and returns the tick at which it stopped the game.
fn open(desk: &Desk, game: &Running) -> u64 {
    desk.xdotool("key F9");
    ticks(&game.until(|frame| frame["scale"] == 2.0))
}

/// Does something with the mouse at a place in the 1280x720 window, and lets the game see it.
fn mouse(desk: &Desk, game: &Running, (x, y): (u32, u32), action: &str) {
    for command in [
        &format!("getactivewindow mousemove --window %1 {x} {y}"),
        action,
    ] {
        desk.xdotool(command);
        game.until(|_| true);
        for _ in 0..3 {
            game.frame();
        }
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_timeline_scrubs_loops_and_takes_clicks_only_while_open() {
    const BAR: u32 = 596;
    const LOOP_STRIP: u32 = 622;
    let desk = Desk::new();
    let game = desk.play("probe", "");
    game.until(|frame| ticks(frame) > 120);
    mouse(&desk, &game, (640, BAR), "click 1");
    let clicked = game.until(|frame| frame["state"]["clicked_at"][0] == 160.0);

    let end = open(&desk, &game);
    desk.xdotool("key Left");
    game.until(|frame| ticks(frame) < end);
    mouse(&desk, &game, (640, BAR), "mousedown 1");
    game.until(|frame| ticks(frame).abs_diff(end / 2) <= 2);
    mouse(&desk, &game, (0, 100), "mouseup 1");
    game.until(|frame| ticks(frame) == 0);

    // Eight seconds span the window, so this is from tick 16 to tick 54.
    mouse(&desk, &game, (50, LOOP_STRIP), "mousedown 1");
    mouse(&desk, &game, (150, LOOP_STRIP), "mouseup 1");
    for _ in 0..2 {
        let late = ticks(&game.until(|frame| ticks(frame) > 25));
        let again = ticks(&game.until(|frame| ticks(frame) < late));
        assert!(again >= 15 && late <= 55, "from {late} to {again}");
    }

    mouse(&desk, &game, (640, BAR), "mousedown 1");
    mouse(&desk, &game, (1279, BAR), "mouseup 1");
    game.until(|frame| ticks(frame) == end);
    desk.xdotool("key Return");
    let playing = game.until(|frame| ticks(frame) > end + 10);
    assert_eq!(
        playing["state"], clicked["state"],
        "the game heard the timeline's input"
    );
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_timeline_reaches_the_end_of_a_replay() {
    let desk = Desk::new();
    desk.run("probe", "--headless --ticks 50000 --record r");
    let game = desk.play("probe", "--replay r");
    game.frame();
    open(&desk, &game);
    desk.xdotool("key End");
    game.until(|frame| ticks(frame) == 50_000);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_restart_keeps_the_switches_and_leaves_the_focus_with_the_editor() {
    let desk = Desk::new();
    let mut game = desk.start_as_cargo_dev();
    wait_for("a window", || desk.has_focus());
    game.until(|frame| ticks(frame) > 10);
    desk.xdotool("key F2 key F1");
    let paused = game.until(|frame| frame["debug"] == true);

    let games = desk.focused_window();
    let _editor = desk.start("probe", "");
    wait_for("the editor", || {
        ![&games[..], &[]].contains(&&*desk.focused_window())
    });
    let editors = desk.focused_window();
    drop(game.child.stdin.take());
    assert_eq!(game.finish().0, 0);

    let game = desk.start_as_cargo_dev();
    for _ in 0..20 {
        let frame = game.frame();
        assert!(ticks(&frame) == ticks(&paused) && frame["debug"] == true);
    }
    wait_for("the focus", || desk.focused_window() == editors);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_restart_keeps_the_place_of_a_window_that_was_resized_last() {
    let desk = Desk::new();
    let geometry = || {
        let mut xdotool = desk.command("xdotool");
        let printed = xdotool
            .args(["getactivewindow", "getwindowgeometry"])
            .output();
        let printed = String::from_utf8(printed.unwrap().stdout).unwrap();
        // Without the window's id.
        String::from_iter(printed.lines().skip(1))
    };
    let mut game = desk.start_as_cargo_dev();
    wait_for("a window", || desk.has_focus());
    game.frame();
    desk.xdotool("getactivewindow windowmove --sync 200 150 windowsize --sync 640 360");
    game.until(|frame| frame["scale"] == 2.0);
    let before = geometry();
    drop(game.child.stdin.take());
    assert_eq!(game.finish().0, 0);

    let _game = desk.start_as_cargo_dev();
    wait_for(&before, || geometry() == before);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_crash_after_a_resume_replays_and_shrinks() {
    let desk = Desk::new();
    let mut game = desk.start_as_cargo_dev();
    wait_for("a window", || desk.has_focus());
    game.until(|frame| ticks(frame) > 10);
    // Half of what it takes to crash.
    desk.xdotool("key 1");
    game.until(|frame| frame["state"]["typed"] == "1");
    drop(game.child.stdin.take());
    assert_eq!(game.finish().0, 0);

    let mut command = desk.game("probe");
    command.env("TICKQUAD_RESUME", desk.path("resume"));
    command.stderr(File::create(desk.path("stderr")).unwrap());
    let game = Running::start(command.args(["--record", "r"]).stdin(Stdio::piped()));
    let resumed = ticks(&game.frame());
    wait_for("the window", || desk.has_focus());
    desk.xdotool("key Left key Right");
    game.until(|frame| ticks(frame) > resumed + 30);
    desk.xdotool("key 1");
    wait_for("the panic", || desk.errors().contains("The replay"));
    drop(game);

    assert_eq!(desk.run("probe", "--headless --replay r").0, 101);
    assert_eq!(desk.run("probe", "--shrink r --record small").0, 0);
    assert_eq!(desk.run("probe", "--headless --replay small").0, 101);
    assert!(desk.errors().contains("update broke at x=0"));
    let check = format!("--check --replay r --ticks {}", resumed + 20);
    assert_eq!(desk.run("probe", &check).0, 0, "{}", desk.errors());
}
