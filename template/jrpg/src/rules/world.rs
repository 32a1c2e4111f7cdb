//! One map and the people on it.

use super::party::Party;
use super::walker::{Facing, Walker};
use crate::data::place::{Chest, Door, Place, Villager};
use crate::data::{Data, file_id};
use macroquad::math::IVec2;
use serde::{Deserialize, Serialize};
use tickquad::{Rng, Tick};

/// The seconds that one step takes.
pub const HERO_STEP: f32 = 0.2;
const VILLAGER_STEP: f32 = 0.4;
/// The seconds that a wandering villager stands between steps, on average.
const VILLAGER_REST: f32 = 1.4;
/// No monster appears for this many steps after the last; then each step has this chance.
const CALM_STEPS: u32 = 11;
const ENCOUNTER_CHANCE: f32 = 0.2;

#[derive(Clone, Serialize, Deserialize)]
pub struct World {
    pub map: String,
    pub hero: Walker,
    /// One for each of the place's villagers, or `None` while the story keeps it away.
    pub villagers: Vec<Option<Walker>>,
    wild_steps: u32,
}

/// What the player can tell the hero to do.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Command {
    Walk(Facing),
    /// Talk to, read or open whatever is that way.
    Interact(Facing),
    OpenBag,
}

/// Something that interrupts walking.
pub enum Event<'a> {
    Door(&'a Door),
    Locked(&'a Door),
    Talk { id: &'a str, speaker: &'a str },
    Chest(&'a Chest),
    Bag,
    Encounter(Vec<String>),
}

impl World {
    /// The map that `party` is on.
    pub fn new(party: &Party, data: &Data) -> Self {
        let place = &data.places[&party.map];
        let mut world = Self {
            map: party.map.clone(),
            hero: Walker::new(party.cell, party.facing),
            villagers: vec![None; place.villagers.len()],
            wild_steps: 0,
        };
        world.come_and_go(party, place);
        world
    }

    pub fn is_free(&self, cell: IVec2, party: &Party, place: &Place) -> bool {
        place.is_open(cell)
            && !self.hero.occupies(cell)
            && self.villager_at(cell).is_none()
            && chest_at(cell, party, place).is_none()
            && locked_door_at(cell, party, place).is_none()
    }

    pub fn villager_at(&self, cell: IVec2) -> Option<usize> {
        let is_there = |one: &Option<Walker>| one.as_ref().is_some_and(|it| it.occupies(cell));
        self.villagers.iter().position(is_there)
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
        place: &'a Place,
        data: &Data,
        tick: &mut Tick,
    ) -> Option<Event<'a>> {
        self.come_and_go(party, place);
        let event = match command {
            Some(Command::Walk(facing)) => self.walk(facing, party, place, tick),
            Some(Command::Interact(facing)) => self.interact(facing, party, place),
            Some(Command::OpenBag) => Some(Event::Bag),
            None => None,
        };
        party.facing = self.hero.facing;
        self.wander(party, place, tick);
        let has_arrived = self.hero.tick();
        if !has_arrived {
            return event;
        }
        match place.door_at(self.hero.cell) {
            Some(door) => Some(Event::Door(door)),
            None => self
                .encounter(place, data, &mut tick.rng)
                .map(Event::Encounter),
        }
    }

    /// Turns the hero, and starts a step if the way is free.
    fn walk<'a>(
        &mut self,
        way: Facing,
        party: &mut Party,
        place: &'a Place,
        tick: &Tick,
    ) -> Option<Event<'a>> {
        // Only on coming up to a door, or a key that is still held would knock again and again.
        let knocks = self.hero.facing != way || self.hero.stride > 0;
        self.hero.facing = way;
        let cell = self.hero.ahead();
        if self.is_free(cell, party, place) {
            self.hero.walk(tick.ticks_in(HERO_STEP));
            // A game saved during a step goes on from its end, but never from inside a doorway.
            if place.door_at(cell).is_none() {
                party.cell = cell;
            }
        }
        let door = locked_door_at(cell, party, place);
        door.filter(|_| knocks).map(Event::Locked)
    }

    fn interact<'a>(
        &mut self,
        facing: Facing,
        party: &mut Party,
        place: &'a Place,
    ) -> Option<Event<'a>> {
        self.hero.facing = facing;
        let cell = self.hero.ahead();
        if let Some(index) = self.villager_at(cell) {
            self.villagers[index].as_mut()?.facing = facing.opposite();
            let villager = &place.villagers[index];
            let (id, speaker) = (&villager.talk, villager.object.name());
            return Some(Event::Talk { id, speaker });
        }
        if let Some(sign) = place.signs.iter().find(|sign| sign.cell == cell) {
            let (id, speaker) = (&sign.talk, "");
            return Some(Event::Talk { id, speaker });
        }
        if let Some(door) = locked_door_at(cell, party, place) {
            return Some(Event::Locked(door));
        }
        let chest = chest_at(cell, party, place)?;
        let was_shut = party.flags.insert(self.chest_flag(chest));
        if !was_shut {
            return None;
        }
        party.give(&chest.item, chest.count.into());
        Some(Event::Chest(chest))
    }

    /// Adds and removes villagers as the story's flags say.
    fn come_and_go(&mut self, party: &Party, place: &Place) {
        for (index, villager) in place.villagers.iter().enumerate() {
            if !party.sees(&villager.presence) {
                self.villagers[index] = None;
            } else if self.villagers[index].is_none() {
                let cell = self.room_for(villager, party, place);
                self.villagers[index] = cell.map(|cell| Walker::new(cell, Facing::Down));
            }
        }
    }

    /// Where `villager` can appear. Its own cell may be taken, as when a game was saved there:
    /// then one that wanders stands beside it, and any other waits until the cell is free.
    fn room_for(&self, villager: &Villager, party: &Party, place: &Place) -> Option<IVec2> {
        let home = villager.cell;
        if !self.hero.occupies(home) && self.villager_at(home).is_none() {
            return Some(home);
        }
        let mut beside = Facing::ALL.into_iter().map(|way| home + way.step());
        beside.find(|&cell| self.can_stray_to(cell, villager, party, place))
    }

    fn can_stray_to(&self, cell: IVec2, villager: &Villager, party: &Party, place: &Place) -> bool {
        let is_near = (cell - villager.cell).abs().max_element() <= villager.wander.into();
        is_near && self.is_free(cell, party, place) && place.door_at(cell).is_none()
    }

    fn wander(&mut self, party: &Party, place: &Place, tick: &mut Tick) {
        let urge = tick.delta() / VILLAGER_REST;
        for (index, villager) in place.villagers.iter().enumerate() {
            // Taken out while it moves, so that it can look at the others.
            let Some(mut walker) = self.villagers[index].take() else {
                continue;
            };
            if villager.wander > 0 && !walker.is_walking() && tick.rng.chance(urge) {
                walker.facing = Facing::ALL[tick.rng.range(0..4) as usize];
                if self.can_stray_to(walker.ahead(), villager, party, place) {
                    walker.walk(tick.ticks_in(VILLAGER_STEP));
                }
            }
            walker.tick();
            self.villagers[index] = Some(walker);
        }
    }

    /// Now and then, a group of the enemies of the terrain underfoot.
    fn encounter(&mut self, place: &Place, data: &Data, rng: &mut Rng) -> Option<Vec<String>> {
        let terrain = file_id(place.terrain(self.hero.cell).filter(|_| !place.safe)?);
        let locals = (data.enemies.iter())
            .filter(|(_, enemy)| !enemy.boss && file_id(enemy.terrain.as_ref()) == terrain);
        locals.clone().next()?;
        self.wild_steps += 1;
        if self.wild_steps <= CALM_STEPS || !rng.chance(ENCOUNTER_CHANCE) {
            return None;
        }
        let locals = Vec::from_iter(locals.map(|(id, _)| id.clone()));
        self.wild_steps = 0;
        let leader = rng.pick(&locals)?;
        let mut group = vec![leader.clone()];
        for _ in 1..rng.range(1..=data.enemies[leader].largest_group()) {
            group.push(rng.pick(&locals)?.clone());
        }
        Some(group)
    }
}

fn chest_at<'a>(cell: IVec2, party: &Party, place: &'a Place) -> Option<&'a Chest> {
    let mut chests = place.chests.iter();
    chests.find(|chest| chest.cell == cell && party.sees(&chest.presence))
}

fn locked_door_at<'a>(cell: IVec2, party: &Party, place: &'a Place) -> Option<&'a Door> {
    place.door_at(cell).filter(|door| !party.can_open(door))
}
