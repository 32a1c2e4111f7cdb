//! One map and the people on it.

use super::party::Party;
use super::walker::{Facing, Walker};
use crate::data::place::{Chest, Door, Place};
use crate::data::{Data, file_id};
use macroquad::math::IVec2;
use serde::Serialize;
use tickquad::Rng;

/// The ticks that one step takes.
pub const HERO_STEP: u32 = 12;
const VILLAGER_STEP: u32 = 24;
/// No monster appears for this many steps after the last; then each step has this chance.
const CALM_STEPS: u32 = 11;
const ENCOUNTER_CHANCE: f32 = 0.2;

#[derive(Clone, Serialize)]
pub struct World {
    pub map: String,
    pub hero: Walker,
    /// One for each of the place's villagers, or `None` when the story has removed it.
    pub villagers: Vec<Option<Walker>>,
    wild_steps: u32,
}

/// What the player can tell the hero to do.
#[derive(Clone, Copy, Serialize)]
pub enum Command {
    Walk(Facing),
    Interact,
    OpenBag,
}

/// Something that interrupts walking.
pub enum Event<'a> {
    Door(&'a Door),
    Talk { id: &'a str, speaker: &'a str },
    Chest(&'a Chest),
    Bag,
    Encounter(Vec<&'a str>),
}

impl World {
    /// The map that `party` is on.
    pub fn new(party: &Party, facing: Facing, data: &Data) -> Self {
        let place = &data.places[&party.map];
        let villagers = place.villagers.iter();
        let mut world = Self {
            map: party.map.clone(),
            hero: Walker::new(party.cell, facing),
            villagers: villagers
                .map(|one| Some(Walker::new(one.cell, Facing::Down)))
                .collect(),
            wild_steps: 0,
        };
        world.remove_departed(party, place);
        world
    }

    pub fn is_free(&self, cell: IVec2, place: &Place) -> bool {
        place.is_open(cell)
            && !self.hero.occupies(cell)
            && !self
                .villagers
                .iter()
                .flatten()
                .any(|one| one.occupies(cell))
            && !place.chests.iter().any(|chest| chest.cell == cell)
    }

    /// Turns the hero, and starts a step if the way is free.
    fn walk(&mut self, facing: Facing, data: &Data) {
        self.hero.facing = facing;
        if self.is_free(self.hero.ahead(), &data.places[&self.map]) {
            self.hero.walk(HERO_STEP);
        }
    }

    /// Talks to, reads or opens whatever the hero faces.
    fn interact<'a>(&mut self, party: &mut Party, data: &'a Data) -> Option<Event<'a>> {
        let (place, cell) = (&data.places[&self.map], self.hero.ahead());
        for (walker, villager) in self.villagers.iter_mut().zip(&place.villagers) {
            if let Some(walker) = walker.as_mut().filter(|walker| walker.occupies(cell)) {
                walker.facing = self.hero.facing.opposite();
                let (id, speaker) = (&villager.talk, villager.object.name());
                return Some(Event::Talk { id, speaker });
            }
        }
        if let Some(sign) = place.signs.iter().find(|sign| sign.cell == cell) {
            return Some(Event::Talk {
                id: &sign.talk,
                speaker: "",
            });
        }
        let chest = place.chests.iter().find(|chest| chest.cell == cell)?;
        party.flags.insert(self.chest_flag(chest)).then(|| {
            party.give(&chest.item, chest.count.into());
            Event::Chest(chest)
        })
    }

    /// The flag that says a chest is open. Tiled keeps an object's id through any editing.
    pub fn chest_flag(&self, chest: &Chest) -> String {
        format!("chest {} in {}", chest.object.id(), self.map)
    }

    /// Moves everyone on by a tick. There is a `command` only while the hero stands still.
    pub fn tick<'a>(
        &mut self,
        command: Option<Command>,
        party: &mut Party,
        data: &'a Data,
        rng: &mut Rng,
    ) -> Option<Event<'a>> {
        let place = &data.places[&self.map];
        let mut event = None;
        match command {
            Some(Command::Walk(facing)) => self.walk(facing, data),
            Some(Command::Interact) => event = self.interact(party, data),
            Some(Command::OpenBag) => event = Some(Event::Bag),
            None => {}
        }
        self.remove_departed(party, place);
        self.wander(place, rng);
        if !self.hero.tick() {
            return event;
        }
        party.cell = self.hero.cell;
        match place.door_at(self.hero.cell) {
            Some(door) => Some(Event::Door(door)),
            None => self.encounter(place, data, rng).map(Event::Encounter),
        }
    }

    fn remove_departed(&mut self, party: &Party, place: &Place) {
        for (walker, villager) in self.villagers.iter_mut().zip(&place.villagers) {
            if villager
                .gone_if
                .as_ref()
                .is_some_and(|flag| party.flags.contains(flag))
            {
                *walker = None;
            }
        }
    }

    fn wander(&mut self, place: &Place, rng: &mut Rng) {
        for (index, villager) in place.villagers.iter().enumerate() {
            // Taken out while it moves, so that it can look at the others.
            let Some(mut walker) = self.villagers[index].take() else {
                continue;
            };
            if villager.wander > 0 && !walker.is_walking() && rng.chance(0.012) {
                walker.facing = Facing::ALL[rng.range(0..4) as usize];
                let cell = walker.ahead();
                let near = (cell - villager.cell).abs().max_element() <= villager.wander.into();
                if near && self.is_free(cell, place) && place.door_at(cell).is_none() {
                    walker.walk(VILLAGER_STEP);
                }
            }
            walker.tick();
            self.villagers[index] = Some(walker);
        }
    }

    /// Now and then, one or two enemies of the terrain underfoot.
    fn encounter<'a>(
        &mut self,
        place: &Place,
        data: &'a Data,
        rng: &mut Rng,
    ) -> Option<Vec<&'a str>> {
        let terrain = file_id(place.terrain(self.hero.cell).filter(|_| !place.safe)?);
        let locals: Vec<&str> = (data.enemies.iter())
            .filter(|(_, enemy)| !enemy.boss && file_id(enemy.terrain.as_ref()) == terrain)
            .map(|(id, _)| id.as_str())
            .collect();
        self.wild_steps += u32::from(!locals.is_empty());
        if locals.is_empty() || self.wild_steps <= CALM_STEPS || !rng.chance(ENCOUNTER_CHANCE) {
            return None;
        }
        self.wild_steps = 0;
        (0..rng.range(1..=2))
            .map(|_| rng.pick(&locals).copied())
            .collect()
    }
}
