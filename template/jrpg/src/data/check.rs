//! Checks at load that every name refers to something, so that the rules can rely on it.

use super::place::{Door, Place, Presence};
use super::tables::{Branch, Id, Ids, LARGEST_GROUP, Talk};
use super::{Data, Table, file_id};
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
    for id in ids {
        has(table, what, id.as_ref()).map_err(|why| file.error(id, why))?;
    }
    Ok(())
}

/// The same for a key of dialogue.toml that takes one name or a list.
fn listed_in<T>(data: &Data, ids: &Ids, what: &str, table: &Table<T>) -> Result<()> {
    let Some(place) = &ids.0 else { return Ok(()) };
    for id in ids.names() {
        has(table, what, id).map_err(|why| data.dialogue.error(place, why))?;
    }
    Ok(())
}

fn is_set_somewhere(data: &Data, flag: &str) -> Result<(), String> {
    let mut talks = data.dialogue.values();
    if talks.any(|talk| talk.set.as_deref() == Some(flag)) {
        return Ok(());
    }
    Err(format!("no dialogue sets the flag `{flag}`"))
}

fn is_group_size(size: usize) -> Result<(), String> {
    if (1..=LARGEST_GROUP.into()).contains(&size) {
        return Ok(());
    }
    Err(format!(
        "a group is 1 to {LARGEST_GROUP} enemies, not {size}"
    ))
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
        if let Some(size) = &enemy.group {
            is_group_size(usize::from(*size.get_ref())).map_err(|why| file.error(size, why))?;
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
    let goes_on = talk.fight.0.is_some() || talk.next.is_some();
    let sells = talk.sell.0.is_some();
    let sequels = [!talk.choices.is_empty(), sells, talk.ending, goes_on];
    if sequels.iter().filter(|&&is_there| is_there).count() > 1 {
        return Err(file.error(
            &talk.say,
            "use only one of `choices`, `sell`, `ending`, and `fight` or `next`",
        ));
    }
    talk.instead.iter().try_for_each(|one| branch(data, one))?;
    let branches = talk.instead.iter().map(|branch| &branch.go);
    let answers = talk.choices.iter().flat_map(|answer| &answer.go);
    all_in(
        file,
        branches.chain(answers).chain(&talk.next),
        "dialogue",
        file,
    )?;
    if let Some(fight) = &talk.fight.0 {
        is_group_size(talk.fight.names().len()).map_err(|why| file.error(fight, why))?;
    }
    wares(data, &talk.sell)?;
    listed_in(data, &talk.take, "item", &data.items)?;
    listed_in(data, &talk.give, "item", &data.items)?;
    listed_in(data, &talk.fight, "enemy", &data.enemies)
}

fn wares(data: &Data, sell: &Ids) -> Result<()> {
    listed_in(data, sell, "item", &data.items)?;
    let unpriced = sell.names().iter().find(|&id| data.items[id].price == 0);
    if let (Some(place), Some(id)) = (&sell.0, unpriced) {
        let why = format!("`{id}` needs a `price` in items.toml");
        return Err(data.dialogue.error(place, why));
    }
    Ok(())
}

fn branch(data: &Data, branch: &Branch) -> Result<()> {
    let file = &data.dialogue;
    if let Some(flag) = &branch.flag {
        is_set_somewhere(data, flag.as_ref()).map_err(|why| file.error(flag, why))?;
    } else if branch.has.names().is_empty() && branch.gold == 0 {
        return Err(file.error(&branch.go, "this needs a condition: `if`, `has` or `gold`"));
    }
    listed_in(data, &branch.has, "item", &data.items)
}

fn place(data: &Data, place: &Place) -> Result<()> {
    if !place.music.is_empty() {
        has(&data.music, "music", &place.music).map_err(|why| place.map.error(why))?;
    }
    for one in &place.doors {
        door(data, one).map_err(|why| one.object.error(why))?;
    }
    for villager in &place.villagers {
        let sprites = &data.art.people;
        has(sprites, "picture in sprites/ for", &villager.sprite)
            .and(has(&data.dialogue, "dialogue", &villager.talk))
            .and(presence(data, &villager.presence))
            .map_err(|why| villager.object.error(why))?;
    }
    for sign in &place.signs {
        has(&data.dialogue, "dialogue", &sign.talk).map_err(|why| sign.object.error(why))?;
    }
    for chest in &place.chests {
        has(&data.items, "item", &chest.item)
            .and(presence(data, &chest.presence))
            .map_err(|why| chest.object.error(why))?;
    }
    Ok(())
}

fn door(data: &Data, door: &Door) -> Result<(), String> {
    has(&data.places, "map", &door.map)?;
    has(&data.places[&door.map].spawns, "spawn", &door.spawn)?;
    if let Some(key) = &door.key {
        has(&data.items, "item", key)?;
    }
    if let Some(flag) = &door.open_if {
        is_set_somewhere(data, flag)?;
    }
    match &door.talk {
        Some(_) if door.key.is_none() && door.open_if.is_none() => {
            Err("`talk` plays while a door is locked, so it needs `key` or `open_if`".into())
        }
        Some(talk) => has(&data.dialogue, "dialogue", talk),
        None => Ok(()),
    }
}

fn presence(data: &Data, presence: &Presence) -> Result<(), String> {
    let mut flags = presence.appears_if.iter().chain(&presence.gone_if);
    flags.try_for_each(|flag| is_set_somewhere(data, flag))
}
