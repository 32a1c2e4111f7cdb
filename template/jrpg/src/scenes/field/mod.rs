//! Walking around a map. Its rules are in `rules::world`, its picture in `draw`.

mod draw;

use super::{FADE, Scene, bag::Bag, battle::Battle, dialogue::Dialogue, menus};
use crate::data::{Data, place::TILE};
use crate::rules::party::Party;
use crate::rules::route::Route;
use crate::rules::walker::Facing;
use crate::rules::world::{Command, Event, World};
use macroquad::math::{Rect, Vec2};
use serde::Serialize;
use tickquad::{Action, Canvas, Go, Tick, Timer};

#[derive(Clone, Serialize)]
pub struct Field {
    pub world: World,
    /// What was pressed during a step waits for its end, so that no press is lost.
    queued: Option<Command>,
    /// The way to what was clicked.
    pub route: Option<Route>,
    /// Runs while the controls are shown.
    pub help: Timer,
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
        Self {
            world: World::new(party, data),
            queued: None,
            route: None,
            help: Timer::default(),
        }
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        data.play_music(tick, &data.places[&self.world.map].music);
        self.help.tick();
        self.listen(data, tick);
        let command = self.next_command(party, data, tick);
        let Some(event) = self.world.tick(command, party, data, &mut tick.rng) else {
            return Go::stay();
        };
        (self.queued, self.route, self.help) = (None, None, Timer::default());
        match event {
            Event::Talk { id, speaker } => {
                Dialogue::open(id, speaker, party, data, tick).map_or(Go::stay(), Go::overlay)
            }
            Event::Bag => Go::overlay(Bag::open(party, tick)),
            Event::Chest(chest) => {
                tick.audio.play(&data.sounds.chest);
                let found = data.items[&chest.item].times(chest.count.into());
                Go::overlay(Dialogue::message(&format!("Found: {found}."), tick))
            }
            Event::Locked(door) => {
                let id = door.talk.as_deref();
                let talk = id.and_then(|id| Dialogue::open(id, "", party, data, tick));
                Go::overlay(talk.unwrap_or_else(|| Dialogue::message("It is locked.", tick)))
            }
            Event::Door(door) => {
                tick.audio.play(&data.sounds.door);
                party.go_through(door, data);
                Go::replace(Scene::Field(Self::new(party, data))).fade(FADE)
            }
            Event::Encounter(enemies) => {
                Go::push(Battle::open(&enemies, None, party, data, tick)).fade(FADE)
            }
        }
    }

    /// Notes what was pressed or clicked. The latest wins.
    fn listen(&mut self, data: &Data, tick: &Tick) {
        let input = &tick.input;
        let pressed = |&way: &Facing| input.pressed(action_for(way));
        if let Some(way) = Facing::ALL.into_iter().find(pressed) {
            self.queued = Some(Command::Walk(way));
        } else if menus::is_doubled(tick) {
            // One press too many at the end of a talk does not begin it again.
        } else if input.pressed(Action::CONFIRM) {
            self.queued = Some(Command::Interact(self.world.hero.facing));
        } else if input.pressed(Action::CANCEL) {
            self.queued = Some(Command::OpenBag);
        } else if input.pressed(Action::CLICK) {
            let canvas = Canvas::fit(tick.size(), tick.size());
            let corner = self.camera(self.world.hero.position.get(), &canvas, data);
            let on_canvas = input.pointer().clamp(Vec2::ZERO, tick.size() - 1.0);
            let cell = ((corner + on_canvas) / TILE).floor().as_ivec2();
            (self.queued, self.route) = (None, Some(Route::to(cell, &self.world)));
        }
    }

    /// What the hero does now, if standing still: what was pressed, held or clicked.
    fn next_command(&mut self, party: &Party, data: &Data, tick: &Tick) -> Option<Command> {
        let hero = &self.world.hero;
        if hero.is_walking() {
            return None;
        }
        let mut ways = [hero.facing].into_iter().chain(Facing::ALL);
        let held = ways.find(|&way| tick.input.held(action_for(way)));
        if let Some(command) = self.queued.take().or(held.map(Command::Walk)) {
            self.route = None;
            return Some(command);
        }
        let command = self.route.as_mut()?.next(&self.world, party, data);
        if command.is_none() {
            self.route = None;
        }
        command
    }

    /// The point of the map that is at the canvas's top left corner, with the hero at `hero`.
    pub fn camera(&self, hero: Vec2, canvas: &Canvas, data: &Data) -> Vec2 {
        let bounds = data.places[&self.world.map].map.bounds();
        canvas.follow(Rect::new(hero.x, hero.y, TILE, TILE), bounds)
    }
}
