//! One match. It is a `Round`: it follows from a map, a seed and the players' input alone.

use crate::body::Body;
use crate::data::Data;
use crate::gems::{self, Gem};
use crate::ruins;
use crate::ship::{DASH, Ship};
use crate::show::{Effect, Show};
use crate::swarm::Swarm;
use crate::weapons::{Shot, Weapons};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Date, Frame, Map, Outcome, Round, Step};

/// The seconds that players wait for a friend to choose an upgrade, or to come back.
pub const PATIENCE: f32 = 12.0;

/// Which map a night is on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Daily(Date),
    Numbered(u16),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Night {
    pub place: Place,
    /// The clock, which stops while players choose.
    pub ticks: u32,
    /// The seconds for which it has been stopped.
    pub waited: f32,
    pub ships: [Ship; 4],
    pub swarm: Swarm,
    pub shots: Vec<Shot>,
    pub gems: Vec<Gem>,
    pub level: u32,
    /// How far it is to the next level, from 0 to 1.
    pub progress: f32,
    pub score: u32,
    outcome: Option<Outcome>,
    /// The seconds since the outcome.
    pub afterwards: f32,
    // `rebuild` makes these two again, so a player who joins late is sent neither.
    #[serde(skip)]
    pub map: Map,
    #[serde(skip)]
    pub show: Show,
}

impl Round for Night {
    type Data = Data;
    type Setup = Place;
    const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN, DASH];
    const CHOICES: u8 = 3;

    fn setups(_: &Data) -> Vec<Place> {
        vec![Place::Numbered(1)]
    }

    fn allows(_: &Data, _: &Place) -> bool {
        true
    }

    fn name(_: &Data, place: &Place) -> String {
        match place {
            Place::Daily(date) => format!("The map of {date}"),
            Place::Numbered(number) => format!("Map {number}"),
        }
    }

    fn new(data: &Data, place: &Place, step: &mut Step) -> Self {
        let mut night = Self {
            place: *place,
            ticks: 0,
            waited: 0.0,
            ships: [1, 2, 3, 4].map(Ship::new),
            swarm: Swarm::default(),
            shots: Vec::new(),
            gems: Vec::new(),
            level: 1,
            progress: 0.0,
            score: 0,
            outcome: None,
            afterwards: 0.0,
            map: Map::default(),
            show: Show::default(),
        };
        night.rebuild(data);
        night.come_and_go(step);
        night
    }

    fn rebuild(&mut self, data: &Data) {
        let seed = match self.place {
            Place::Daily(date) => date.seed(),
            Place::Numbered(number) => number.into(),
        };
        self.map = ruins::generate(seed, &data.tiles);
        self.show = Show::default();
        self.show.camera.bounds = Some(self.map.bounds());
        let first = self.present().next().map(|ship| ship.body.at);
        (self.show.camera).jump(first.unwrap_or(self.map.bounds().center()));
        // `bugs.toml` may have lost a kind.
        (self.swarm.bugs).retain(|bug| bug.kind < data.rules.kinds.len());
    }

    fn update(&mut self, data: &Data, step: &mut Step) {
        self.come_and_go(step);
        if self.is_choosing() {
            self.choose(step);
        } else if !self.is_still() {
            self.fight(data, step);
            self.reap(data, step);
            self.judge(data, step);
        }
        let present = self.ships.iter().filter(|ship| ship.is_present);
        (self.show).update(present.map(|ship| ship.body.at), step.delta());
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        self.draw_world(data, frame);
        self.draw_hud(data, frame);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn score(&self) -> i64 {
        self.score.into()
    }

    fn map<'a>(&'a self, _: &'a Data) -> Option<&'a Map> {
        Some(&self.map)
    }

    /// The explorer goes on from the runs that have lasted longest.
    fn place(&self) -> u64 {
        tickquad::hash(&(self.ticks / 120, self.level, self.ships[0].hearts))
    }
}

impl Night {
    pub fn present(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.is_present)
    }

    pub fn is_choosing(&self) -> bool {
        self.present().any(|ship| !ship.offers.is_empty())
    }

    /// Whether only wrecks are here, but a friend who could mend them has just paused or dropped out.
    pub fn is_stranded(&self) -> bool {
        let may_return = |ship: &Ship| ship.has_played && ship.hearts > 0 && ship.away < PATIENCE;
        self.outcome.is_none() && self.flying().is_empty() && self.ships.iter().any(may_return)
    }

    /// Whether the world waits for its players.
    pub fn is_still(&self) -> bool {
        self.is_choosing() || self.is_stranded() || self.present().count() == 0
    }

    /// Where the ships are that still fly.
    fn flying(&self) -> Vec<Vec2> {
        let flying = self.ships.iter().filter(|ship| ship.is_flying());
        flying.map(|ship| ship.body.at).collect()
    }

    /// Online, players come and go. One who arrives starts beside a friend, and as strong.
    fn come_and_go(&mut self, step: &mut Step) {
        for index in 0..self.ships.len() {
            let is_present = step.player(self.ships[index].player).is_present();
            if is_present && !self.ships[index].is_present {
                let friend = self.present().last().map(|ship| ship.body.at);
                let aside = vec2(20.0 * index.max(1) as f32, 0.0);
                let ship = &mut self.ships[index];
                let at = match friend {
                    Some(friend) => self.map.slide_circle(friend, 5.0, aside).center,
                    None if ship.has_played => ship.body.at,
                    None => self.map.bounds().center(),
                };
                (ship.body, ship.shield) = (Body::new(at), 2.0);
                (ship.has_played, ship.away) = (true, 0.0);
                for _ in ship.upgrades.len() as u32 + 1..self.level {
                    ship.offer(&mut step.rng);
                    ship.take(0);
                }
            }
            self.ships[index].is_present = is_present;
            if !is_present && step.players().count() > 0 {
                self.ships[index].away += step.delta();
            }
        }
    }

    /// The world waits while players choose, but nobody can keep the others waiting for long.
    fn choose(&mut self, step: &Step) {
        self.waited += step.delta();
        let is_late = self.waited > PATIENCE && step.players().count() > 1;
        for ship in &mut self.ships {
            if let Some(offer) = step.player(ship.player).choice().or(is_late.then_some(0)) {
                ship.take(offer);
            }
        }
    }

    fn fight(&mut self, data: &Data, step: &mut Step) {
        let (flying, rules) = (self.flying(), &data.rules);
        if self.outcome.is_none() {
            self.swarm.lay(self.ticks, &flying, &self.map, rules, step);
        }
        self.swarm.hunt(&flying, &self.map, rules, step.delta());
        self.ticks += 1;
        let mut weapons = Weapons {
            shots: &mut self.shots,
            swarm: &mut self.swarm,
            show: &mut self.show,
            map: &self.map,
            data,
            ticks: self.ticks,
        };
        for ship in &mut self.ships {
            if ship.is_flying() {
                ship.fly(&self.map, data, step);
                weapons.fire(ship, step);
                if self.outcome.is_none() {
                    ship.touch(weapons.swarm, weapons.show, data, step);
                }
            } else if ship.is_present {
                ship.mend(&flying, data, step);
            }
        }
        weapons.move_shots(step.delta());
        if self.outcome == Some(Outcome::Won) {
            // The sun rises, and clears the map.
            let middle = flying.first().copied().unwrap_or_default();
            (self.swarm).blast(middle, self.afterwards * 400.0, f32::MAX, 0.0, rules);
        }
    }

    /// Turns dead bugs into gems, and gems into levels.
    fn reap(&mut self, data: &Data, step: &mut Step) {
        let (mut slain, is_on) = (0, self.outcome.is_none());
        for bug in self.swarm.bugs.extract_if(.., |bug| bug.health <= 0.0) {
            let (kind, at) = (&data.rules.kinds[bug.kind], bug.body.at);
            slain += kind.worth;
            gems::leave(&mut self.gems, at, kind.worth);
            self.show.add(Effect::Pop(bug.kind), at);
            if kind.is_queen {
                self.gems.iter_mut().for_each(|gem| gem.is_pulled = true);
                for ship in self.ships.iter_mut().filter(|ship| ship.is_flying()) {
                    ship.hearts = ship.most_hearts().min(ship.hearts + 1);
                }
                self.show.add(Effect::Wave(200.0, GOLD), at);
                self.show.camera.shake(4.0, 30);
                step.event("queen slain", at);
            }
        }
        if slain > 0 {
            let pitch = (1.6 - 0.05 * slain as f32).max(0.5);
            let boom = step.play(&data.sounds["boom"]);
            boom.volume(0.3).pitch(pitch).vary_pitch(0.15);
        }
        let gathered = gems::gather(&mut self.gems, &self.ships, step.delta());
        if gathered > 0 && is_on {
            let company = data.rules.company(step.players().count());
            let needed = (3 + self.level * (self.level + 2)) as f32 * company;
            self.progress += gathered as f32 / needed;
            let gem = step.play(&data.sounds["gem"]);
            gem.volume(0.4).pitch(1.0 + self.progress.min(1.0));
        }
        self.score += if is_on { 10 * slain + 5 * gathered } else { 0 };
    }

    /// Ends the night, or starts the next level.
    fn judge(&mut self, data: &Data, step: &mut Step) {
        if self.outcome.is_some() {
            self.afterwards += step.delta();
        } else if self.flying().is_empty() && !self.is_stranded() {
            self.outcome = Some(Outcome::Lost);
        } else if self.ticks >= step.ticks_in(data.rules.dawn) {
            let hearts: usize = self.present().map(|ship| ship.hearts).sum();
            self.score += 10_000 + 1000 * hearts as u32;
            self.outcome = Some(Outcome::Won);
        } else if self.progress >= 1.0 {
            (self.level, self.waited) = (self.level + 1, 0.0);
            self.progress -= 1.0;
            for ship in self.ships.iter_mut().filter(|ship| ship.is_present) {
                ship.offer(&mut step.rng);
                // A moment to find the keys again.
                ship.shield = ship.shield.max(0.6);
            }
            step.play(&data.sounds["level"]);
        }
    }
}
