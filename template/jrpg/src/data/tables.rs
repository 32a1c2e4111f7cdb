//! The shapes of the files in `assets/data/`, whose comments explain each key.

use serde::{Deserialize, Serialize};
use std::num::NonZeroU16;
use tickquad::Spanned;

/// The name of something else. It remembers its line, in case there is no such thing.
pub type Id = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub name: String,
    pub hp: NonZeroU16,
    pub mp: u16,
    pub attack: u16,
    pub speed: NonZeroU16,
    pub gold: u32,
    pub skills: Vec<Id>,
    pub items: Vec<Id>,
    pub map: Id,
    pub spawn: Id,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    pub name: Spanned<String>,
    pub terrain: Id,
    #[serde(default)]
    pub boss: bool,
    pub hp: NonZeroU16,
    pub attack: u16,
    pub speed: NonZeroU16,
    pub skills: Vec<Id>,
    pub gold: u16,
    pub xp: u16,
}

/// A skill, or what an item does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub name: String,
    pub look: Look,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub cost: u16,
    #[serde(default)]
    pub power: u16,
    #[serde(default)]
    pub all: bool,
    #[serde(default)]
    pub poison: u32,
    #[serde(default)]
    pub heal: u16,
    #[serde(default)]
    pub restore: u16,
    #[serde(default)]
    pub haste: u32,
    #[serde(default)]
    pub cure: bool,
}

impl Skill {
    pub fn is_hostile(&self) -> bool {
        self.power > 0 || self.poison > 0
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Slash,
    Fire,
    Heal,
    Poison,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talk {
    #[serde(default)]
    pub instead: Vec<Branch>,
    pub say: Spanned<Vec<String>>,
    pub speaker: Option<String>,
    pub set: Option<String>,
    pub give: Option<Id>,
    #[serde(default)]
    pub rest: bool,
    #[serde(default)]
    pub choices: Vec<Answer>,
    pub fight: Option<Id>,
    pub next: Option<Id>,
    #[serde(default)]
    pub ending: bool,
}

/// Another dialogue, to play in place of this one when its condition holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    #[serde(rename = "if")]
    pub flag: Id,
    pub go: Id,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub say: String,
    pub go: Option<Id>,
    #[serde(default)]
    pub cost: u32,
}
