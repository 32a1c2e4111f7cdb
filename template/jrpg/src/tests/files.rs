//! Mistakes in `assets/` are reported with their file and line.

use super::stage::{self, edited};
use crate::State;
use tickquad::{Action, Harness};

#[test]
fn every_file_loads() {
    assert_eq!(Harness::<State>::try_new(tickquad::config!()).err(), None);
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    // The file, what is right, what is written in its place, and what the message says.
    #[rustfmt::skip]
    let mistakes = [
        ("data/dialogue.toml", "give = \"ether\"", "give = \"eter\"", "no item `eter`"),
        ("data/dialogue.toml", "\"elder_yes\" }", "\"nowhere\" }", "no dialogue `nowhere`"),
        ("data/dialogue.toml", "if = \"met_elder\"", "if = \"met\"", "the flag `met`"),
        ("data/dialogue.toml", "take = [\"antidote", "take = [\"x", "no item `x`"),
        ("data/dialogue.toml", "has = [\"antidote", "has = [\"x", "no item `x`"),
        ("data/dialogue.toml", "gold = 31, ", "", "needs a condition"),
        ("data/dialogue.toml", "give_gold = 3", "give_gold = -3", "`-3`"),
        ("data/dialogue.toml", "give = \"ether\"", "give = 3", "a name in quotes"),
        ("data/dialogue.toml", "fight = [", "fight = [\"ogre\", ", "1 to 4 enemies, not 5"),
        ("data/dialogue.toml", "fight = \"ogre\"", "fight = []", "1 to 4 enemies, not 0"),
        ("data/dialogue.toml", "fight = [\"slime", "fight = [\"x", "no enemy `x`"),
        ("data/dialogue.toml", "sell = [", "sell = [\"key\", ", "`key` needs a `price`"),
        ("data/enemies.toml", "group = 4", "group = 5", "1 to 4 enemies, not 5"),
        ("data/enemies.toml", "speed = 30", "sped = 30", "unknown field `sped`"),
        ("data/enemies.toml", "hp = 12", "hp = 0", "nonzero"),
        ("data/hero.toml", "spawn = \"start\"", "spawn = \"x\"", "no spawn `x`"),
        ("maps/room.tmx", "value=\"cellar\"", "value=\"pub\"", "no map `pub`"),
        ("maps/room.tmx", "value=\"antidote\"", "value=\"elixir\"", "no item `elixir`"),
        ("maps/room.tmx", "\"key\" value=\"key", "\"key\" value=\"x", "no item `x`"),
        ("maps/room.tmx", "open_if\" value=\"", "open_if\" value=\"x", "the flag `xmet_elder`"),
        ("maps/room.tmx", "appears_if\" value=\"", "appears_if\" value=\"x", "the flag `xmet"),
        ("maps/room.tmx", "name=\"wander\"", "name=\"wonder\"", "property `wonder`"),
        ("maps/room.tmx", "=\"villager\"", "=\"vilager\"", "not `vilager`"),
    ];
    for (file, right, wrong, named) in mistakes {
        let text = stage::config().assets().text(file).unwrap();
        let before = &text[..text.find(right).unwrap()];
        // In a map, the place is the object's first line.
        let start = if file.ends_with("tmx") {
            before.rfind("<object ").unwrap()
        } else {
            before.len()
        };
        let line = 1 + before[..start].matches('\n').count();

        let config = edited(stage::config(), |name, text| {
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
    let resaved = edited(tickquad::config!(), |_, text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    });
    let clean = edited(tickquad::config!(), |_, text| text);
    let [clean, resaved] = [clean, resaved].map(|config| {
        Harness::<State>::new(config)
            .press(Action::CONFIRM)
            .monkey(2000, |_, _| {})
            .hash()
    });
    assert_eq!(clean, resaved);
}
