//! Walking around a map.

use super::{FADE, Scene, bag::Bag, battle::Battle, dialogue::Dialogue};
use crate::data::Data;
use crate::data::place::{Place, TILE};
use crate::rules::party::Party;
use crate::rules::walker::{Facing, Walker};
use crate::rules::world::{Command, Event, World};
use macroquad::prelude::*;
use serde::Serialize;
use tickquad::{Action, Frame, Go, Input, Sheet, Tick, map::Layer};

#[derive(Clone, Serialize)]
pub struct Field {
    pub world: World,
    /// What was pressed during a step waits for its end, so that no tap is lost.
    queued: Option<Command>,
}

pub fn action_for(facing: Facing) -> Action {
    match facing {
        Facing::Down => Action::DOWN,
        Facing::Left => Action::LEFT,
        Facing::Right => Action::RIGHT,
        Facing::Up => Action::UP,
    }
}

impl Field {
    /// The map that `party` is on.
    pub fn new(party: &Party, data: &Data) -> Self {
        Self::facing(Facing::Down, party, data)
    }

    fn facing(facing: Facing, party: &Party, data: &Data) -> Self {
        Self {
            world: World::new(party, facing, data),
            queued: None,
        }
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        data.play_music(tick, &data.places[&self.world.map].music);
        let command = self.command(&tick.input);
        let Some(event) = self.world.tick(command, party, data, &mut tick.rng) else {
            return Go::stay();
        };
        self.queued = None;
        match event {
            Event::Talk { id, speaker } => {
                Dialogue::open(id, speaker, party, data, tick).map_or(Go::stay(), Go::overlay)
            }
            Event::Bag => Go::overlay(Bag::open(party, tick)),
            Event::Chest(chest) => {
                Go::overlay(Dialogue::found(&chest.item, chest.count, data, tick))
            }
            Event::Door(door) => {
                tick.audio.play(&data.sounds.door);
                party.go_through(door, data);
                let field = Self::facing(self.world.hero.facing, party, data);
                Go::replace(Scene::Field(field)).fade(FADE)
            }
            Event::Encounter(enemies) => {
                Go::push(Battle::open(&enemies, None, party, data, tick)).fade(FADE)
            }
        }
    }

    /// What the player wants now, if the hero is free to do it. The latest press wins.
    fn command(&mut self, input: &Input) -> Option<Command> {
        if let Some(&facing) = Facing::ALL
            .iter()
            .find(|&&way| input.pressed(action_for(way)))
        {
            self.queued = Some(Command::Walk(facing));
        } else if input.pressed(Action::CONFIRM) {
            self.queued = Some(Command::Interact);
        } else if input.pressed(Action::CANCEL) {
            self.queued = Some(Command::OpenBag);
        }
        let hero = &self.world.hero;
        if hero.is_walking() {
            return None;
        }
        let mut ways = [hero.facing].into_iter().chain(Facing::ALL);
        let held = ways.find(|&way| input.held(action_for(way)));
        self.queued.take().or(held.map(Command::Walk))
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        let (world, place) = (&self.world, &data.places[&self.world.map]);
        let hero = world.hero.position.at(frame.alpha);
        let target = Rect::new(hero.x, hero.y, TILE, TILE);
        let view = frame
            .canvas
            .look_from(frame.canvas.follow(target, place.map.bounds()));

        let mut sprites = vec![pose(&world.hero, &data.art.people["hero"], frame)];
        for (walker, villager) in world.villagers.iter().zip(&place.villagers) {
            let sheet = &data.art.people[&villager.sprite];
            sprites.extend(walker.as_ref().map(|walker| pose(walker, sheet, frame)));
        }
        for chest in &place.chests {
            let is_open = party.flags.contains(&world.chest_flag(chest));
            sprites.push((&data.art.chest, is_open.into(), chest.cell.as_vec2() * TILE));
        }
        // Whoever is lower on the screen is nearer, and is drawn later.
        sprites.sort_by(|(_, _, a), (_, _, b)| a.y.total_cmp(&b.y));

        let is_above = |layer: &Layer| layer.properties().bool("above") == Some(true);
        place
            .map
            .draw_layers(view, frame.time, |layer| !is_above(layer));
        for (sheet, picture, position) in sprites {
            // Lifted a little, so that feet stand in the middle of a cell.
            sheet.draw_frame(picture, position - vec2(0.0, 3.0));
        }
        place.map.draw_layers(view, frame.time, is_above);
        if frame.debug {
            self.draw_blocked_cells(place, view);
        }
    }

    fn draw_blocked_cells(&self, place: &Place, view: Rect) {
        let first = place.map.cell_at(view.point());
        let last = place.map.cell_at(view.point() + view.size());
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                if !self.world.is_free(ivec2(x, y), place) {
                    let at = ivec2(x, y).as_vec2() * TILE;
                    draw_rectangle(at.x, at.y, TILE - 1.0, TILE - 1.0, RED.with_alpha(0.4));
                }
            }
        }
    }
}

/// The sheet, frame and position to draw a walker with.
fn pose<'a>(walker: &Walker, sheet: &'a Sheet, frame: &Frame) -> (&'a Sheet, u32, Vec2) {
    let animation = match walker.facing {
        Facing::Down => "down",
        Facing::Left => "left",
        Facing::Right => "right",
        Facing::Up => "up",
    };
    (
        sheet,
        sheet.frame(animation, walker.stride),
        walker.position.at(frame.alpha),
    )
}
