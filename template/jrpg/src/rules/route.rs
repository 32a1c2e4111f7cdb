//! Finding the way to a cell that was clicked.

use super::party::Party;
use super::walker::Facing;
use super::world::{Command, World};
use crate::data::Data;
use macroquad::math::IVec2;
use serde::Serialize;
use std::collections::{BTreeMap, VecDeque};

/// How many cells out of its way a route may go.
const DETOUR: i32 = 7;

#[derive(Clone, Serialize)]
pub struct Route {
    pub goal: IVec2,
    /// The villager who was clicked, and who may walk on.
    villager: Option<usize>,
    /// The steps still to take, the next one last.
    steps: Vec<Facing>,
    is_over: bool,
}

impl Route {
    pub fn to(goal: IVec2, world: &World) -> Self {
        Self {
            goal,
            villager: world.villager_at(goal),
            steps: Vec::new(),
            is_over: false,
        }
    }

    /// What the hero, who is standing still, does next; `None` at the end of the route.
    pub fn next(&mut self, world: &World, party: &Party, data: &Data) -> Option<Command> {
        let villager = self.villager.and_then(|it| world.villagers[it].as_ref());
        if let Some(walker) = villager.filter(|walker| walker.cell != self.goal) {
            self.goal = walker.cell;
            self.steps.clear();
        }
        let (here, place) = (world.hero.cell, &data.places[&world.map]);
        if self.is_over || here == self.goal {
            return None;
        }
        for way in Facing::ALL {
            if here + way.step() == self.goal && !world.is_free(self.goal, party, place) {
                self.is_over = true;
                return Some(Command::Interact(way));
            }
        }
        let is_free = |way: &Facing| world.is_free(here + way.step(), party, place);
        if !self.steps.last().is_some_and(is_free) {
            self.steps = find(self.goal, DETOUR, world, party, data);
        }
        self.steps.pop().map(Command::Walk)
    }
}

/// The steps, last first, of the shortest way to `goal` or to as near as the hero can get.
/// A door can end the way, but the way does not cross one.
pub fn find(goal: IVec2, detour: i32, world: &World, party: &Party, data: &Data) -> Vec<Facing> {
    let (start, place) = (world.hero.cell, &data.places[&world.map]);
    let (low, high) = (start.min(goal) - detour, start.max(goal) + detour);
    // Each cell that was reached, and the step that reached it.
    let mut reached = BTreeMap::new();
    let mut queue = VecDeque::from([start]);
    let mut nearest = start;
    while let Some(cell) = queue.pop_front() {
        if cell.distance_squared(goal) < nearest.distance_squared(goal) {
            nearest = cell;
        }
        if cell == goal {
            break;
        }
        if cell != start && place.door_at(cell).is_some() {
            continue;
        }
        for way in Facing::ALL {
            let next = cell + way.step();
            let is_new = next == next.clamp(low, high) && !reached.contains_key(&next.to_array());
            if is_new && world.is_free(next, party, place) {
                reached.insert(next.to_array(), way);
                queue.push_back(next);
            }
        }
    }
    let mut steps = Vec::new();
    while nearest != start {
        let way = reached[&nearest.to_array()];
        steps.push(way);
        nearest -= way.step();
    }
    steps
}
