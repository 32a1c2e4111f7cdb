//! How fast the JRPG's release build loads and replays, beside that of the first release, which it
//! builds from git's history: `cargo bench --bench replay`.
//! The run fails if a ratio is past its bound.

mod release;

use release::{build, run};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

const FIRST_RELEASE: &str = "68ba106";
/// A monkey can spend its hour in a menu, so one alone says little.
const SEEDS: [u64; 3] = [1, 2, 7];
const HOUR: u64 = 216_000;

fn main() {
    let (root, scratch) = (env!("CARGO_MANIFEST_DIR"), env::temp_dir());
    // Outside this checkout, whose cargo settings would apply to it.
    let old = scratch.join(format!("tickquad-{FIRST_RELEASE}"));
    if !old.join("Cargo.toml").exists() {
        fs::create_dir_all(&old).unwrap();
        let archive = Command::new("git")
            .args(["-C", root, "archive", FIRST_RELEASE])
            .output();
        fs::write(old.join("all.tar"), archive.unwrap().stdout).unwrap();
        run(&old, "tar", "xf all.tar");
    }
    let games = [root.as_ref(), old.as_path()].map(|checkout| {
        let game = build(checkout, "jrpg");
        let folder = tempfile::tempdir().unwrap();
        for seed in SEEDS {
            let args = format!("--headless --monkey --seed {seed} --ticks {HOUR} --record {seed}");
            run(folder.path(), &game, &args);
        }
        (game, folder)
    });

    // The least of 21 runs of each, taken in turn.
    let time = |args: &str| {
        let mut least = [Duration::MAX; 2];
        for _ in 0..21 {
            for ((game, folder), least) in games.iter().zip(&mut least) {
                let start = Instant::now();
                run(folder.path(), game, args);
                *least = start.elapsed().min(*least);
            }
        }
        least
    };
    let hours = SEEDS.map(|seed| time(&format!("--headless --replay {seed}")));
    let mean = |game: usize| hours.iter().map(|it| it[game]).sum::<Duration>() / hours.len() as u32;
    // Today's JRPG does more in a tick than the first did, so the hour has the looser bound.
    let rows = [
        ("starting and loading", time("--headless --ticks 1"), 1.0),
        ("an hour of the monkey, with that", [0, 1].map(mean), 1.5),
    ];
    let holds = rows.map(|(what, [today, then], bound)| {
        let ratio = today.div_duration_f64(then);
        println!(
            "{what}: {today:.1?}, and {then:.1?} in {FIRST_RELEASE}: {ratio:.2} times as long"
        );
        ratio <= bound
    });
    std::process::exit(i32::from(holds.contains(&false)));
}
