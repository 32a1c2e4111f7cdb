//! Walking to a cell that was clicked.

use super::party::Party;
use super::walker::Facing;
use super::world::{Command, World};
use crate::data::Data;
use macroquad::math::IVec2;
use serde::{Deserialize, Serialize};

/// How many cells out of its way a route may go.
const DETOUR: u32 = 7;

#[derive(Clone, Serialize, Deserialize)]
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
pub fn find(goal: IVec2, detour: u32, world: &World, party: &Party, data: &Data) -> Vec<Facing> {
    let (start, place) = (world.hero.cell, &data.places[&world.map]);
    let is_free =
        |cell| world.is_free(cell, party, place) && (cell == goal || place.door_at(cell).is_none());
    let cost = |cell| is_free(cell).then_some(1);
    // `is_free` knows the walls, and the doors in them.
    let routes = place.map.routes().through_walls().costs(&cost);
    let mut cells = Vec::new();
    (routes.without_diagonals().within(detour)).path(start, goal, &mut cells);
    cells.insert(0, start);
    let facing =
        |pair: &[IVec2]| (Facing::ALL.into_iter()).find(|way| pair[0] + way.step() == pair[1]);
    cells.windows(2).rev().filter_map(facing).collect()
}
