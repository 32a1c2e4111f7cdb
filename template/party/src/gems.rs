//! What bugs leave behind. The players share what they gather.

use crate::body::Body;
use crate::ship::Ship;
use crate::upgrade::Upgrade;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};

/// Past this many, the oldest gem is added to the newest.
const MOST: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Gem {
    pub body: Body,
    pub worth: u32,
    pub is_pulled: bool,
}

pub fn leave(gems: &mut Vec<Gem>, at: Vec2, mut worth: u32) {
    if gems.len() >= MOST {
        worth += gems.remove(0).worth;
    }
    gems.push(Gem {
        body: Body::new(at),
        worth,
        is_pulled: false,
    });
}

/// Draws the gems to the ships, and returns the worth of those that arrive.
pub fn gather(gems: &mut Vec<Gem>, ships: &[Ship], delta: f32) -> u32 {
    let reach = |ship: &Ship| 34.0 + 22.0 * ship.rank(Upgrade::Magnet) as f32;
    let flying = ships.iter().filter(|ship| ship.is_flying());
    let magnets = Vec::from_iter(flying.map(|ship| (ship.body.at, reach(ship))));
    let mut gathered = 0;
    gems.retain_mut(|gem| {
        let (mut way, body) = (Vec2::INFINITY, &mut gem.body);
        for &(ship, reach) in &magnets {
            let distance = ship.distance(body.at);
            gem.is_pulled |= distance < reach;
            if distance < way.length() {
                way = ship - body.at;
            }
        }
        if gem.is_pulled {
            body.velocity += (way.normalize_or_zero() * 320.0 - body.velocity) * 7.0 * delta;
            body.at += body.velocity * delta;
        }
        let has_arrived = way.length() < 12.0;
        gathered += if has_arrived { gem.worth } else { 0 };
        !has_arrived
    });
    gathered
}
