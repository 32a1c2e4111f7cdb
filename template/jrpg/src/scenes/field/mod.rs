//! Walking around a map. Its rules are in `rules::world`, its picture in `draw`.

mod draw;
pub mod help;

use super::{menus, next::Next};
use crate::data::Data;
use crate::rules::party::Party;
use crate::rules::route::Route;
use crate::rules::walker::Facing;
use crate::rules::world::{Command, Event, World};
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Camera, Tick, Timer};

#[derive(Clone, Serialize, Deserialize)]
pub struct Field {
    pub world: World,
    pub camera: Camera,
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
    pub fn new(party: &Party, data: &Data, tick: &Tick) -> Self {
        let world = World::new(party, data);
        let mut camera = Camera::new(tick.size());
        camera.bounds = Some(data.places[&party.map].map.bounds());
        camera.jump(world.hero.centre());
        Self {
            world,
            camera,
            queued: None,
            route: None,
            help: Timer::default(),
        }
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Next> {
        let place = &data.places[&self.world.map];
        data.play_music(tick, &place.music);
        self.help.tick();
        self.listen(data, tick);
        let command = self.next_command(party, data, tick);
        let event = self.world.tick(command, party, place, data, tick);
        self.camera.follow(self.world.hero.centre());
        let next = match event? {
            Event::Talk { id, speaker } => Next::talk(id, speaker),
            Event::Bag => Next::Bag,
            Event::Chest(chest) => {
                tick.audio.play(&data.sounds.chest);
                let found = data.items[&chest.item].times(chest.count.into());
                Next::Message(format!("Found: {found}."))
            }
            Event::Locked(door) => match &door.talk {
                Some(id) => Next::talk(id, ""),
                None => Next::Message("It is locked.".into()),
            },
            Event::Door(door) => {
                tick.audio.play(&data.sounds.door);
                party.go_through(door, data);
                Next::Field
            }
            Event::Encounter(enemies) => Next::Battle {
                enemies,
                after_victory: Box::new(Next::Close),
            },
        };
        (self.queued, self.route, self.help) = (None, None, Timer::default());
        Some(next)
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
            let on_canvas = input.pointer().clamp(Vec2::ZERO, tick.size() - 1.0);
            let map = &data.places[&self.world.map].map;
            let cell = map.cell_at(self.camera.to_world(on_canvas));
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
}
