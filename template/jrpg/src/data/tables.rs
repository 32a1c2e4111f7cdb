//! The shapes of the files in `assets/data/`, whose comments explain each key.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroU16;
use tickquad::{Assets, Spanned};

pub type Table<T> = BTreeMap<String, T>;

/// How a file is known in a [`Table`], however it was written: `../maps/Town.tmx` is `town`.
pub fn file_id(name: &str) -> String {
    let name = Assets::fold(name.rsplit(['/', '\\']).next().unwrap_or(name).trim());
    let stem = [".tmx", ".png", ".ogg", ".mp3", ".wav"]
        .iter()
        .find_map(|end| name.strip_suffix(end));
    stem.unwrap_or(&name).into()
}

/// The name of something else. It remembers its line, in case there is no such thing.
pub type Id = Spanned<String>;

/// The most enemies in a battle.
pub const LARGEST_GROUP: u8 = 4;

/// Any number of names: `"potion"`, `["potion", "potion", "ether"]`, or left out.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Ids(pub Option<Spanned<OneOrMore>>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
pub enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl Ids {
    pub fn names(&self) -> &[String] {
        match self.0.as_ref().map(Spanned::get_ref) {
            Some(OneOrMore::One(name)) => std::slice::from_ref(name),
            Some(OneOrMore::More(names)) => names,
            None => &[],
        }
    }

    /// Each name once, with how often it is there.
    pub fn counted(&self) -> BTreeMap<&str, u32> {
        let mut counts = BTreeMap::new();
        for name in self.names() {
            *counts.entry(name.as_str()).or_default() += 1;
        }
        counts
    }
}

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
    pub group: Option<Spanned<u8>>,
    pub hp: NonZeroU16,
    pub attack: u16,
    pub speed: NonZeroU16,
    pub skills: Vec<Id>,
    pub gold: u16,
    pub xp: u16,
}

impl Enemy {
    /// The most that come together when this one leads them.
    pub fn largest_group(&self) -> i32 {
        self.group.as_ref().map_or(2, |size| *size.get_ref()).into()
    }
}

/// A skill, or what an item does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub name: String,
    #[serde(default)]
    pub key: bool,
    #[serde(default)]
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
    pub poison_seconds: u16,
    #[serde(default)]
    pub heal: u16,
    #[serde(default)]
    pub restore: u16,
    #[serde(default)]
    pub haste_seconds: u16,
    #[serde(default)]
    pub cure: bool,
    #[serde(default)]
    pub price: u32,
}

impl Skill {
    pub fn is_hostile(&self) -> bool {
        self.power > 0 || self.poison_seconds > 0
    }

    /// "Potion", or "Potion ×3".
    pub fn times(&self, count: u32) -> String {
        match count {
            1 => self.name.clone(),
            _ => format!("{} ×{count}", self.name),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Slash,
    Fire,
    #[default]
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
    #[serde(default)]
    pub take: Ids,
    #[serde(default)]
    pub take_gold: u32,
    #[serde(default)]
    pub give: Ids,
    #[serde(default)]
    pub give_gold: u32,
    #[serde(default)]
    pub rest: bool,
    #[serde(default)]
    pub choices: Vec<Answer>,
    #[serde(default)]
    pub sell: Ids,
    #[serde(default)]
    pub fight: Ids,
    pub next: Option<Id>,
    #[serde(default)]
    pub ending: bool,
}

/// Another dialogue, to play in place of this one when all its conditions hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    #[serde(rename = "if")]
    pub flag: Option<Id>,
    #[serde(default)]
    pub has: Ids,
    #[serde(default)]
    pub gold: u32,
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
