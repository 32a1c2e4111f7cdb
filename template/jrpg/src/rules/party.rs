//! What the hero carries from scene to scene, and into the save file.

use super::walker::Facing;
use crate::data::place::{Door, Presence};
use crate::data::{Data, Table, file_id, tables::Skill};
use macroquad::math::IVec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Leaving a level takes this much XP, times the level squared.
const LEVEL_XP: u32 = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub map: String,
    pub cell: IVec2,
    #[serde(default)]
    pub facing: Facing,
    pub hp: u32,
    pub mp: u32,
    pub xp: u32,
    pub gold: u32,
    /// How many of each item.
    pub bag: Table<u32>,
    /// Story flags, and the chests that are open.
    pub flags: BTreeSet<String>,
}

// With `#[serde(default)]` on a new field, old saves still load. For any other change after a
// release, raise `VERSION` and add `migrate` here.
impl tickquad::Saved for Party {}

impl Party {
    pub fn new(data: &Data) -> Self {
        let hero = &data.hero;
        let map = file_id(hero.map.as_ref());
        let mut party = Self {
            cell: data.places[&map].spawns[hero.spawn.as_ref()],
            map,
            facing: Facing::Down,
            hp: 0,
            mp: 0,
            xp: 0,
            gold: hero.gold,
            bag: Table::new(),
            flags: BTreeSet::new(),
        };
        hero.items
            .iter()
            .for_each(|item| party.give(item.as_ref(), 1));
        party.rest(data);
        party
    }

    /// Copes with files that changed since the save: a map or item gone, a wall moved.
    pub fn fit_to(&mut self, data: &Data) {
        self.bag
            .retain(|item, count| data.items.contains_key(item) && *count > 0);
        if !data
            .places
            .get(&self.map)
            .is_some_and(|place| place.is_open(self.cell))
        {
            Self {
                map: self.map,
                cell: self.cell,
                ..
            } = Self::new(data);
        }
    }

    /// Whether the story has this villager or chest on the map now.
    pub fn sees(&self, presence: &Presence) -> bool {
        let is_set = |flag: &String| self.flags.contains(flag);
        presence.appears_if.as_ref().is_none_or(is_set)
            && !presence.gone_if.as_ref().is_some_and(is_set)
    }

    pub fn can_open(&self, door: &Door) -> bool {
        let is_set = |flag: &String| self.flags.contains(flag);
        door.key.as_ref().is_none_or(|key| self.count(key) > 0)
            && door.open_if.as_ref().is_none_or(is_set)
    }

    pub fn go_through(&mut self, door: &Door, data: &Data) {
        self.map = door.map.clone();
        self.cell = data.places[&door.map].spawns[&door.spawn];
    }

    /// Level 2 takes 8 XP, level 3 takes 32, level 4 takes 72.
    pub fn level(&self) -> u32 {
        1 + (self.xp / LEVEL_XP).isqrt()
    }

    pub fn xp_to_next_level(&self) -> u32 {
        LEVEL_XP.saturating_mul(self.level().pow(2)) - self.xp
    }

    pub fn max_hp(&self, data: &Data) -> u32 {
        u32::from(data.hero.hp.get()) + 10 * (self.level() - 1)
    }

    pub fn max_mp(&self, data: &Data) -> u32 {
        u32::from(data.hero.mp) + 3 * (self.level() - 1)
    }

    pub fn attack(&self, data: &Data) -> u32 {
        u32::from(data.hero.attack) + 2 * (self.level() - 1)
    }

    pub fn rest(&mut self, data: &Data) {
        (self.hp, self.mp) = (self.max_hp(data), self.max_mp(data));
    }

    pub fn is_well(&self, data: &Data) -> bool {
        self.hp >= self.max_hp(data) && self.mp >= self.max_mp(data)
    }

    pub fn can_pay_for(&self, skill: &Skill) -> bool {
        self.mp >= skill.cost.into()
    }

    pub fn count(&self, item: &str) -> u32 {
        self.bag.get(item).copied().unwrap_or(0)
    }

    pub fn give(&mut self, item: &str, count: u32) {
        if count > 0 {
            *self.bag.entry(item.into()).or_default() += count;
        }
    }

    /// Buys one `item`. Returns false if there is too little gold.
    pub fn buy(&mut self, item: &str, data: &Data) -> bool {
        let Some(change) = self.gold.checked_sub(data.items[item].price) else {
            return false;
        };
        self.gold = change;
        self.give(item, 1);
        true
    }

    /// Takes one `item` out of the bag, if there is one.
    pub fn take<'a>(&mut self, item: &str, data: &'a Data) -> Option<&'a Skill> {
        *self.bag.get_mut(item)? -= 1;
        self.bag.retain(|_, count| *count > 0);
        data.items.get(item)
    }

    /// Uses `item` outside battle. It is kept, and this returns false, if it would do nothing.
    pub fn use_item(&mut self, item: &str, data: &Data) -> bool {
        let effect = &data.items[item];
        let hp = (self.hp + u32::from(effect.heal)).min(self.max_hp(data));
        let mp = (self.mp + u32::from(effect.restore)).min(self.max_mp(data));
        let helps = hp > self.hp || mp > self.mp;
        let used = helps && !effect.key && self.take(item, data).is_some();
        if used {
            (self.hp, self.mp) = (hp, mp);
        }
        used
    }
}
