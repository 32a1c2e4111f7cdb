//! Checks at load that every name refers to something, so that the rules can rely on it.

use super::tables::{Id, Talk};
use super::{Data, Table, file_id, place::Place};
use tickquad::{Error, Result, Toml};

pub fn references(data: &Data) -> Result<()> {
    for id in ["intro", "too_poor"] {
        has(&data.dialogue, "dialogue", id).map_err(|why| Error::new("data/dialogue.toml", why))?;
    }
    has(&data.skills, "skill", "attack").map_err(|why| Error::new("data/skills.toml", why))?;
    hero(data)?;
    enemies(data)?;
    data.dialogue.values().try_for_each(|one| talk(data, one))?;
    data.places.values().try_for_each(|one| place(data, one))
}

fn has<T>(table: &Table<T>, what: &str, id: &str) -> Result<(), String> {
    if table.contains_key(id) {
        return Ok(());
    }
    let known: Vec<&str> = table.keys().map(String::as_str).collect();
    Err(format!(
        "there is no {what} `{id}`; there are: {}",
        known.join(", ")
    ))
}

/// Checks that `ids`, which are written in `file`, are all in `table`.
fn all_in<'a, F, T>(
    file: &Toml<F>,
    ids: impl IntoIterator<Item = &'a Id>,
    what: &str,
    table: &Table<T>,
) -> Result<()> {
    (ids.into_iter())
        .try_for_each(|id| has(table, what, id.as_ref()).map_err(|why| file.error(id, why)))
}

fn is_set_somewhere(data: &Data, flag: &str) -> Result<(), String> {
    match data
        .dialogue
        .values()
        .any(|talk| talk.set.as_deref() == Some(flag))
    {
        true => Ok(()),
        false => Err(format!("no dialogue sets the flag `{flag}`")),
    }
}

fn hero(data: &Data) -> Result<()> {
    let hero = &data.hero;
    all_in(hero, &hero.skills, "skill", &data.skills)?;
    all_in(hero, &hero.items, "item", &data.items)?;
    let map = file_id(hero.map.as_ref());
    has(&data.places, "map", &map).map_err(|why| hero.error(&hero.map, why))?;
    all_in(hero, [&hero.spawn], "spawn", &data.places[&map].spawns)
}

fn enemies(data: &Data) -> Result<()> {
    let file = &data.enemies;
    for (id, enemy) in file.iter() {
        has(&data.art.enemies, "picture in enemies/ for", &file_id(id))
            .map_err(|why| file.error(&enemy.name, why))?;
        has(
            &data.art.backdrops,
            "backdrop for the terrain",
            &file_id(enemy.terrain.as_ref()),
        )
        .map_err(|why| file.error(&enemy.terrain, why))?;
        if enemy.skills.is_empty() {
            return Err(file.error(&enemy.name, "an enemy needs at least one skill"));
        }
        all_in(file, &enemy.skills, "skill", &data.skills)?;
    }
    Ok(())
}

fn talk(data: &Data, talk: &Talk) -> Result<()> {
    let file = &data.dialogue;
    if talk.say.as_ref().iter().all(|page| page.trim().is_empty()) {
        return Err(file.error(&talk.say, "`say` needs some text"));
    }
    let goes_on = talk.fight.is_some() || talk.next.is_some();
    if u8::from(goes_on) + u8::from(talk.ending) + u8::from(!talk.choices.is_empty()) > 1 {
        return Err(file.error(
            &talk.say,
            "use only one of `choices`, `ending`, and `fight` or `next`",
        ));
    }
    for branch in &talk.instead {
        is_set_somewhere(data, branch.flag.as_ref())
            .map_err(|why| file.error(&branch.flag, why))?;
    }
    let branches = talk.instead.iter().map(|branch| &branch.go);
    let answers = talk.choices.iter().flat_map(|answer| &answer.go);
    all_in(
        file,
        branches.chain(answers).chain(&talk.next),
        "dialogue",
        file,
    )?;
    all_in(file, &talk.give, "item", &data.items)?;
    all_in(file, &talk.fight, "enemy", &data.enemies)
}

fn place(data: &Data, place: &Place) -> Result<()> {
    if !place.music.is_empty() {
        has(&data.music, "music", &place.music).map_err(|why| place.map.error(why))?;
    }
    for door in &place.doors {
        has(&data.places, "map", &door.map)
            .and_then(|()| has(&data.places[&door.map].spawns, "spawn", &door.spawn))
            .map_err(|why| door.object.error(why))?;
    }
    for villager in &place.villagers {
        has(
            &data.art.people,
            "picture in sprites/ for",
            &villager.sprite,
        )
        .and(has(&data.dialogue, "dialogue", &villager.talk))
        .and(
            villager
                .gone_if
                .iter()
                .try_for_each(|flag| is_set_somewhere(data, flag)),
        )
        .map_err(|why| villager.object.error(why))?;
    }
    for sign in &place.signs {
        has(&data.dialogue, "dialogue", &sign.talk).map_err(|why| sign.object.error(why))?;
    }
    for chest in &place.chests {
        has(&data.items, "item", &chest.item).map_err(|why| chest.object.error(why))?;
    }
    Ok(())
}
