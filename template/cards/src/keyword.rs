//! What cards and foes can do. `Run::apply`, in `rules.rs`, carries it out.

use serde::{Deserialize, Serialize};

/// In the order of their icons in `art/icons.png`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Keyword {
    Damage,
    Block,
    Burn,
    Weak,
    Might,
    Heal,
    Draw,
    Energy,
}

use Keyword::*;

pub const KEYWORDS: [Keyword; 8] = [Damage, Block, Burn, Weak, Might, Heal, Draw, Energy];

impl Keyword {
    /// Also the name of its sound, and of its `[icon]` and its `{number}` in a card's text.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it is done to the other side.
    pub fn is_harmful(self) -> bool {
        matches!(self, Damage | Burn | Weak)
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Damage => "Takes Block first, and then health.",
            Block => "Stops that much damage, until its owner's next turn.",
            Burn => "Takes that much health as each turn starts, and then drops by 1.",
            Weak => "Halves the damage dealt, for that many turns.",
            Might => "Adds that much damage to every hit.",
            Heal => "Gives back health.",
            Draw => "Takes cards from your draw pile.",
            Energy => "Pays for cards. It is refilled each turn.",
        }
    }
}

/// Written in a table as `Damage 6`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Effect {
    pub keyword: Keyword,
    pub amount: i32,
}

impl TryFrom<String> for Effect {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (word, number) = text.split_once(char::is_whitespace).unwrap_or_default();
        let keyword = KEYWORDS.iter().find(|it| it.name() == word.to_lowercase());
        match (keyword, number.trim().parse()) {
            (Some(&keyword), Ok(amount @ 0..1000)) => Ok(Self { keyword, amount }),
            _ => Err(format!(
                "`{text}` is not one of {KEYWORDS:?} and a number below 1000"
            )),
        }
    }
}
