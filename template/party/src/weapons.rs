//! The weapons, which aim and fire by themselves.

use crate::body::Body;
use crate::data::Data;
use crate::ship::Ship;
use crate::show::{Effect, Show};
use crate::swarm::Swarm;
use crate::upgrade::Upgrade;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use tickquad::{Map, Step};

#[derive(Clone, Serialize, Deserialize)]
pub struct Shot {
    pub body: Body,
    pub player: u8,
    /// The damage that it has left to do. It flies on until that is used up.
    power: f32,
    age: f32,
}

/// What the weapons work on, borrowed for one tick.
pub struct Weapons<'a> {
    pub shots: &'a mut Vec<Shot>,
    pub swarm: &'a mut Swarm,
    pub show: &'a mut Show,
    pub map: &'a Map,
    pub data: &'a Data,
    /// The night's clock.
    pub ticks: u32,
}

impl Weapons<'_> {
    pub fn fire(&mut self, ship: &Ship, step: &mut Step) {
        let (at, rules, sounds) = (ship.body.at, &self.data.rules, &self.data.sounds);
        let rank = |upgrade| ship.rank(upgrade) as f32;

        if self.is_due(0.4 / (1.0 + 0.35 * rank(Upgrade::Trigger)), step)
            && let Some(target) = self.nearest(at, 150.0, &[])
        {
            let barrels = 1 + ship.rank(Upgrade::Barrel);
            for barrel in 0..barrels {
                // The first goes straight, and the others to each side in turn.
                let side = if barrel % 2 == 0 { 0.13 } else { -0.13 };
                let angle = (target - at).to_angle() + side * barrel.div_ceil(2) as f32;
                let velocity = Vec2::from_angle(angle) * 320.0;
                self.shots.push(Shot {
                    body: Body { at, velocity },
                    player: ship.player,
                    power: 3.0 + 2.0 * rank(Upgrade::Power),
                    age: 0.0,
                });
            }
            step.play(&sounds["shot"]).volume(0.35).vary_pitch(0.1);
        }

        for blade in blades(ship, self.ticks as f32 * step.delta()) {
            let damage = 45.0 * step.delta();
            self.swarm.blast(at + blade, 6.0, damage, 50.0, rules);
        }

        let pulse = rank(Upgrade::Pulse);
        if pulse > 0.0 && self.is_due(2.5, step) {
            let radius = 48.0 + 10.0 * pulse;
            (self.swarm).blast(at, radius, 1.0 + 1.5 * pulse, 200.0, rules);
            self.show.add(Effect::Wave(radius, VIOLET), at);
            step.play(&sounds["dash"]).pitch(0.5).volume(0.5);
        }

        let lightning = rank(Upgrade::Lightning);
        if lightning > 0.0 && self.is_due(1.3, step) {
            let (mut from, mut struck) = (at, Vec::new());
            while struck.len() < 1 + 3 * ship.rank(Upgrade::Lightning)
                && let Some(to) = self.nearest(from, 80.0, &struck)
            {
                self.swarm.blast(to, 0.0, 4.0 + 2.0 * lightning, 0.0, rules);
                self.show.add(Effect::Bolt(from), to);
                struck.push(to);
                from = to;
            }
            if !struck.is_empty() {
                step.play(&sounds["zap"]).volume(0.5);
            }
        }
    }

    pub fn move_shots(&mut self, delta: f32) {
        self.shots.retain_mut(|shot| {
            let from = shot.body.at;
            shot.body.at += shot.body.velocity * delta;
            shot.age += delta;
            self.swarm.near(shot.body.at, 3.0, &self.data.rules, |bug| {
                let damage = shot.power.min(bug.health);
                if damage > 0.0 {
                    bug.hurt(damage);
                    shot.power -= damage;
                }
            });
            shot.power > 0.0 && shot.age < 0.7 && self.map.sees(from, shot.body.at)
        });
    }

    /// True once in so many seconds.
    fn is_due(&self, seconds: f32, step: &Step) -> bool {
        self.ticks.is_multiple_of(step.ticks_in(seconds))
    }

    /// Where the nearest bug in sight is, leaving out those at some places.
    fn nearest(&mut self, from: Vec2, reach: f32, skipped: &[Vec2]) -> Option<Vec2> {
        let mut best: Option<Vec2> = None;
        self.swarm.near(from, reach, &self.data.rules, |bug| {
            let at = bug.body.at;
            let is_nearer = best.is_none_or(|best| at.distance(from) < best.distance(from));
            if is_nearer && !skipped.contains(&at) && self.map.sees(from, at) {
                best = Some(at);
            }
        });
        best
    }
}

/// Where a ship's blades are at a time, measured from the ship.
pub fn blades(ship: &Ship, seconds: f32) -> impl Iterator<Item = Vec2> {
    let rank = ship.rank(Upgrade::Blade);
    let count = if rank > 0 { rank + 1 } else { 0 };
    let angle = move |i| seconds * 3.5 + TAU * i as f32 / count as f32;
    (0..count).map(move |i| Vec2::from_angle(angle(i)) * (30.0 + 2.0 * rank as f32))
}
