//! Mistakes in `assets/` are reported with their file and line.

use crate::State;
use tickquad::{Action, Config, Harness};

/// The game's config, with `edit` applied to each text file as if it had been saved that way.
fn edited(edit: impl Fn(&str, String) -> String) -> Config {
    let mut config = tickquad::config!();
    let assets = config.assets();
    let files = assets.names().map(|name| {
        let bytes = match assets.text(name) {
            Ok(text) => edit(name, text).into_bytes(),
            Err(_) => assets.bytes(name).unwrap().into_owned(),
        };
        (&*String::from(name).leak(), &*bytes.leak())
    });
    config.embedded = Some(Vec::from_iter(files).leak());
    config
}

#[test]
fn every_file_loads() {
    assert_eq!(Harness::<State>::try_new(tickquad::config!()).err(), None);
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    for (file, right, wrong, named) in [
        (
            "data/dialogue.toml",
            "give = \"ether\"",
            "give = \"eter\"",
            "no item `eter`",
        ),
        (
            "data/dialogue.toml",
            "\"odo_secret\" }",
            "\"nowhere\" }",
            "no dialogue `nowhere`",
        ),
        (
            "data/dialogue.toml",
            "if = \"met_elder\"",
            "if = \"met\"",
            "the flag `met`",
        ),
        (
            "data/enemies.toml",
            "speed = 5",
            "sped = 5",
            "unknown field `sped`",
        ),
        ("data/enemies.toml", "hp = 12", "hp = 0", "nonzero"),
        (
            "data/hero.toml",
            "spawn = \"start\"",
            "spawn = \"x\"",
            "no spawn `x`",
        ),
        (
            "maps/town.tmx",
            "value=\"inn\"",
            "value=\"pub\"",
            "no map `pub`",
        ),
        (
            "maps/town.tmx",
            "value=\"antidote\"",
            "value=\"elixir\"",
            "no item `elixir`",
        ),
        (
            "maps/town.tmx",
            "name=\"wander\"",
            "name=\"wonder\"",
            "property `wonder`",
        ),
        (
            "maps/town.tmx",
            "=\"villager\"",
            "=\"vilager\"",
            "not `vilager`",
        ),
    ] {
        let text = tickquad::config!().assets().text(file).unwrap();
        let before = &text[..text.find(right).unwrap()];
        // In a map, the place is the object's first line.
        let start = if file.ends_with("tmx") {
            before.rfind("<object ").unwrap()
        } else {
            before.len()
        };
        let line = 1 + before[..start].matches('\n').count();

        let config = edited(|name, text| {
            if name == file {
                text.replacen(right, wrong, 1)
            } else {
                text
            }
        });
        let error = Harness::<State>::try_new(config).err().unwrap();
        assert_eq!((error.file(), error.line()), (file, Some(line)), "{error}");
        assert!(error.message().contains(named), "{error}");
    }
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    let resaved = edited(|_, text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let [clean, resaved] = [tickquad::config!(), resaved].map(|config| {
        Harness::<State>::new(config)
            .press(Action::CONFIRM)
            .monkey(2000, |_, _| {})
            .hash()
    });
    assert_eq!(clean, resaved);
}
