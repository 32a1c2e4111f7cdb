//! A player who shies from bugs, goes for gems, and takes a fifth of a second to react.

use crate::State;
use crate::night::Night;
use crate::ship::{DASH, Ship};
use crate::upgrade::Upgrade::*;
use macroquad::prelude::*;
use tickquad::{Action, Harness};

/// Decides for every player, and plays on for a moment.
pub fn step(play: &mut Harness<State>) {
    let night = play.game().play.round().clone();
    for ship in night.present() {
        let liked = [
            Barrel, Power, Blade, Lightning, Trigger, Pulse, Magnet, Hull, Engine,
        ];
        let dislike = |&offer: &usize| {
            let it = ship.offers[offer];
            let order = liked.iter().position(|&other| other == it).unwrap_or(9);
            if it == Hull && ship.hearts < 3 {
                0
            } else {
                1 + order + 2 * ship.rank(it)
            }
        };
        if let Some(offer) = (0..ship.offers.len()).min_by_key(dislike) {
            play.game_mut().play.choose(ship.player, offer);
        }
        let (way, danger) = best_way(ship, &night);
        for (action, is_down) in [
            (Action::LEFT, way.x < 0),
            (Action::RIGHT, way.x > 0),
            (Action::UP, way.y < 0),
            (Action::DOWN, way.y > 0),
            (DASH, danger > 12.0 && ship.charge() == 1.0),
        ] {
            match is_down {
                true => play.down(action.player(ship.player)),
                false => play.up(action.player(ship.player)),
            };
        }
    }
    play.wait(play.tick().ticks_in(0.2));
}

/// The best of the eight directions and standing still, and how dangerous that is.
fn best_way(ship: &Ship, night: &Night) -> (IVec2, f32) {
    let here = ship.body.at;
    let bugs = night.swarm.bugs.iter().map(|bug| bug.body.before(-0.25));
    let bugs = Vec::from_iter(bugs.filter(|bug| bug.distance(here) < 70.0));
    let gems = night.gems.iter().filter(|gem| !gem.is_pulled);
    let gem = gems.min_by_key(|gem| gem.body.at.distance(here) as u32 / gem.worth.min(3));
    let wreck = night.present().find(|ship| !ship.is_flying());
    let goal = (wreck.map(|ship| ship.body.at)).or(gem.map(|gem| gem.body.at));
    let (goal, mut path) = (goal.unwrap_or(night.map.bounds().center()), Vec::new());
    let map = &night.map;
    map.path(map.cell_at(here), map.cell_at(goal), &mut path);
    let goal = path.get(2).map_or(goal, |&cell| map.cell_center(cell));

    let judge = |way: IVec2| {
        let motion = way.as_vec2().normalize_or_zero() * 24.0;
        let there = map.slide_circle(here, 5.0, motion).center;
        let threat = |bug: &Vec2| (24.0 / (bug.distance(there) + 2.0)).powf(3.0);
        let danger: f32 = bugs.iter().map(threat).sum();
        (way, danger, danger + goal.distance(there) / 12.0)
    };
    let ways = (0..9).map(|i| judge(ivec2(i % 3 - 1, i / 3 - 1)));
    let (way, danger, _) = ways.min_by(|a, b| a.2.total_cmp(&b.2)).unwrap();
    (way, danger)
}
