//! The tables in `assets/`.

use crate::State;
use crate::draw::{TEXT, text};
use crate::fighter::Fighter;
use tickquad::{Config, Harness};

/// The game, as if `file` had been saved with `wrong` in place of `right`.
fn edited(file: &str, right: &str, wrong: &str) -> Config {
    let mut config = tickquad::config!();
    let assets = config.assets();
    let mut files = Vec::new();
    for name in assets.names() {
        let bytes = match name == file {
            true => assets.text(name).unwrap().replacen(right, wrong, 1).into(),
            false => assets.bytes(name).unwrap().to_vec(),
        };
        // A `Config` holds only what lasts for ever.
        files.push((&*name.to_lowercase().leak(), &*bytes.leak()));
    }
    config.embedded = Some(files.leak());
    config
}

#[test]
fn every_cards_text_fits() {
    let play = Harness::<State>::new(tickquad::config!());
    for card in play.data().cards.iter() {
        let text = text(card, &Fighter::default(), play.tick().font(), play.data());
        assert!(text.size().y <= TEXT.h, "{} has too much text", card.name);
    }
}

#[test]
fn a_mistake_is_reported_at_its_cell() {
    // The file, what is right, what is written in its place, and what the message says.
    let mistakes = [
        ("cards.csv", "Damage ", "Damgae ", "(Effects): `Damgae "),
        ("cards.csv", "[key]", "[kye]", "(Text): `[kye]` is no tag"),
        ("cards.csv", "{damage}", "{burn}", "`{burn}` is no blank"),
        (
            "foes.csv",
            "Wisp",
            "Whisp",
            "(Foes): foes.csv has no `Wisp`",
        ),
    ];
    for (file, right, wrong, named) in mistakes {
        let error = Harness::<State>::try_new(edited(file, right, wrong))
            .err()
            .unwrap();
        assert!(
            error.line().is_some() && error.message().contains(named),
            "{error}"
        );
    }
}
