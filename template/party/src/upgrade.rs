//! What a player can choose. `ship.rs` and `weapons.rs` give each its effect.

use serde::{Deserialize, Serialize};

/// How many times one upgrade can be taken.
pub const MOST: usize = 5;

/// Its name is also the tag of its picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Upgrade {
    Barrel,
    Trigger,
    Power,
    Blade,
    Pulse,
    Lightning,
    Magnet,
    Engine,
    Hull,
}

/// Every upgrade, with what the menu says of it.
pub const ALL: [(Upgrade, &str); 9] = [
    (Upgrade::Barrel, "Fire one more shot at a time."),
    (Upgrade::Trigger, "Fire more often."),
    (Upgrade::Power, "Shots hit harder, and go through."),
    (Upgrade::Blade, "Blades circle round you."),
    (Upgrade::Pulse, "A wave throws the bugs back."),
    (Upgrade::Lightning, "A bolt leaps from bug to bug."),
    (Upgrade::Magnet, "Draw in gems from further away."),
    (Upgrade::Engine, "Fly faster, and dash more often."),
    (Upgrade::Hull, "Gain a heart, and mend them all."),
];
