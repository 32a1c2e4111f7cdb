//! A player who shies from bugs, goes for gems, and takes a fifth of a second to react.

use super::night;
use crate::State;
use crate::night::Night;
use crate::ship::{DASH, Ship};
use crate::upgrade::Upgrade::*;
use macroquad::prelude::*;
use tickquad::{Action, Harness};

/// The seconds between seeing and acting.
const REACTION: f32 = 0.2;

/// Looks, lets the game run on for a moment, and then acts for every player.
pub fn step(play: &mut Harness<State>) {
    let seen = night(play).clone();
    play.wait(play.tick().ticks_in(REACTION));
    for ship in seen.present() {
        let (way, danger) = best_way(ship, &seen);
        let flies = !night(play).is_choosing();
        for (action, is_down) in [
            (Action::LEFT, way.x < 0),
            (Action::RIGHT, way.x > 0),
            (Action::UP, way.y < 0),
            (Action::DOWN, way.y > 0),
            (DASH, danger > 12.0 && ship.charge() == 1.0),
        ] {
            match is_down && flies {
                true => play.down(action.player(ship.player)),
                false => play.up(action.player(ship.player)),
            };
        }
        if seen.waited > 0.6 {
            choose(ship, play);
        }
    }
}

/// Takes a heart when hurt, and otherwise spreads its upgrades evenly.
fn choose(ship: &Ship, play: &mut Harness<State>) {
    let dislike = |&offer: &usize| match ship.offers[offer] {
        Hull if ship.hearts < 3 => 0,
        it @ (Hull | Engine | Magnet) => 3 + 2 * ship.rank(it),
        it => 1 + ship.rank(it),
    };
    if let Some(offer) = (0..ship.offers.len()).min_by_key(dislike) {
        for _ in 0..offer {
            play.press(Action::DOWN.player(ship.player));
        }
        play.press(Action::CONFIRM.player(ship.player));
    }
}

/// The best of the eight directions and standing still, and how dangerous that is.
fn best_way(ship: &Ship, night: &Night) -> (IVec2, f32) {
    let (map, motion) = (&night.map, ship.body.velocity * REACTION);
    let here = map.slide_circle(ship.body.at, 5.0, motion).center;
    let bugs = night
        .swarm
        .bugs
        .iter()
        .map(|bug| bug.body.before(-2.0 * REACTION));
    let bugs = Vec::from_iter(bugs.filter(|bug| bug.distance(here) < 70.0));
    let gems = night.gems.iter().filter(|gem| !gem.is_pulled);
    let gem = gems.min_by_key(|gem| gem.body.at.distance(here) as u32 / gem.worth.min(3));
    let wreck = night.present().find(|ship| !ship.is_flying());
    let goal = (wreck.map(|ship| ship.body.at)).or(gem.map(|gem| gem.body.at));
    let (goal, mut path) = (goal.unwrap_or(night.map.bounds().center()), Vec::new());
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
