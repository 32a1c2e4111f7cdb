//! `--shrink`, `--check` and `--gif`, on the faults planted in `faults.rs`.

use crate::desk::{Desk, program, wait_for};
use std::fs;

/// The exit code and all that is printed, with `fault` planted.
fn run(desk: &Desk, fault: &str, args: &str) -> (i32, String) {
    let mut command = desk.game("faults");
    let output = command
        .env("FAULT", fault)
        .args(args.split(' '))
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn a_check_names_the_tick_and_field_of_each_kind_of_fault() {
    let shelf = Desk::without_display();
    let other = shelf.path("other");
    fs::copy(program("faults"), &other).unwrap();
    let check = |(fault, expected): (&str, &str)| {
        let desk = Desk::without_display();
        std::os::unix::fs::symlink(&other, desk.path("other")).unwrap();
        let (code, printed) = run(
            &desk,
            fault,
            "--check --monkey --ticks 600 --against ./other",
        );
        assert!(
            code == 1 && printed.starts_with(expected),
            "{fault}: {printed}"
        );
        assert_eq!(
            printed.contains("`snapshot`"),
            fault == "snapshot",
            "{printed}"
        );
    };
    let faults = [
        ("order", "tick 412: enemies[3].target was "),
        ("static", "tick 412: enemies[3].target was 7, then 8\n"),
        ("once", "tick 412: enemies[3].target was "),
        ("date", "tick 412: enemies[3].target was "),
        ("stopwatch", "tick 412: enemies[3].target was 0, then "),
        ("snapshot", "tick 413: enemies[3].target was 7, then 0\n"),
        (
            "build",
            "tick 412: enemies[3].target was 0, then 1\nThat is this build",
        ),
    ];
    std::thread::scope(|scope| faults.map(|fault| drop(scope.spawn(move || check(fault)))));
}

#[test]
fn a_sound_game_passes_the_check_by_monkey_and_by_replay() {
    let desk = Desk::without_display();
    let by_monkey = run(&desk, "", "--check --monkey --ticks 600 --record r");
    assert!(
        by_monkey.0 == 0 && by_monkey.1.contains("is repeatable"),
        "{by_monkey:?}"
    );
    assert_eq!(run(&desk, "", "--check --replay r"), by_monkey);
    let (code, changed) = run(&desk, "build", "--check --replay r");
    assert!(code == 1 && changed.contains("diverged"), "{changed}");
}

#[test]
fn a_crash_comes_down_to_its_two_presses_and_a_test() {
    let desk = Desk::without_display();
    for (fault, wait) in [("crash", ""), ("late", "    play.wait(19994);\n")] {
        let crashed = run(
            &desk,
            fault,
            "--headless --monkey --seed 7 --ticks 900000 --record r",
        );
        assert_eq!(crashed.0, 101, "{crashed:?}");
        let (code, printed) = run(&desk, fault, "--headless --shrink r --record small");
        let test = format!(
            "    let mut play = tickquad::Harness::<Faulty>::with_seed(tickquad::config!(), 7);\n{wait}    \
             play.press(Action::new(\"Jump\"));\n    play.wait(6);\n    play.press(Action::CANCEL);\n}}"
        );
        assert!(code == 0 && printed.contains(&test), "{printed}");
        let (code, again) = run(&desk, fault, "--headless --replay small");
        assert!(code == 101 && again.contains("cancelled a jump"), "{again}");
    }
    let (code, printed) = run(&desk, "", "--shrink small --record smaller");
    assert!(
        code == 1 && printed.contains("without a panic"),
        "{printed}"
    );
}

#[test]
fn a_monkey_starts_where_a_replay_ends() {
    let desk = Desk::without_display();
    let first = run(&desk, "", "--headless --monkey --ticks 500 --record r");
    let on = |seed| {
        run(
            &desk,
            "",
            &format!("--headless --replay r --monkey --seed {seed} --ticks 900 --record both"),
        )
    };
    let (one, two) = (on(1), on(2));
    assert!(one != two && two.1.starts_with("ticks=900 "), "{two:?}");
    assert_eq!(run(&desk, "", "--headless --replay both"), two);
    assert_eq!(
        run(&desk, "", "--headless --replay both --ticks 500"),
        first
    );
    assert_eq!(
        run(&desk, "", "--headless --replay r --monkey --ticks 400").0,
        1
    );
}

/// A frame's start, in hundredths of a second, and its RGBA pixels.
type Still = (usize, Vec<u8>);

/// A GIF's size and frames. The last entry is the end.
fn watch(file: &[u8]) -> ((usize, usize), Vec<Still>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut gif = options.read_info(file).unwrap();
    let (width, height) = (usize::from(gif.width()), usize::from(gif.height()));
    let (mut time, mut screen, mut frames) = (0, vec![0; width * height * 4], Vec::new());
    while let Some(frame) = gif.read_next_frame().unwrap() {
        let pixels = screen[usize::from(frame.top) * width * 4..].chunks_mut(4);
        for (old, new) in pixels
            .zip(frame.buffer.chunks(4))
            .filter(|(_, new)| new[3] > 0)
        {
            old.copy_from_slice(new);
        }
        frames.push((time, screen.clone()));
        time += usize::from(frame.delay);
    }
    assert_eq!(gif.repeat(), gif::Repeat::Infinite);
    frames.push((time, screen));
    ((width, height), frames)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_gif_has_the_true_speed_and_crisp_letterboxed_pixels() {
    let desk = Desk::new();
    let recorded = run(&desk, "", "--headless --monkey --ticks 300 --record r");
    let filmed = run(
        &desk,
        "",
        "--replay r --from 100 --ticks 160 --gif out.gif --size 640x500",
    );
    assert!(
        recorded.0 == 0 && filmed.1.starts_with("ticks=160 "),
        "{filmed:?}"
    );
    let (size, mut frames) = watch(&fs::read(desk.path("out.gif")).unwrap());
    assert_eq!((size, frames.pop().unwrap().0), ((640, 500), 100));
    assert!(frames.len() > 25);
    for (time, pixels) in frames {
        let (pixels, _) = pixels.as_chunks::<4>();
        let count = |colour| pixels.iter().filter(|&&pixel| pixel == colour).count();
        assert_eq!(
            (count([255; 4]), count([0, 0, 0, 255])),
            (20 * 20, 640 * 140)
        );
        let corner = pixels.iter().position(|&pixel| pixel == [255; 4]).unwrap();
        assert_eq!(corner / 640, 70 + 160);
        assert!(
            (corner % 640).abs_diff(200 + time * 120 / 100) <= 1,
            "at {time}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn f10_films_the_play_so_far_and_the_game_goes_on() {
    let desk = Desk::new();
    let game = desk.play("probe", "");
    game.until(|frame| frame["ticks"].as_u64() > Some(30));
    desk.xdotool("key F10");
    wait_for("the clip", || desk.path("clip-1.gif").exists());
    let (size, frames) = watch(&fs::read(desk.path("clip-1.gif")).unwrap());
    assert!(size == (640, 360) && frames.last().unwrap().0 >= 50);
    desk.xdotool("key z");
    game.until(|frame| frame["state"]["confirms"] == 1);
}
