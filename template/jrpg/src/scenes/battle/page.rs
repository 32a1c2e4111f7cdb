//! The pages of the battle's menu.

use crate::data::Data;
use crate::rules::{ability::Ability, combat::Combat, party::Party};
use serde::{Deserialize, Serialize};

pub const COMMANDS: [&str; 4] = ["Attack", "Skill", "Item", "Flee"];
pub const ATTACK: usize = 0;
pub const SKILL: usize = 1;
pub const ITEM: usize = 2;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Page {
    Commands,
    Skills,
    Items,
    Targets(Ability),
}

impl Page {
    /// What the entries of a page of skills or items stand for.
    pub fn abilities(&self, party: &Party, data: &Data) -> Vec<Ability> {
        match self {
            Self::Skills => Ability::skills(data),
            Self::Items => Ability::items(party, data),
            _ => Vec::new(),
        }
    }

    /// The entry of the commands that leads to it.
    pub fn command(&self) -> usize {
        match self {
            Self::Items | Self::Targets(Ability::Item(_)) => ITEM,
            Self::Targets(skill) if *skill != Ability::attack() => SKILL,
            Self::Skills => SKILL,
            _ => ATTACK,
        }
    }

    /// How many entries it has. A list ends with Back, since a finger has no Cancel.
    pub fn len(&self, combat: &Combat, party: &Party, data: &Data) -> usize {
        match self {
            Self::Commands => COMMANDS.len(),
            Self::Targets(_) => combat.foes().count() + 1,
            Self::Skills | Self::Items => self.abilities(party, data).len() + 1,
        }
    }
}
