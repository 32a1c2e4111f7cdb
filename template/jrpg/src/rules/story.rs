//! What the entries of dialogue.toml do. `scenes::dialogue` shows them.

use super::party::Party;
use crate::data::Data;
use crate::data::tables::{Answer, Branch, Id, Ids, Talk};

/// The dialogue that plays when `id` is asked for: itself, or the first branch that applies.
/// If it cannot play, the error is what to tell the player.
pub fn resolve<'a>(id: &'a str, party: &Party, data: &'a Data) -> Result<&'a str, String> {
    // It can be missing only if the file was edited during the talk.
    let branches = &data.dialogue.get(id).ok_or("…")?.instead;
    let branch = branches.iter().find(|branch| applies(branch, party));
    let id = branch.map_or(id, |branch| branch.go.as_ref());
    let talk = &data.dialogue[id];
    if party.gold < talk.take_gold {
        return Ok("too_poor");
    }
    match lacking(&talk.take, party) {
        Some(item) => Err(format!("Still needed: {}.", data.items[item].name)),
        None => Ok(id),
    }
}

fn applies(branch: &Branch, party: &Party) -> bool {
    let is_set = |flag: &Id| party.flags.contains(flag.as_ref());
    branch.flag.as_ref().is_none_or(is_set)
        && party.gold >= branch.gold
        && lacking(&branch.has, party).is_none()
}

/// The first of `items` that the party has too few of.
fn lacking<'a>(items: &'a Ids, party: &Party) -> Option<&'a str> {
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

/// Whether no harm comes of choosing an answer by accident: it costs nothing, and starts no fight.
pub fn is_harmless(answer: &Answer, data: &Data) -> bool {
    let harms = |talk: &Talk| {
        talk.take_gold > 0 || !talk.take.names().is_empty() || !talk.fight.names().is_empty()
    };
    answer.cost == 0 && !sequel(answer, data).is_some_and(harms)
}

/// What an answer costs now. Nobody pays for a rest that would heal nothing.
pub fn price(answer: &Answer, party: &Party, data: &Data) -> u32 {
    let leads_to_rest = sequel(answer, data).is_some_and(|talk| talk.rest);
    if leads_to_rest && party.is_well(data) {
        return 0;
    }
    answer.cost
}

fn sequel<'a>(answer: &Answer, data: &'a Data) -> Option<&'a Talk> {
    data.dialogue.get(answer.go.as_ref()?.as_ref())
}

/// Pays for an answer, and returns the dialogue that follows it.
pub fn choose<'a>(answer: &'a Answer, party: &mut Party, data: &Data) -> Option<&'a str> {
    let price = price(answer, party, data);
    if party.gold < price {
        return Some("too_poor");
    }
    party.gold -= price;
    Some(answer.go.as_ref()?.as_ref())
}
