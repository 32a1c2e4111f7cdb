//! Doors, the date and the clipboard in a real window, and the flags that work on rounds.

use crate::desk::{Desk, Running};
use serde_json::json;

fn output(desk: &Desk, program: &str, args: &str) -> String {
    let output = desk.command(program).args(args.split(' ')).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip"]
fn what_comes_from_outside_replays_and_nothing_is_sent_again() {
    let desk = Desk::new();
    let before = output(&desk, "date", "-u +%F");
    let mut game = desk.play("door_probe", "--record r");
    let today = game.frame()["today"].as_str().unwrap().to_owned();
    assert!((before + &output(&desk, "date", "-u +%F")).contains(&today));

    desk.xdotool("key Right Up");
    game.until(|frame| frame["heard"] == json!(["HELLO"]));
    let read = "-o -selection clipboard";
    assert_eq!(output(&desk, "xclip", read), "copied é");

    let copy = |text: &str| {
        std::fs::write(desk.path("text"), text).unwrap();
        let args = ["-quiet", "-selection", "clipboard", "text"];
        let owner = Running::start(desk.command("xclip").args(args));
        crate::desk::wait_for("xclip", || output(&desk, "xclip", read) == text);
        owner
    };
    let _owner = copy("from afar");
    desk.xdotool("key Left");
    game.until(|frame| frame["heard"][1] == "from afar");
    desk.xdotool("key --delay 0 ctrl+v");
    game.until(|frame| frame["heard"][2] == "from afar");

    let _owner = copy("a password");
    desk.xdotool("key Down");
    game.until(|frame| frame["deaf"] == true);
    desk.xdotool("key ctrl+v");
    let ticks = game.frame()["ticks"].as_u64().unwrap();
    game.until(|frame| frame["ticks"].as_u64() > Some(ticks + 70));
    desk.xdotool("key alt+F4");
    assert_eq!(game.finish().0, 0);
    assert!(desk.errors().contains("the door was used"));

    let file = std::fs::read(desk.path("r")).unwrap();
    assert!(!String::from_utf8_lossy(&file).contains("password"));
    assert_eq!(desk.run("door_probe", "--headless --replay r").0, 0);
    assert_eq!(desk.errors(), "");
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn the_explorer_prints_a_code_draws_a_dead_end_and_records_a_panic() {
    let desk = Desk::new();
    let args = "--headless --explore --seconds 1 --record crash".split(' ');
    let ended = desk.game("door_probe").args(args).output().unwrap();
    let printed = String::from_utf8(ended.stdout).unwrap();
    assert!(printed.contains("2: unfinished. It reached 51 places"));
    assert!(printed.contains("(50, 90). This is no proof"), "{printed}");
    assert!(desk.image("explored-2.png").width > 50);
    assert_eq!(desk.run("door_probe", "--headless --replay crash").0, 101);
    assert!(desk.errors().contains("a pit"));

    let first = printed.lines().next().unwrap();
    let (ticks, code) = first[3..].split_once(" code=").unwrap();
    std::fs::write(desk.path("comment.txt"), &printed).unwrap();
    for run in [code, "comment.txt"] {
        let ended = desk.run("door_probe", &format!("--headless --run {run}"));
        assert_eq!(ended, (0, format!("score=100 {ticks} won")));
    }
    let cut = format!("--headless --run {}", &code[..20]);
    assert_eq!(desk.run("door_probe", &cut).0, 1);
    assert!(desk.errors().contains("cut short"));
    assert_eq!(desk.run("door_probe", "--headless --run gone.txt").0, 1);
    assert!(desk.errors().contains("no such file"));

    let game = desk.play("door_probe", &format!("--run {code}"));
    game.until(|frame| frame["x"] == 100);
    desk.xdotool("key Home");
    game.until(|frame| frame["x"] == 0);
    desk.xdotool("key End");
    game.until(|frame| frame["x"] == 100);
}
