//! The hero or a foe.

use crate::keyword::{Effect, Keyword};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fighter {
    pub name: String,
    pub health: i32,
    pub max_health: i32,
    pub block: i32,
    pub burn: i32,
    pub weak: i32,
    pub might: i32,
}

impl Fighter {
    pub fn new(name: &str, health: i32) -> Self {
        Self {
            name: name.into(),
            health,
            max_health: health,
            ..Self::default()
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// How strong `effect` is when this fighter does it.
    pub fn strength(&self, effect: Effect) -> i32 {
        match effect.keyword {
            Keyword::Damage if self.weak > 0 => (effect.amount + self.might) / 2,
            Keyword::Damage => effect.amount + self.might,
            _ => effect.amount,
        }
    }

    /// Returns the health that was lost.
    pub fn take_hit(&mut self, damage: i32) -> i32 {
        let blocked = damage.min(self.block);
        self.block -= blocked;
        self.health -= damage - blocked;
        damage - blocked
    }

    /// What shows beside its health.
    pub fn statuses(&self) -> Vec<(Keyword, i32)> {
        let all = [
            (Keyword::Block, self.block),
            (Keyword::Burn, self.burn),
            (Keyword::Weak, self.weak),
            (Keyword::Might, self.might),
        ];
        all.into_iter().filter(|(_, amount)| *amount > 0).collect()
    }
}
