//! Plays 1,000 seeded matches on bad networks: `cargo bench -p tickquad-online --bench matches`.
//! A number after `--` plays that many instead.

#[allow(dead_code)] // the tests use the rest
#[path = "../src/tests/trial.rs"]
mod trial;

fn main() {
    let count = std::env::args()
        .find_map(|arg| arg.parse().ok())
        .unwrap_or(1000);
    let faults = (0..count).filter_map(|seed| trial::stormy_match(seed).err());
    let faults = faults.inspect(|fault| println!("{fault}")).count();
    println!("{faults} of {count} matches did not end as their input does offline");
    assert_eq!(faults, 0);
}
