//! Where a scene can go. `Scene::go` takes it there, so that no scene needs to know another.

use super::text_box::TextBox;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub enum Next {
    /// Back to the scene below.
    Close,
    Title,
    /// The map that the party is now on.
    Field,
    /// An entry of dialogue.toml, and who was spoken to.
    Talk {
        id: String,
        villager: String,
    },
    Message(String),
    Bag,
    /// The wares of an entry of dialogue.toml.
    Shop {
        id: String,
        greeting: TextBox,
    },
    Save,
    Battle {
        enemies: Vec<String>,
        after_victory: Box<Next>,
    },
    Ending {
        won: bool,
    },
}

impl Next {
    pub fn talk(id: &str, villager: &str) -> Self {
        let (id, villager) = (id.into(), villager.into());
        Self::Talk { id, villager }
    }
}
