//! Mistakes in `assets/` are reported with their file and line.

use crate::State;
use tickquad::{Config, Harness};

/// The game, as if `file` had been saved with `edit` applied.
fn edited(file: &str, edit: impl Fn(&str) -> String) -> Config {
    let mut config = tickquad::config!();
    let assets = config.assets();
    let mut files = Vec::new();
    for name in assets.names() {
        let mut bytes = assets.bytes(name).unwrap().to_vec();
        if name == file {
            bytes = edit(&assets.text(name).unwrap()).into();
        }
        // A `Config` holds only what lasts for ever.
        files.push((&*name.to_lowercase().leak(), &*bytes.leak()));
    }
    config.embedded = Some(files.leak());
    config
}

#[test]
fn every_file_loads() {
    assert_eq!(Harness::<State>::try_new(tickquad::config!()).err(), None);
}

#[test]
fn a_mistake_in_the_feel_is_reported_at_its_line() {
    // The key, the line that is put first in place of its own, and what the message says.
    let mistakes = [
        ("run_speed", "run_sped = 1", "unknown field `run_sped`"),
        ("run_speed", "run_speed = \"fast\"", "\"fast\""),
        ("run_speed", "run_speed = nan", "`run_speed` must be"),
        ("fall_speed", "fall_speed = -300", "`fall_speed` must be"),
        ("jump_time", "jump_time = 0", "`jump_time` must be"),
    ];
    for (key, wrong, named) in mistakes {
        let config = edited("feel.toml", |text| {
            let rest = text.replace(&format!("\n{key}"), "\n#");
            format!("\n{wrong}\n{rest}")
        });
        let error = Harness::<State>::try_new(config).err().unwrap();
        assert_eq!((error.file(), error.line()), ("feel.toml", Some(2)));
        assert!(error.message().contains(named), "{error}");
    }
}

#[test]
fn a_mistake_in_a_level_is_named() {
    // What is right, what is written in its place, and what the message says.
    let mistakes = [
        ("\"Start\"", "\"Strat\"", "needs a Start"),
        ("\"Door\"", "\"Gate\"", "needs a Door"),
        ("\"Acorn\"", "\"Coin\"", "add `Coin` to src/things.rs"),
        ("\"sky\"", "\"skye\"", "needs a `sky`"),
        ("\"day\"", "\"noon\"", "skies/noon.aseprite"),
    ];
    for (right, wrong, named) in mistakes {
        let config = edited("levels.ldtk", |text| text.replace(right, wrong));
        let error = Harness::<State>::try_new(config).err().unwrap();
        assert_eq!(error.file(), "levels.ldtk");
        assert!(error.line().is_some(), "{error}");
        assert!(error.message().contains(named), "{error}");
    }
}
