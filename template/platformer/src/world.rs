//! One level, being played.

use crate::data::Data;
use crate::hero::{Controls, Deck, Hero};
use crate::things::{Kind, Thing};
use macroquad::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;
use tickquad::{Camera, Tick, Timer, screens::Row};

pub const SHAKE: Row = Row::toggle("Screen shake", true);

#[derive(Clone, Copy, Serialize)]
pub enum Phase {
    Playing,
    Hurt(Timer),
    Cheering(Timer),
}

/// An animation of `puffs.aseprite` that plays once.
#[derive(Clone, Serialize)]
pub struct Puff {
    pub tag: &'static str,
    pub at: Vec2,
    pub age: u64,
}

#[derive(Clone, Serialize)]
pub struct World {
    pub level: usize,
    pub phase: Phase,
    pub hero: Hero,
    pub things: Vec<Thing>,
    pub puffs: Vec<Puff>,
    pub camera: Camera,
    /// The height that the camera keeps to, so that it does not bob with every jump.
    floor: f32,
    /// The ticks that count for the best time.
    pub clock: u32,
    /// The ticks of this try.
    pub age: u32,
    /// Where the next try starts.
    pub checkpoint: Vec2,
    /// The ids of the acorns taken, which stay taken from one try to the next.
    pub acorns: BTreeSet<u32>,
}

impl World {
    pub fn new(level: usize, data: &Data, tick: &Tick) -> Self {
        let mut world = Self {
            level,
            phase: Phase::Playing,
            hero: Hero::default(),
            things: Vec::new(),
            puffs: Vec::new(),
            camera: Camera::new(tick.size()),
            floor: 0.0,
            clock: 0,
            age: 0,
            checkpoint: data.levels[level].start,
            acorns: BTreeSet::new(),
        };
        world.camera.dead_zone = vec2(8.0, 8.0);
        world.start_try(data, tick);
        world
    }

    fn start_try(&mut self, data: &Data, tick: &Tick) {
        (self.phase, self.age) = (Phase::Playing, 0);
        self.hero = Hero::new(self.checkpoint);
        self.floor = self.checkpoint.y;
        self.place_things(data, tick);
        self.camera.jump(self.focus(data));
    }

    pub fn place_things(&mut self, data: &Data, tick: &Tick) {
        let level = &data.levels[self.level];
        self.things = Thing::all_in(level).expect("`load` has checked them");
        self.things.retain(|thing| !self.acorns.contains(&thing.id));
        self.move_things(data, tick); // after a reload, this puts a lift back under its rider
        self.camera.bounds = Some(level.map.bounds());
    }

    /// Whether the hero has reached the door.
    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Cheering(_))
    }

    /// Whether the cheer is over too.
    pub fn is_won(&self) -> bool {
        matches!(self.phase, Phase::Cheering(timer) if !timer.is_running())
    }

    /// The time on the clock.
    pub fn seconds(&self, tick: &Tick) -> f32 {
        self.clock as f32 * tick.delta()
    }

    /// The acorns taken, such as "3/20".
    pub fn score(&self, data: &Data) -> String {
        let all = data.levels[self.level].map.objects_of("Acorn").count();
        format!("{}/{all}", self.acorns.len())
    }

    pub fn update(&mut self, controls: Controls, data: &Data, tick: &mut Tick) {
        self.age += 1;
        self.puffs.retain_mut(|puff| {
            puff.age += 1;
            puff.age < data.sprites.puffs.sheet.duration(puff.tag)
        });
        let decks = self.move_things(data, tick);
        match &mut self.phase {
            Phase::Playing => {
                self.clock += 1;
                self.move_hero(controls, &decks, data, tick);
                self.meet_things(data, tick);
            }
            Phase::Hurt(timer) => {
                self.clock += 1;
                self.hero.feet.set(self.hero.feet.get());
                if timer.tick() {
                    self.start_try(data, tick);
                }
            }
            Phase::Cheering(timer) => {
                timer.tick();
                self.move_hero(Controls::default(), &decks, data, tick);
            }
        }
        // For tuning: F1 and F9 show these.
        tick.trace("hero", self.hero.feet.get());
        tick.graph("fall", self.hero.velocity.y);

        let feet = self.hero.feet.get().y;
        let slack = if self.hero.on_ground {
            0.0
        } else {
            data.feel.jump_height
        };
        self.floor = self.floor.clamp(feet, feet + slack);
        self.camera.lag = data.feel.camera_lag / tick.delta();
        self.camera.follow(self.focus(data));
    }

    /// What the camera looks at.
    fn focus(&self, data: &Data) -> Vec2 {
        let lead = self.hero.velocity.x * data.feel.camera_lead;
        vec2(self.hero.feet.get().x + lead, self.floor - 24.0)
    }

    fn move_things(&mut self, data: &Data, tick: &Tick) -> Vec<Deck> {
        let mut decks = Vec::new();
        for thing in &mut self.things {
            let before = thing.hitbox(data);
            thing.update(self.age, &data.levels[self.level].map, data, tick);
            if let Kind::Lift { .. } = thing.kind {
                let motion = thing.hitbox(data).point() - before.point();
                decks.push(Deck { before, motion });
            }
        }
        decks
    }

    fn move_hero(&mut self, controls: Controls, decks: &[Deck], data: &Data, tick: &mut Tick) {
        let map = &data.levels[self.level].map;
        if self.hero.steer(controls, &data.feel, tick) {
            tick.audio.play_with(&data.sounds.jump).vary_pitch(0.05);
            self.puff("dust", self.hero.feet.get());
        }
        if self.hero.travel(map, decks, data, tick) {
            tick.audio.play(&data.sounds.land);
            self.puff("dust", self.hero.feet.get());
        }
    }

    fn meet_things(&mut self, data: &Data, tick: &mut Tick) {
        let body = data.sprites.hero.hitbox(self.hero.feet.get());
        let is_falling = self.hero.velocity.y > 0.0;
        let mut things = std::mem::take(&mut self.things);
        things.retain_mut(|thing| {
            !thing.hitbox(data).overlaps(&body) || self.touch(thing, is_falling, data, tick)
        });
        self.things = things;

        // Only the hero's middle counts, so that a near miss is a miss.
        let map = &data.levels[self.level].map;
        let mut tiles = map.tiles_at(map.cell_at(body.center()));
        if tiles.any(|tile| tile.kind() == "spikes") || body.y > map.bounds().bottom() {
            self.hurt(data, tick);
        }
    }

    /// The hero is touching `thing`. Returns whether it stays in the level.
    fn touch(&mut self, thing: &mut Thing, is_falling: bool, data: &Data, tick: &mut Tick) -> bool {
        let at = thing.feet.get();
        match thing.kind {
            Kind::Acorn => {
                self.acorns.insert(thing.id);
                self.puff("sparkle", at);
                tick.audio.play(&data.sounds.acorn);
                return false;
            }
            Kind::Beetle if is_falling => {
                self.hero.launch(data.feel.stomp_height, &data.feel, tick);
                self.hero.is_jumping = true;
                self.puff("pop", at);
                self.jolt(1.5, tick);
                tick.audio.play(&data.sounds.stomp);
                return false;
            }
            Kind::Beetle => self.hurt(data, tick),
            Kind::Spring if self.hero.velocity.y >= 0.0 => {
                thing.used = Some(0);
                self.hero.launch(data.feel.spring_height, &data.feel, tick);
                tick.audio.play(&data.sounds.spring);
            }
            Kind::Flag if thing.used.is_none() => {
                thing.used = Some(0);
                if self.checkpoint != at {
                    self.checkpoint = at;
                    self.puff("sparkle", at - vec2(0.0, 16.0));
                    tick.audio.play(&data.sounds.flag);
                }
            }
            Kind::Door => {
                thing.used = Some(0);
                self.phase = Phase::Cheering(Timer::new(tick.ticks_in(1.2)));
                tick.audio.play(&data.sounds.win);
            }
            _ => {}
        }
        true
    }

    fn hurt(&mut self, data: &Data, tick: &mut Tick) {
        if self.is_finished() {
            return; // the door was touched in this same tick
        }
        self.phase = Phase::Hurt(Timer::new(tick.ticks_in(0.6)));
        self.hero.velocity = Vec2::ZERO;
        self.puff("pop", self.hero.feet.get());
        self.jolt(4.0, tick);
        tick.audio.play(&data.sounds.hurt);
    }

    fn puff(&mut self, tag: &'static str, at: Vec2) {
        self.puffs.push(Puff { tag, at, age: 0 });
    }

    /// Shakes the screen and the pad.
    fn jolt(&mut self, pixels: f32, tick: &mut Tick) {
        tick.rumble(pixels / 5.0, 0.15);
        if SHAKE.is_on(&tick.settings) {
            self.camera.shake(pixels, tick.ticks_in(0.25));
        }
    }
}
