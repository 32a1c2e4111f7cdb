//! The bugs. One flow field leads them all round the walls, and a crowd keeps them apart.

use crate::body::Body;
use crate::data::Rules;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use tickquad::{Crowd, Map, Step, map::Flow};

/// The seconds for which a new bug is only a warning on the ground.
pub const HATCHING: f32 = 0.8;
/// No kind of bug has a larger radius.
const BIGGEST: f32 = 20.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bug {
    pub body: Body,
    /// Its position in `bugs.toml`.
    pub kind: usize,
    pub health: f32,
    pub age: f32,
    /// Seconds to go of flashing, which is only for show.
    #[serde(skip)]
    pub flash: f32,
}

impl Bug {
    pub fn hurt(&mut self, damage: f32) {
        (self.health, self.flash) = (self.health - damage, 0.07);
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Swarm {
    pub bugs: Vec<Bug>,
    /// How many times their own speed they have by now.
    pub haste: f32,
    // `hunt` fills these two in every tick, before anything reads them.
    #[serde(skip)]
    flow: Flow,
    #[serde(skip)]
    crowd: Crowd,
}

impl Swarm {
    /// Lays the packs that are due in this tick of the night, near the ships.
    pub fn lay(&mut self, ticks: u32, ships: &[Vec2], map: &Map, rules: &Rules, step: &mut Step) {
        // From 0 at dusk to 1 at dawn, slowly at first.
        let dark = ticks as f32 * step.delta() / rules.dawn;
        let lateness = dark * dark;
        self.haste = 1.0 + (rules.haste - 1.0) * lateness;
        let company = rules.company(step.players().count());
        for (index, kind) in rules.kinds.iter().enumerate() {
            let since = ticks.checked_sub(step.ticks_in(kind.from));
            if !since.is_some_and(|since| since.is_multiple_of(step.ticks_in(kind.every))) {
                continue;
            }
            let Some(&ship) = step.rng.pick(ships) else {
                continue;
            };
            let [first, last] = kind.pack;
            let count = ((first + (last - first) * lateness) * company) as usize;
            let mut nest = ship + step.rng.direction() * 200.0;
            for i in 0..count.min(rules.most.saturating_sub(self.bugs.len())) {
                let ring = step.rng.between(120.0, 170.0);
                let is_free = |at: &Vec2| {
                    map.bounds().contains(*at)
                        && !map.is_solid(map.cell_at(*at))
                        && (kind.burrows || ships.iter().all(|ship| ship.distance(*at) > 90.0))
                };
                let mut spots = (0..20).map(|tried| {
                    // A large pack has several nests.
                    if tried % 4 == 3 || i % 12 == 11 {
                        nest = ship + step.rng.direction() * 200.0;
                    }
                    if kind.surrounds {
                        ship + Vec2::from_angle(TAU * i as f32 / count as f32) * ring
                    } else if kind.burrows {
                        // One for each ship, and the rest further and further out.
                        let distance = (i / ships.len()) as f32 * 24.0;
                        ships[i % ships.len()] + step.rng.direction() * distance
                    } else {
                        nest + step.rng.direction() * step.rng.between(0.0, 40.0)
                    }
                });
                self.bugs.extend(spots.find(is_free).map(|at| Bug {
                    body: Body::new(at),
                    kind: index,
                    health: kind.health * (1.0 + (rules.toughness - 1.0) * lateness),
                    age: 0.0,
                    flash: 0.0,
                }));
            }
        }
    }

    /// Moves each bug towards the ship that it has the shortest walk to.
    pub fn hunt(&mut self, ships: &[Vec2], map: &Map, rules: &Rules, delta: f32) {
        let goals = Vec::from_iter(ships.iter().map(|&ship| map.cell_at(ship)));
        map.flow(&goals, &mut self.flow);
        (self.crowd).fill(16.0, self.bugs.iter().map(|bug| bug.body.at));

        for (index, bug) in self.bugs.iter_mut().enumerate() {
            (bug.age, bug.flash) = (bug.age + delta, bug.flash - delta);
            if bug.age < HATCHING {
                continue;
            }
            let (kind, at) = (&rules.kinds[bug.kind], bug.body.at);
            let way = match ships.iter().find(|ship| ship.distance_squared(at) < 500.0) {
                Some(&ship) => (ship - at).normalize_or_zero(),
                None => self.flow.direction(at).unwrap_or_default(),
            };
            // A queen walks over her brood.
            let room = if kind.is_queen {
                0.0
            } else {
                2.0 * kind.radius + 6.0
            };
            let apart = self.crowd.push(index, room) * 2.5;
            let wanted = (way + apart).clamp_length_max(1.0) * kind.speed * self.haste;
            bug.body.steer(wanted, kind.grip, map, delta);
        }
    }

    /// Calls `each` for every living bug that touches a circle.
    pub fn near(&mut self, at: Vec2, radius: f32, rules: &Rules, mut each: impl FnMut(&mut Bug)) {
        for index in self.crowd.near(at, radius + BIGGEST) {
            let bug = &mut self.bugs[index];
            let reach = radius + rules.kinds[bug.kind].radius;
            if bug.body.at.distance(at) < reach && bug.age >= HATCHING && bug.health > 0.0 {
                each(bug);
            }
        }
    }

    /// Hurts the bugs in a circle, and throws them outwards at a speed.
    pub fn blast(&mut self, at: Vec2, radius: f32, damage: f32, speed: f32, rules: &Rules) {
        self.near(at, radius, rules, |bug| {
            bug.hurt(damage);
            let thrown = (bug.body.at - at).normalize_or_zero() * speed;
            let share = 1.0 / rules.kinds[bug.kind].weight.max(1.0);
            bug.body.velocity = bug.body.velocity.lerp(thrown, share);
        });
    }
}
