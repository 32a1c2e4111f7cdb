//! How fast the JRPG's release build replays, against real time: `cargo bench --bench replay`.
//! The time includes starting the process and loading. The run fails below 5,000 times.

use std::process::Command;
use std::time::Instant;

fn output(command: &mut Command) -> String {
    let output = command
        .stderr(std::process::Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

fn main() {
    let cargo = |args: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args(args.split(' '));
        command
    };
    let built = output(&mut cargo(
        "build -q --release -p jrpg --message-format=json",
    ));
    let executable = |line| {
        Some(
            serde_json::from_str::<serde_json::Value>(line).ok()?["executable"]
                .as_str()?
                .to_owned(),
        )
    };
    let game = built.lines().find_map(executable).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let play = |args: &str| {
        output(
            Command::new(&game)
                .args(args.split(' '))
                .current_dir(&folder),
        )
    };

    play("--headless --monkey --seed 7 --ticks 216000 --record monkey");
    output(
        cargo("test -q -p jrpg plays_to_the_ending")
            .env("TICKQUAD_RECORD", folder.path().join("ending")),
    );
    let least_time = |args: &str| {
        let run = |_| {
            let start = Instant::now();
            let line = play(args);
            (start.elapsed(), line)
        };
        (0..7).map(run).min().unwrap()
    };
    let (loading, _) = least_time("--headless --ticks 1");
    println!("starting and loading: {loading:.1?}");
    let speeds = [
        ("monkey", "an hour of monkey play"),
        ("ending", "title to ending"),
    ]
    .map(|(file, what)| {
        let (time, line) = least_time(&format!("--headless --replay {file}"));
        let ticks: f64 = line.split(['=', ' ']).nth(1).unwrap().parse().unwrap();
        let speed = ticks / 60.0 / time.as_secs_f64();
        println!("{what}: {ticks} ticks in {time:.1?}, {speed:.0} times real time");
        speed
    });
    std::process::exit(i32::from(speeds.iter().any(|&speed| speed < 5000.0)));
}
