use crate::desk::Desk;
use serde_json::json;

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and setxkbmap"]
fn keys_go_by_their_place_and_type_by_the_layout() {
    // X11's numbers for the places of W, A and the slash on a US keyboard.
    let keys = [(25, "W"), (38, "A"), (61, "/")];
    for (layout, typed) in [("ru", "цф."), ("fr", "zq!"), ("us", "wa/")] {
        let desk = Desk::new();
        let status = desk.command("setxkbmap").arg(layout).status().unwrap();
        assert!(status.success());
        let game = desk.play("input_probe", "");
        game.until(|frame| frame["ticks"].as_u64() > Some(1));
        for (number, name) in keys {
            desk.xdotool(&format!("key {number}"));
            game.until(|frame| frame["controls"].as_array().unwrap().last() == Some(&json!(name)));
        }
        let frame = game.until(|frame| frame["typed"] == typed);
        assert_eq!(frame["controls"], json!(["W", "A", "/"]), "{layout}");
        desk.xdotool("keydown 25");
        game.until(|frame| frame["movement"] == json!([0.0, -1.0]));
        desk.xdotool("keyup 25");
        game.until(|frame| frame["movement"] == json!([0.0, 0.0]));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_field_and_a_gui_keep_their_input_and_the_session_replays() {
    let desk = Desk::new();
    let mut game = desk.play("input_probe", "--record r");
    desk.xdotool("key Tab");
    game.until(|frame| frame["typing"] == true);
    desk.xdotool("key S o p h x BackSpace i e ctrl+v Return");
    assert_eq!(game.until(|frame| frame["name"] == "Sophie")["pauses"], 0);

    // The first is on the panel.
    for place in [20, 400] {
        desk.xdotool(&format!(
            "getactivewindow mousemove --window %1 {place} 20 click 1"
        ));
        game.until(|frame| frame["pointer"][0] == f64::from(place / 4));
        let ticks = game.frame()["ticks"].as_u64().unwrap();
        game.until(|frame| frame["ticks"].as_u64() > Some(ticks + 30));
    }
    let frame = game.until(|frame| frame["clicks"] != json!([]));
    assert_eq!(frame["clicks"].as_array().unwrap().len(), 1);
    assert_eq!(frame["clicks"][0][0], 100.0);
    desk.xdotool("click 4 click 4 click 4 click 5");
    game.until(|frame| frame["wheel"] == 2);
    desk.xdotool("key alt+F4");
    assert_eq!(game.finish().0, 0);
    assert_eq!(
        desk.run("input_probe", "--headless --replay r").0,
        0,
        "{}",
        desk.errors()
    );
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_restart_knows_where_the_mouse_rests() {
    let desk = Desk::new();
    let game = desk.play("input_probe", "");
    desk.xdotool("getactivewindow mousemove --window %1 400 200 key a");
    let before = game.until(|frame| frame["typed"] == "a" && frame["pointer"][0] == 100.0);
    desk.xdotool("key F5");
    game.until(|frame| frame["typed"] == "" && frame["pointer"] == before["pointer"]);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_drag_outlasts_leaving_the_window_and_each_release_has_its_own_place() {
    let desk = Desk::new();
    let game = desk.play("input_probe", "");
    game.until(|frame| frame["ticks"].as_u64() > Some(1));
    // The canvas's 320 pixels are 4 wide, so 330 is outside the window.
    let to = |x: i32| format!("mousemove --window %1 {} 400", 4 * x);
    let go = |x: i32| {
        desk.xdotool(&format!("getactivewindow {}", to(x)));
        game.until(|frame| frame["pointer"][0] == f64::from(x))
    };
    go(100);
    desk.xdotool("mousedown 1");
    game.until(|frame| frame["clicks"] != json!([]));
    for x in [330, 200, 340] {
        assert_eq!(go(x)["releases"], json!([]));
    }
    desk.xdotool("mouseup 1");
    game.until(|frame| frame["releases"] == json!([340.0]));

    go(100);
    desk.xdotool("mousedown 1");
    // The window manager holds up a press, and X11 merges the moves that come meanwhile.
    game.until(|frame| frame["clicks"].as_array().unwrap().len() == 2);
    let [onto, past] = [150, 250].map(to);
    desk.xdotool(&format!("getactivewindow {onto} mouseup 1 {past}"));
    let frame = game.until(|frame| frame["pointer"][0] == 250.0);
    assert_eq!(frame["releases"], json!([340.0, 150.0]));
}
