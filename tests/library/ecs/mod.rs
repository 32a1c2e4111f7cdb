//! The recipe of `docs/hecs.md`.

mod churn;
#[path = "../../../examples/ecs/things.rs"]
mod things;

use churn::churn;
use things::Things;

#[test]
fn a_copy_of_a_world_goes_on_as_the_world_does() {
    let trip = |things| serde_json::from_str(&serde_json::to_string(&things).unwrap()).unwrap();
    for seed in 0..4 {
        let untouched = churn(seed, |things| things);
        assert_eq!(churn(seed, |things| things.clone()), untouched);
        assert_eq!(churn(seed, trip), untouched);
    }
}

#[test]
fn the_hash_is_the_one_that_a_browser_gets() {
    let hash = format!("{:016x}", churn(1, |things| things));
    assert_eq!(hash, include_str!("hash.txt").trim());
}

#[test]
fn a_damaged_world_is_refused() {
    let first = 1_u64 << 32;
    for table in [
        format!(r#"{{"entities":[{first},{first}]}}"#),
        format!(r#"{{"entities":[{}]}}"#, first + 4_000_000_000),
        format!(r#"{{"entities":[{first}],"velocities":[]}}"#),
        r#"{"entities":[0]}"#.into(),
    ] {
        let json = format!(r#"{{"tables":[{{"entities":[]}},{table}],"free":[]}}"#);
        assert!(serde_json::from_str::<Things>(&json).is_err(), "{table}");
    }
}

#[test]
#[should_panic(expected = "missing from `components!`")]
fn a_component_cannot_be_forgotten() {
    let mut things = Things::default();
    things.0.spawn((7_u8,));
    tickquad::hash(&things);
}

#[test]
fn the_manual_shows_this_very_code() {
    let example = [
        include_str!("../../../examples/ecs/main.rs"),
        include_str!("../../../examples/ecs/things.rs"),
    ]
    .concat();
    let blocks = include_str!("../../../docs/hecs.md").split("```rust\n");
    let blocks = Vec::from_iter(blocks.skip(1).map(|it| it.split("```").next().unwrap()));
    assert_eq!(blocks.len(), 3);
    let words = |code: &str| Vec::from_iter(code.split_whitespace()).join(" ");
    for block in blocks {
        assert!(words(&example).contains(&words(block)), "{block}");
    }
}
