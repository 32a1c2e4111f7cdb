//! A tiny story to test the rules on, so that their tests outlive any change to `assets/`.

use crate::State;
use tickquad::{Config, Harness};

const FILES: [(&str, &str); 7] = [
    ("data/dialogue.toml", include_str!("dialogue.toml")),
    ("data/enemies.toml", include_str!("enemies.toml")),
    ("data/hero.toml", include_str!("hero.toml")),
    ("data/items.toml", include_str!("items.toml")),
    ("data/skills.toml", include_str!("skills.toml")),
    ("maps/cellar.tmx", include_str!("cellar.tmx")),
    ("maps/room.tmx", include_str!("room.tmx")),
];
/// Any picture will do for these.
const PICTURES: [&str; 3] = [
    "enemies/slime.png",
    "enemies/ogre.png",
    "backdrops/floor.png",
];

pub fn start() -> Harness<State> {
    super::start(config())
}

/// The game with these files in place of its own story.
pub fn config() -> Config {
    let mut files = read(tickquad::config!());
    let picture = files["sprites/hero.png"].clone();
    files.retain(|name, _| !name.starts_with("maps/"));
    files.extend(FILES.map(|(name, text)| (name.into(), text.into())));
    files.extend(PICTURES.map(|name| (name.into(), picture.clone())));
    with_files(files)
}

/// `config` with `edit` applied to each text file, as if it had been saved that way.
pub fn edited(config: Config, edit: impl Fn(&str, String) -> String) -> Config {
    let mut files = read(config);
    for (name, bytes) in &mut files {
        if let Ok(text) = str::from_utf8(bytes) {
            *bytes = edit(name, text.into()).into_bytes();
        }
    }
    with_files(files)
}

type Files = std::collections::BTreeMap<String, Vec<u8>>;

fn read(config: Config) -> Files {
    let assets = config.assets();
    let file = |name: &str| (name.to_lowercase(), assets.bytes(name).unwrap().into());
    assets.names().map(file).collect()
}

fn with_files(files: Files) -> Config {
    // A `Config` holds only what lasts for ever.
    let leak = |(name, bytes): (String, Vec<u8>)| (&*name.leak(), &*bytes.leak());
    let mut config = tickquad::config!();
    config.tick_rate = 60; // the tests count ticks, whatever game.toml says
    config.embedded = Some(Vec::from_iter(files.into_iter().map(leak)).leak());
    config
}
