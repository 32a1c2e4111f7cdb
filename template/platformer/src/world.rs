//! One level, being played. It is a `Round`: it sees only the data and the player's buttons, so a
//! run can be played again from its code.

use crate::data::Data;
use crate::draw;
use crate::hero::{Controls, Deck, Hero, JUMP};
use crate::things::{Kind, Thing};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use tickquad::{Action, Frame, Map, Outcome, Round, Step, Timer};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Phase {
    Playing,
    Hurt(Timer),
    Cheering(Timer),
}

/// An animation of `puffs.aseprite` that plays once.
#[derive(Clone, Serialize, Deserialize)]
pub struct Puff {
    pub tag: String,
    pub at: Vec2,
    pub age: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct World {
    pub level: usize,
    pub phase: Phase,
    pub hero: Hero,
    pub things: Vec<Thing>,
    pub puffs: Vec<Puff>,
    /// The ticks that count for the best time.
    pub clock: u32,
    /// The ticks of this try.
    pub age: u32,
    /// Where the next try starts.
    pub checkpoint: Vec2,
    /// The ids of the acorns taken, which stay taken from one try to the next.
    pub acorns: BTreeSet<u32>,
}

impl Round for World {
    type Data = Data;
    /// The level's position in `levels.ldtk`.
    type Setup = usize;

    // A stick counts as Left or Right. Its angle would make a run's code far longer.
    const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT, JUMP];
    const LOW_SCORE_WINS: bool = true;

    fn setups(data: &Data) -> Vec<usize> {
        (0..data.levels.len()).collect()
    }

    fn new(data: &Data, &level: &usize, step: &mut Step) -> Self {
        let mut world = Self {
            level,
            phase: Phase::Playing,
            hero: Hero::default(),
            things: Vec::new(),
            puffs: Vec::new(),
            clock: 0,
            age: 0,
            checkpoint: data.levels[level].start,
            acorns: BTreeSet::new(),
        };
        world.start_try(data, step);
        world
    }

    fn update(&mut self, data: &Data, step: &mut Step) {
        self.age += 1;
        self.puffs.retain_mut(|puff| {
            puff.age += 1;
            puff.age < data.sprites.puffs.sheet.duration(&puff.tag)
        });
        let decks = self.move_things(data, step.delta());
        match &mut self.phase {
            Phase::Playing => {
                self.clock += 1;
                self.move_hero(Controls::read(step.player(1)), &decks, data, step);
                self.meet_things(data, step);
            }
            Phase::Hurt(timer) => {
                self.clock += 1;
                self.hero.feet.set(self.hero.feet.get());
                if timer.tick() {
                    self.start_try(data, step);
                }
            }
            Phase::Cheering(timer) => {
                timer.tick();
                self.move_hero(Controls::default(), &decks, data, step);
            }
        }
        // The report and the timeline (F9) draw this trail.
        step.trace("hero", self.hero.feet.get());
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        draw::watched(self, data, frame);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_finished().then_some(Outcome::Won)
    }

    fn score(&self) -> i64 {
        self.clock.into()
    }

    fn name(data: &Data, &level: &usize) -> String {
        data.levels[level].title()
    }

    fn map<'a>(&'a self, data: &'a Data) -> Option<&'a Map> {
        Some(&data.levels[self.level].map)
    }

    /// For the explorer: the hero's cell, and that of a lift nearby, since waiting can be the way.
    fn place(&self) -> u64 {
        let feet = self.hero.feet.get();
        let lifts = self
            .things
            .iter()
            .filter(|it| matches!(it.kind, Kind::Lift { .. }));
        let lift = lifts
            .map(|it| it.feet.get())
            .find(|at| at.distance(feet) < 96.0);
        let cell = |point: Vec2| (point / 16.0).as_ivec2();
        match self.phase {
            Phase::Hurt(_) => 0,
            _ => tickquad::hash(&(cell(feet), self.hero.on_ground, lift.map(cell))),
        }
    }
}

impl World {
    fn start_try(&mut self, data: &Data, step: &Step) {
        (self.phase, self.age) = (Phase::Playing, 0);
        self.hero = Hero::new(self.checkpoint);
        self.place_things(data, step.delta());
    }

    pub fn place_things(&mut self, data: &Data, delta: f32) {
        self.things = Thing::all_in(&data.levels[self.level]).expect("`load` has checked them");
        self.things.retain(|thing| !self.acorns.contains(&thing.id));
        self.move_things(data, delta); // after a reload, this puts a lift back under its rider
    }

    /// Whether the hero has reached the door.
    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Cheering(_))
    }

    /// Whether the cheer is over too.
    pub fn is_won(&self) -> bool {
        matches!(self.phase, Phase::Cheering(timer) if !timer.is_running())
    }

    /// The acorns taken, such as "3/20".
    pub fn acorn_count(&self, data: &Data) -> String {
        let all = data.levels[self.level].map.objects_of("Acorn").count();
        format!("{}/{all}", self.acorns.len())
    }

    fn move_things(&mut self, data: &Data, delta: f32) -> Vec<Deck> {
        let mut decks = Vec::new();
        for thing in &mut self.things {
            let before = thing.hitbox(data);
            thing.update(self.age, &data.levels[self.level].map, data, delta);
            if let Kind::Lift { .. } = thing.kind {
                let motion = thing.hitbox(data).point() - before.point();
                decks.push(Deck { before, motion });
            }
        }
        decks
    }

    fn move_hero(&mut self, controls: Controls, decks: &[Deck], data: &Data, step: &mut Step) {
        let map = &data.levels[self.level].map;
        if self.hero.steer(controls, &data.feel, step) {
            step.play(&data.sounds.jump).vary_pitch(0.05);
            self.puff("dust", self.hero.feet.get());
        }
        if self.hero.travel(map, decks, data, step) {
            step.play(&data.sounds.land);
            self.puff("dust", self.hero.feet.get());
        }
    }

    fn meet_things(&mut self, data: &Data, step: &mut Step) {
        let body = data.sprites.hero.hitbox(self.hero.feet.get());
        let is_falling = self.hero.velocity.y > 0.0;
        let mut things = std::mem::take(&mut self.things);
        things.retain_mut(|thing| {
            !thing.hitbox(data).overlaps(&body) || self.touch(thing, is_falling, data, step)
        });
        self.things = things;

        // Only the hero's middle counts, so that a near miss is a miss.
        let map = &data.levels[self.level].map;
        let mut tiles = map.tiles_at(map.cell_at(body.center()));
        if tiles.any(|tile| tile.kind() == "spikes") || body.y > map.bounds().bottom() {
            self.hurt(data, step);
        }
    }

    /// The hero is touching `thing`. Returns whether it stays in the level.
    fn touch(&mut self, thing: &mut Thing, is_falling: bool, data: &Data, step: &mut Step) -> bool {
        let at = thing.feet.get();
        match thing.kind {
            Kind::Acorn => {
                self.acorns.insert(thing.id);
                step.event("acorn", at);
                self.puff("sparkle", at);
                step.play(&data.sounds.acorn);
                return false;
            }
            Kind::Beetle if is_falling => {
                self.hero.launch(data.feel.stomp_height, &data.feel, step);
                self.hero.is_jumping = true;
                self.puff("pop", at);
                step.event("stomped", at);
                step.rumble(1, 0.3, 0.15);
                step.play(&data.sounds.stomp);
                return false;
            }
            Kind::Beetle => self.hurt(data, step),
            Kind::Spring if self.hero.velocity.y >= 0.0 => {
                thing.used = Some(0);
                self.hero.launch(data.feel.spring_height, &data.feel, step);
                step.play(&data.sounds.spring);
            }
            Kind::Flag if thing.used.is_none() => {
                thing.used = Some(0);
                if self.checkpoint != at {
                    self.checkpoint = at;
                    step.event("flag", at);
                    self.puff("sparkle", at - vec2(0.0, 16.0));
                    step.play(&data.sounds.flag);
                }
            }
            Kind::Door => {
                thing.used = Some(0);
                self.phase = Phase::Cheering(Timer::new(step.ticks_in(1.2)));
                step.play(&data.sounds.win);
            }
            _ => {}
        }
        true
    }

    fn hurt(&mut self, data: &Data, step: &mut Step) {
        if self.is_finished() {
            return; // the door was touched in this same tick
        }
        self.phase = Phase::Hurt(Timer::new(step.ticks_in(0.6)));
        self.hero.velocity = Vec2::ZERO;
        self.puff("pop", self.hero.feet.get());
        step.event("died", self.hero.feet.get());
        step.rumble(1, 0.8, 0.15);
        step.play(&data.sounds.hurt);
    }

    fn puff(&mut self, tag: &str, at: Vec2) {
        let tag = tag.into();
        self.puffs.push(Puff { tag, at, age: 0 });
    }
}
