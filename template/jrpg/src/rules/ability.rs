//! What the hero can use in a battle.

use super::party::Party;
use crate::data::{Data, tables::Skill};
use serde::{Deserialize, Serialize};

/// A skill or an item, by its entry in skills.toml or items.toml.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ability {
    Skill(String),
    Item(String),
}

impl Ability {
    pub fn attack() -> Self {
        Self::Skill("attack".into())
    }

    pub fn skills(data: &Data) -> Vec<Self> {
        let ids = data.hero.skills.iter();
        ids.map(|id| Self::Skill(id.as_ref().clone())).collect()
    }

    /// What is in the bag, but for key items.
    pub fn items(party: &Party, data: &Data) -> Vec<Self> {
        let usable = party.bag.keys().filter(|&id| !data.items[id].key);
        usable.cloned().map(Self::Item).collect()
    }

    pub fn effect<'a>(&self, data: &'a Data) -> Option<&'a Skill> {
        match self {
            Self::Skill(id) => data.skills.get(id),
            Self::Item(id) => data.items.get(id),
        }
    }
}
