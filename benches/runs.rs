//! How fast the platformer's release build explores its levels and reports on 1,000 runs:
//! `cargo bench --bench runs`.

mod release;

use release::{build, run};
use std::fs;
use std::time::Instant;
use tickquad_record::round::Run;

const ID: &str = "tickquad-platformer";

fn main() {
    let game = build(env!("CARGO_MANIFEST_DIR").as_ref(), "platformer");
    let folder = tempfile::tempdir().unwrap();
    let timed = |args: &str| {
        let start = Instant::now();
        (run(folder.path(), &game, args), start.elapsed())
    };

    let mut runs = Vec::new();
    for seed in 0..5 {
        let (printed, took) = timed(&format!("--headless --explore --seed {seed}"));
        println!("seed {seed}: all the levels are finished in {took:.1?}");
        runs.extend(Run::all_in(&printed, ID).map(Result::unwrap));
    }

    // A code that appears twice is played once, so each gets a name of its own.
    let (mut comments, mut ticks) = (String::new(), 0);
    for (number, mut run) in (0..1000).zip(runs.into_iter().cycle()) {
        run.name = format!("Player {number}");
        comments += &format!("<p>Beat this! {}</p>\n", run.code(ID));
        ticks += run.past.ticks();
    }
    fs::write(folder.path().join("comments.html"), comments).unwrap();
    let (printed, took) = timed("--report comments.html");
    let seconds = f64::from(ticks) / 60.0;
    println!(
        "{} They hold {seconds:.0} s of play, and took {took:.1?}: {:.0} times real time",
        printed.trim(),
        seconds / took.as_secs_f64()
    );
}
