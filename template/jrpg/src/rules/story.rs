//! What the entries of dialogue.toml do. `scenes::dialogue` shows them.

use super::party::Party;
use crate::data::Data;
use crate::data::tables::{Answer, Talk};

/// The dialogue that plays when `id` is asked for: itself, or the first branch that applies.
pub fn resolve<'a>(id: &'a str, party: &Party, data: &'a Data) -> Option<&'a str> {
    for branch in &data.dialogue.get(id)?.instead {
        if party.flags.contains(branch.flag.as_ref()) {
            return Some(branch.go.as_ref());
        }
    }
    Some(id)
}

/// What a dialogue says, and then what changes hands.
pub fn texts(talk: &Talk, data: &Data) -> Vec<String> {
    let mut texts = talk.say.as_ref().clone();
    if let Some(item) = &talk.give {
        texts.push(format!("Received: {}.", data.items[item.as_ref()].name));
    }
    texts
}

/// Does what a dialogue does to the party, once it has been read.
pub fn apply(talk: &Talk, party: &mut Party, data: &Data) {
    party.flags.extend(talk.set.clone());
    if let Some(item) = &talk.give {
        party.give(item.as_ref(), 1);
    }
    if talk.rest {
        party.rest(data);
    }
}

/// Pays for an answer, and returns the dialogue that follows it.
pub fn choose<'a>(answer: &'a Answer, party: &mut Party) -> Option<&'a str> {
    if party.gold < answer.cost {
        return Some("too_poor");
    }
    party.gold -= answer.cost;
    Some(answer.go.as_ref()?.as_ref())
}
