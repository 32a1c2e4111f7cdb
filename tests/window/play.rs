use crate::desk::{Desk, wait_for};
use serde_json::{Value, json};
use std::{fs, thread::sleep, time::Duration};

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn keys_walk_the_hero_and_the_session_replays() {
    let desk = Desk::new();
    let mut game = desk.play("jrpg", "--seed 1 --record r");
    wait_for("the first tick", || desk.path("r").exists());
    // New game, and skip the introduction; then two steps left, and Save on the pause screen.
    let keys = "Return ".repeat(7) + "Left Left Escape Down Down Return Down Up Return";
    for key in keys.split(' ') {
        desk.xdotool(&format!("key {key} sleep 0.5"));
    }
    let save = desk.path("tickquad-jrpg/save.json");
    wait_for("the save", || save.exists());
    let saved: Value = serde_json::from_slice(&fs::read(&save).unwrap()).unwrap();
    assert_eq!(saved["data"]["cell"], json!([17 - 2, 31]));
    desk.xdotool("key alt+F4");
    assert_eq!(game.finish().0, 0);
    assert_eq!(
        desk.errors(),
        "",
        "with no sound device, it should play on in silence"
    );

    fs::remove_file(&save).unwrap();
    let headless = desk.run("jrpg", "--headless --replay r");
    let mut watched = desk.play("jrpg", "--replay r");
    watched.signal("STOP");
    sleep(Duration::from_secs(1));
    watched.signal("CONT");
    assert_eq!((headless.0, watched.finish()), (0, headless));
    assert!(!save.exists());
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn taps_focus_pointer_and_fullscreen() {
    let desk = Desk::new();
    let game = desk.play("probe", "");
    game.frame();
    game.signal("STOP"); // so that all the taps fall within one frame
    desk.xdotool("key --delay 5 --repeat 7 Return");
    game.signal("CONT");
    game.until(|frame| frame["state"]["confirms"] == 7);

    desk.xdotool("getactivewindow windowsize --sync 1000 700");
    game.until(|frame| frame["scale"] == 3.0);
    desk.xdotool("getactivewindow mousemove --window %1 51 86 click 1");
    game.until(|frame| frame["state"]["clicked_at"] == json!([10.0, 2.0]));

    desk.xdotool("key F11");
    game.until(|frame| frame["scale"] == 6.0);
    wait_for("focus", || desk.has_focus());
    desk.xdotool("key F11");
    game.until(|frame| frame["scale"] == 3.0);
    wait_for("focus", || desk.has_focus());

    desk.xdotool("keydown Right");
    game.until(|frame| frame["state"]["x"].as_i64() > Some(5));
    desk.xdotool("getactivewindow windowminimize --sync sleep 0.3 keyup Right");
    let stopped = game.until(|_| true);
    let later =
        game.until(|frame| frame["ticks"].as_u64() > stopped["ticks"].as_u64().map(|n| n + 30));
    assert_eq!(later["state"]["x"], stopped["state"]["x"]);
    assert_eq!(later["state"]["confirms"], 7);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_panic_leaves_a_replay_that_panics_alike() {
    let desk = Desk::new();
    for (keys, hook, replay_flags) in [("1 1", "update", "--headless"), ("2 2", "draw", "")] {
        let mut game = desk.play("probe", "");
        game.frame();
        desk.xdotool(&format!("keydown Right sleep 0.2 keyup Right key {keys}"));
        wait_for("the report", || desk.errors().contains(".replay"));
        desk.xdotool("sleep 0.2 key Escape");
        assert_eq!(game.finish().0, 101);
        let errors = desk.errors();
        let panic = errors.lines().find(|line| line.starts_with(hook)).unwrap();
        let file = errors.split_whitespace().last().unwrap();
        assert_eq!(
            desk.run("probe", &format!("{replay_flags} --replay {file}"))
                .0,
            101
        );
        assert!(
            desk.errors().lines().any(|line| line == panic),
            "{}",
            desk.errors()
        );
    }
    assert_eq!(fs::read_dir(desk.path("probe")).unwrap().count(), 2);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn screenshots_are_crisp_and_errors_show_on_screen() {
    let desk = Desk::new();
    assert!(
        desk.run("probe", "--ticks 3 --screenshot a.png")
            .1
            .starts_with("ticks=3 hash=")
    );
    let (screen, picture) = (desk.image("a.png"), desk.image("assets/picture.png"));
    for (x, y) in (0..64 * 4).flat_map(|x| (0..16 * 4).map(move |y| (x, y))) {
        let source = picture.get_pixel(x / 4, y / 4);
        let expected = if source.a > 0.0 {
            source
        } else {
            screen.get_pixel(900, 600)
        };
        assert_eq!(screen.get_pixel(x, y), expected, "at {x}, {y}");
    }

    fs::write(desk.path("assets/picture.png"), "oops").unwrap();
    assert_eq!(desk.run("probe", "--ticks 3 --screenshot b.png").0, 1);
    assert!(
        desk.errors()
            .starts_with("error: picture.png: not a readable PNG")
    );
    let white = desk
        .image("b.png")
        .get_image_data()
        .iter()
        .filter(|&&p| p == [255; 4])
        .count();
    assert!(white > 1000, "the message is not on screen");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and the DejaVu fonts"]
fn a_dropped_in_font_is_drawn_as_wide_as_it_measures() {
    let desk = Desk::new();
    desk.copy(
        "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf",
        "assets/Font.TTF",
    );
    fs::write(desk.path("assets/note.txt"), "Crème brûlée, Жук").unwrap();
    let measured = desk.start("probe", "").frame()["text_width"]
        .as_f64()
        .unwrap();
    desk.run("probe", "--ticks 3 --screenshot a.png");
    let screen = desk.image("a.png");
    let is_lit = |&x: &u32| (400..470).any(|y| screen.get_pixel(x, y).r > 0.9);
    let drawn = f64::from((400..1280).rfind(is_lit).unwrap()) / 4.0 - 100.0;
    assert!(
        measured > 100.0 && (drawn - measured).abs() < 1.5,
        "{drawn} for {measured}"
    );
}
