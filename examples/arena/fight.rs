//! The rules.

use crate::{DASH, Data};
use macroquad::prelude::*;
use tickquad::{Action, Camera, Device, Interpolated, Map, Rng, Side, Tick};

pub const SECONDS: f32 = 60.0;
pub const LIVES: u32 = 3;

// The three kinds of bug. One with little grip overshoots.
pub const NAMES: [&str; 3] = ["mite", "wasp", "brute"];
const HEALTH: [u32; 3] = [2, 1, 12];
const RADIUS: [f32; 3] = [6.0, 5.0, 10.0];
const SPEED: [f32; 3] = [58.0, 150.0, 40.0];
const GRIP: [f32; 3] = [5.0, 1.0, 8.0];

/// The ship, a bug, a shot, a gem or a spark.
#[derive(Default, serde::Serialize)]
pub struct Body {
    pub at: Interpolated<Vec2>,
    pub velocity: Vec2,
    pub age: f32,
    pub kind: usize,
    pub wounds: u32,
    /// Seconds to go of showing the last wound.
    pub hurt: f32,
}

impl Body {
    fn new(at: Vec2, velocity: Vec2, kind: usize) -> Self {
        Self {
            at: Interpolated::new(at),
            velocity,
            kind,
            ..Self::default()
        }
    }

    /// Steers towards a velocity for `delta` seconds, and returns whether the way was clear.
    fn fly(&mut self, wanted: Vec2, grip: f32, map: &Map, delta: f32) -> bool {
        self.velocity += (wanted - self.velocity) * grip * delta;
        let area = Rect::new(-3.0, -3.0, 6.0, 6.0).offset(self.at.get());
        let hit = map.slide(area, self.velocity * delta);
        self.at.set(hit.rect.center());
        (self.age, self.hurt) = (self.age + delta, self.hurt - delta);
        !(hit.left || hit.right || hit.top || hit.bottom)
    }
}

#[derive(Default, serde::Serialize)]
pub struct Fight {
    /// Its age is the fight's clock.
    pub ship: Body,
    pub aim: Vec2,
    pub score: u32,
    pub bugs: Vec<Body>,
    pub shots: Vec<Body>,
    pub gems: Vec<Body>,
    /// Only for show: the hash leaves them out, and they take none of the game's dice.
    #[serde(skip)]
    pub sparks: Vec<Body>,
    /// Seconds until the next dash.
    pub charge: f32,
    power: u32,
    next_shot: f32,
    next_pack: f32,
    stopped_until: u64,
}

impl Fight {
    pub fn is_over(&self) -> bool {
        self.ship.age > SECONDS + 2.0 || self.ship.wounds >= LIVES && self.ship.hurt < 0.8
    }

    /// How far a blast has spread: a small one makes room after a wound, the last clears the floor.
    pub fn blast(&self) -> Option<f32> {
        let last = (self.ship.age > SECONDS).then_some((self.ship.age - SECONDS) * 400.0);
        last.or((self.ship.hurt > 1.3).then_some((1.5 - self.ship.hurt) * 400.0))
    }

    pub fn update(&mut self, camera: &mut Camera, data: &Data, tick: &mut Tick) {
        // Slow motion and hit-stop shorten the step. All is still set in every tick, so it is smooth.
        let slow = (2.0 * self.ship.hurt - 2.0).clamp(0.0, 0.75);
        let is_moving = tick.world_ticks() >= self.stopped_until;
        let delta = tick.delta() * (1.0 - slow) * f32::from(is_moving);

        self.fly_ship(camera, data, tick, delta);
        self.hatch(&data.map, &mut tick.rng);
        self.hunt(camera, data, tick, delta);
        let coast = |body: &mut Body, drag| body.fly(Vec2::ZERO, drag, &data.map, delta);
        self.shots.retain_mut(|shot| coast(shot, 0.0));
        self.sparks.retain_mut(|s| coast(s, 5.0) && s.age < 0.5);
        self.gems.retain_mut(|gem| {
            let way = self.ship.at.get() - gem.at.get();
            let pull = 300.0 * f32::from(way.length() < 50.0 || self.ship.age > SECONDS);
            gem.fly(way.normalize_or_zero() * pull, 8.0, &data.map, delta);
            if way.length() < 10.0 {
                (self.power, self.score) = (self.power + 1, self.score + 25);
                let pitch = 1.0 + (self.power % 8) as f32 / 8.0;
                tick.audio.play_with(&data.sounds["gem"]).pitch(pitch);
            }
            way.length() >= 10.0 && gem.age < 8.0
        });
        camera.zoom += (1.0 + slow * 0.6 - camera.zoom) * 0.2;
        camera.follow(self.ship.at.get() + self.aim * 20.0);
    }

    fn fly_ship(&mut self, camera: &Camera, data: &Data, tick: &mut Tick, delta: f32) {
        let (input, at) = (&tick.input, self.ship.at.get());
        let (push, stick) = (input.movement(), input.stick(Side::Right));
        let aim = match input.device() {
            Device::Pad | Device::Touch => stick,
            _ => camera.to_world(input.pointer()) - at,
        };
        self.aim = aim.try_normalize().unwrap_or(self.aim);
        self.charge -= delta;
        if input.pressed(DASH) && self.charge <= 0.0 {
            self.ship.velocity = push.try_normalize().unwrap_or(self.aim) * 650.0;
            self.charge = 1.0;
            tick.audio.play(&data.sounds["dash"]);
        }
        self.ship.fly(push * 115.0, 9.0, &data.map, delta);

        let fires = input.held(Action::CLICK) && self.aim != Vec2::ZERO || stick != Vec2::ZERO;
        if fires && self.ship.wounds < LIVES && self.ship.age >= self.next_shot {
            self.next_shot = self.ship.age + 0.13;
            // Gems add barrels, and the right trigger draws their fan together.
            let extra = (self.power.isqrt() / 2).min(4);
            let fan = self.aim.perp() * (0.12 - 0.1 * input.trigger(Side::Right));
            for barrel in 0..=extra {
                let way = self.aim + fan * (barrel as f32 - extra as f32 / 2.0);
                self.shots.push(Body::new(at, way * 340.0, 0));
            }
            tick.audio.play_with(&data.sounds["shot"]).vary_pitch(0.1);
        }
    }

    /// Lays packs of bugs around the ship, larger and sooner as the minute goes by.
    fn hatch(&mut self, map: &Map, rng: &mut Rng) {
        let (clock, ship) = (self.ship.age, self.ship.at.get());
        let nest =
            (ship + scatter(rng, 220.0)).clamp(Vec2::splat(40.0), map.bounds().size() - 40.0);
        if clock >= self.next_pack && clock < SECONDS && nest.distance(ship) > 100.0 {
            self.next_pack = clock + 1.5 - 0.8 * clock / SECONDS;
            let kind = rng.range(0..=(clock as i32 / 10).min(2)) as usize;
            let count = (3 + clock as usize / 8) / [1, 1, 3][kind];
            let eggs = (0..count).map(|_| nest + scatter(rng, 20.0));
            for egg in eggs.filter(|&egg| !map.is_solid(map.cell_at(egg))) {
                self.bugs.push(Body::new(egg, Vec2::ZERO, kind));
            }
        }
    }

    fn hunt(&mut self, camera: &mut Camera, data: &Data, tick: &mut Tick, delta: f32) {
        let crowd: Vec<Vec2> = self.bugs.iter().map(|bug| bug.at.get()).collect();
        for mut bug in std::mem::take(&mut self.bugs) {
            let (kind, at, ship) = (bug.kind, bug.at.get(), self.ship.at.get());
            let age = tick.ticks_in(bug.age).into();
            let is_out = data.sprites.finished("hatch", age);
            let near = crowd.iter().filter(|other| other.distance(at) < 14.0);
            let apart: Vec2 = near.map(|&other| (at - other).normalize_or_zero()).sum();
            let way = ((ship - at).normalize_or_zero() + apart).normalize_or_zero();
            let grip = if is_out { GRIP[kind] } else { 0.0 };
            bug.fly(way * SPEED[kind], grip, &data.map, delta);

            let hits = |shot: &Body| is_out && shot.at.get().distance(at) < RADIUS[kind] + 4.0;
            if let Some(index) = self.shots.iter().position(hits) {
                bug.velocity += self.shots.swap_remove(index).velocity * 0.2;
                (bug.wounds, bug.hurt) = (bug.wounds + 1, 0.15);
            }
            let gap = ship.distance(at) - RADIUS[kind];
            if gap < 12.0 && self.charge > 0.75 {
                (bug.wounds, self.stopped_until) = (HEALTH[kind], tick.world_ticks() + 4);
            } else if gap < 3.0 && is_out && self.ship.hurt <= 0.0 && self.ship.age < SECONDS {
                (self.ship.wounds, self.ship.hurt) = (self.ship.wounds + 1, 1.5);
                camera.shake(7.0, 30);
                tick.rumble(1.0, 0.4);
                tick.audio.play_with(&data.sounds["boom"]).pitch(0.4);
            }
            if bug.wounds < HEALTH[kind] && self.blast().is_none_or(|reach| gap > reach) {
                self.bugs.push(bug);
                continue;
            }
            self.score += 10 * HEALTH[kind];
            self.gems.push(Body::new(at, bug.velocity, 0));
            camera.shake(RADIUS[kind] * 0.3, 10);
            let boom = tick.audio.play_with(&data.sounds["boom"]);
            boom.pitch(7.0 / RADIUS[kind]).pan((at.x - ship.x) / 400.0);
            let mut dice = Rng::new(self.score.into());
            let spark = |_| Body::new(at, scatter(&mut dice, 200.0), kind);
            self.sparks.extend((0..20).map(spark));
        }
    }
}

/// A random vector up to `reach` long.
fn scatter(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(rng.between(-reach, reach), rng.between(-reach, reach)).clamp_length_max(reach)
}
