//! What the entries of dialogue.toml do. `scenes::dialogue` shows them.

use super::party::Party;
use crate::data::Data;
use crate::data::tables::{Answer, Branch, Id, Ids, Talk};

/// The dialogue that plays when `id` is asked for: itself, or the first branch that applies.
pub fn resolve<'a>(id: &'a str, party: &Party, data: &'a Data) -> Option<&'a str> {
    let branches = &data.dialogue.get(id)?.instead;
    let branch = branches.iter().find(|branch| applies(branch, party));
    let id = branch.map_or(id, |branch| branch.go.as_ref());
    if party.gold < data.dialogue[id].take_gold {
        return Some("too_poor");
    }
    Some(id)
}

fn applies(branch: &Branch, party: &Party) -> bool {
    let is_set = |flag: &Id| party.flags.contains(flag.as_ref());
    branch.flag.as_ref().is_none_or(is_set)
        && party.gold >= branch.gold
        && lacking(&branch.has, party).is_none()
}

/// The first of `items` that the party has too few of.
pub fn lacking<'a>(items: &'a Ids, party: &Party) -> Option<&'a str> {
    let mut counts = items.counted().into_iter();
    Some(counts.find(|&(item, count)| party.count(item) < count)?.0)
}

/// What a dialogue says, and then what changes hands.
pub fn texts(talk: &Talk, data: &Data) -> Vec<String> {
    let mut texts = talk.say.as_ref().clone();
    for (verb, items, gold) in [
        ("Handed over", &talk.take, talk.take_gold),
        ("Received", &talk.give, talk.give_gold),
    ] {
        let mut things = Vec::new();
        for (item, count) in items.counted() {
            things.push(data.items[item].times(count));
        }
        if gold > 0 {
            things.push(format!("{gold} gold"));
        }
        if !things.is_empty() {
            texts.push(format!("{verb}: {}.", things.join(", ")));
        }
    }
    texts
}

/// Does what a dialogue does to the party, once it has been read.
pub fn apply(talk: &Talk, party: &mut Party, data: &Data) {
    party.flags.extend(talk.set.clone());
    for item in talk.take.names() {
        party.take(item, data);
    }
    for item in talk.give.names() {
        party.give(item, 1);
    }
    party.gold = party.gold.saturating_sub(talk.take_gold);
    party.gold = party.gold.saturating_add(talk.give_gold);
    if talk.rest {
        party.rest(data);
    }
}

/// Whether an answer costs nothing, so that no harm comes of choosing it by accident.
pub fn is_free(answer: &Answer, data: &Data) -> bool {
    let next = answer.go.as_ref().map(|id| &data.dialogue[id.as_ref()]);
    let takes = |talk: &Talk| talk.take_gold > 0 || !talk.take.names().is_empty();
    answer.cost == 0 && !next.is_some_and(takes)
}

/// Pays for an answer, and returns the dialogue that follows it.
pub fn choose<'a>(answer: &'a Answer, party: &mut Party) -> Option<&'a str> {
    if party.gold < answer.cost {
        return Some("too_poor");
    }
    party.gold -= answer.cost;
    Some(answer.go.as_ref()?.as_ref())
}
