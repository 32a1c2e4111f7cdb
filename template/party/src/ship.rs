//! A player's ship: flying, dashing, being bitten, and its upgrades.

use crate::body::Body;
use crate::data::Data;
use crate::show::{Effect, Show};
use crate::swarm::Swarm;
use crate::upgrade::{self, Upgrade};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Map, Rng, Step};

pub const DASH: Action = Action::new("Dash");
/// The seconds for which a dash cuts through bugs.
const DASHING: f32 = 0.25;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ship {
    /// The player's number, from 1.
    pub player: u8,
    /// The ship of a player who has left is kept, in case they come back.
    pub is_present: bool,
    pub has_played: bool,
    /// Seconds for which the others have gone on without it.
    pub away: f32,
    pub body: Body,
    pub facing: Vec2,
    pub hearts: usize,
    /// Seconds to go in which nothing bites.
    pub shield: f32,
    /// Seconds since the last dash.
    pub rested: f32,
    /// How far a friend has got with mending it, from 0 to 1.
    pub mended: f32,
    /// How often it has been mended.
    mendings: u32,
    pub upgrades: Vec<Upgrade>,
    /// What its player is choosing from, if anything.
    pub offers: Vec<Upgrade>,
}

impl Ship {
    pub fn new(player: u8) -> Self {
        Self {
            player,
            is_present: false,
            has_played: false,
            away: 0.0,
            body: Body::new(Vec2::ZERO),
            facing: Vec2::NEG_Y,
            hearts: 4,
            shield: 0.0,
            rested: 9.0,
            mended: 0.0,
            mendings: 0,
            upgrades: Vec::new(),
            offers: Vec::new(),
        }
    }

    pub fn is_flying(&self) -> bool {
        self.is_present && self.hearts > 0
    }

    pub fn is_dashing(&self) -> bool {
        self.rested < DASHING
    }

    /// How many times it has taken an upgrade.
    pub fn rank(&self, upgrade: Upgrade) -> usize {
        self.upgrades.iter().filter(|&&it| it == upgrade).count()
    }

    pub fn most_hearts(&self) -> usize {
        4 + self.rank(Upgrade::Hull)
    }

    /// How ready the next dash is, from 0 to 1.
    pub fn charge(&self) -> f32 {
        (self.rested / (2.0 - 0.25 * self.rank(Upgrade::Engine) as f32)).min(1.0)
    }

    pub fn offer(&mut self, rng: &mut Rng) {
        let mut offers = upgrade::ALL.map(|(it, _)| it).to_vec();
        offers.retain(|&it| self.rank(it) < upgrade::MOST);
        rng.shuffle(&mut offers);
        offers.truncate(3);
        self.offers = offers;
    }

    pub fn take(&mut self, offer: usize) {
        if let Some(&upgrade) = self.offers.get(offer) {
            self.upgrades.push(upgrade);
            self.offers.clear();
            if upgrade == Upgrade::Hull {
                self.hearts = self.most_hearts();
            }
        }
    }

    pub fn fly(&mut self, map: &Map, data: &Data, step: &mut Step) {
        let (player, delta) = (step.player(self.player), step.delta());
        let way = player.movement();
        (self.shield, self.rested) = (self.shield - delta, self.rested + delta);
        if player.pressed(DASH) && self.charge() == 1.0 {
            self.body.velocity = way.try_normalize().unwrap_or(self.facing) * 520.0;
            (self.rested, self.shield) = (0.0, self.shield.max(DASHING + 0.15));
            step.play(&data.sounds["dash"]);
        }
        let speed = 88.0 + 10.0 * self.rank(Upgrade::Engine) as f32;
        self.body.steer(way * speed, 9.0, map, delta);
        self.facing = (self.facing + self.body.velocity * delta * 0.2).normalize_or(way);
        step.trace("ship", self.body.at);
    }

    /// A dash hurts the bugs that it touches. At other times, they bite.
    pub fn touch(&mut self, swarm: &mut Swarm, show: &mut Show, data: &Data, step: &mut Step) {
        let (at, mut is_bitten) = (self.body.at, false);
        if self.is_dashing() {
            swarm.blast(at, 12.0, 150.0 * step.delta(), 160.0, &data.rules);
        } else if self.shield <= 0.0 {
            swarm.near(at, 2.0, &data.rules, |_| is_bitten = true);
        }
        if is_bitten {
            (self.hearts, self.shield) = (self.hearts - 1, 1.5);
            // Room to get away.
            swarm.blast(at, 70.0, 6.0, 280.0, &data.rules);
            show.add(Effect::Wave(70.0, RED), at);
            show.camera.shake(5.0, 20);
            step.rumble(self.player, 1.0, 0.3);
            step.play(&data.sounds["boom"]).pitch(0.4);
            step.event(if self.hearts > 0 { "bitten" } else { "died" }, at);
        }
    }

    /// A wreck flies again once a friend has stayed beside it. That takes longer each time.
    pub fn mend(&mut self, friends: &[Vec2], data: &Data, step: &mut Step) {
        self.body.velocity = Vec2::ZERO;
        if friends.iter().any(|at| at.distance(self.body.at) < 30.0) {
            self.mended += step.delta() / (2.0 + 2.0 * self.mendings as f32);
        }
        if self.mended >= 1.0 {
            (self.hearts, self.shield, self.mended) = (2, 2.0, 0.0);
            self.mendings += 1;
            step.play(&data.sounds["level"]).pitch(1.5);
            step.event("mended", self.body.at);
        }
    }
}
