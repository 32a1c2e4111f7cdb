use crate::desk::Desk;
use std::fs;

#[test]
fn a_headless_monkey_and_its_replay_print_the_same_line() {
    let desk = Desk::without_display();
    for game in ["blank", "jrpg", "probe"] {
        let recorded = desk.run(
            game,
            "--headless --monkey --seed 7 --ticks 100000 --record r",
        );
        assert!(
            recorded.0 == 0 && recorded.1.starts_with("ticks=100000 hash="),
            "{recorded:?}"
        );
        assert_eq!(desk.run(game, "--headless --replay r"), recorded);
        assert_ne!(
            desk.run(game, "--headless --monkey --seed 8 --ticks 100000"),
            recorded
        );
    }
    assert!(
        !desk.path("probe").exists(),
        "a monkey or a replay wrote a save"
    );
}

#[test]
fn each_failure_has_a_plain_message_and_an_exit_code() {
    let desk = Desk::without_display();
    desk.run("blank", "--headless --ticks 1 --record blank.replay");
    for (args, code, message) in [
        ("", 1, "no display"),
        ("--fast", 2, "invalid option '--fast'"),
        ("--headless --replay gone", 1, "gone: cannot be read"),
        (
            "--headless --replay blank.replay",
            1,
            "a replay of `tickquad-blank`, not of `probe`",
        ),
        (
            "--headless --ticks 1 --record assets/note.txt/r",
            1,
            "cannot be written",
        ),
    ] {
        assert_eq!(desk.run("probe", args).0, code, "{args}");
        assert!(desk.errors().contains(message), "{}", desk.errors());
    }
    fs::remove_file(desk.path("assets/beep.wav")).unwrap();
    assert_eq!(desk.run("probe", "--headless --ticks 1").0, 1);
    assert_eq!(
        desk.errors(),
        "error: beep.wav: no such file in the assets folder\n"
    );
}
