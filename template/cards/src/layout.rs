//! Where everything is, on a canvas of 1280×720.

use crate::data::Data;
use crate::rules::{HERO, Run};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::Lerp;

pub const MIDDLE: f32 = 640.0;
pub const CARD: Vec2 = vec2(184.0, 256.0);
pub const ORB: Vec2 = vec2(96.0, 540.0);
pub const DRAW_PILE: Place = Place::new(vec2(56.0, 660.0), 0.3);
pub const DISCARD_PILE: Place = Place::new(vec2(136.0, 660.0), 0.3);
pub const END_TURN: Rect = Rect::new(1098.0, 512.0, 170.0, 100.0);
pub const UNDO: Rect = Rect::new(1098.0, 624.0, 170.0, 80.0);
pub const SKIP: Rect = Rect::new(530.0, 590.0, 220.0, 84.0);
/// A card's tooltip stands on this, between the two sides, where it hides nothing.
pub const CARD_TIP: Rect = Rect::new(520.0, 412.0, 0.0, 0.0);
pub const REWARD_TIP: Rect = Rect::new(260.0, 722.0, 0.0, 0.0);
/// All that is above the hand.
pub const STAGE: Rect = Rect::new(0.0, 0.0, 1280.0, 450.0);
const GROUND: f32 = 388.0;

/// Where a card's centre is, how far it is turned, and how large it is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Place {
    pub at: Vec2,
    pub turn: f32,
    pub scale: f32,
}

impl Place {
    pub const fn new(at: Vec2, scale: f32) -> Self {
        Self {
            at,
            turn: 0.0,
            scale,
        }
    }

    pub fn area(self) -> Rect {
        around(self.at, CARD * self.scale)
    }
}

impl Lerp for Place {
    fn lerp_to(self, to: Self, t: f32) -> Self {
        Self {
            at: self.at.lerp_to(to.at, t),
            turn: self.turn.lerp_to(to.turn, t),
            scale: self.scale.lerp_to(to.scale, t),
        }
    }
}

pub fn around(center: Vec2, size: Vec2) -> Rect {
    Rect::new(
        center.x - size.x / 2.0,
        center.y - size.y / 2.0,
        size.x,
        size.y,
    )
}

/// How many places the `index`th of `count` things is from their middle.
pub fn from_middle(index: usize, count: usize) -> f32 {
    index as f32 - (count as f32 - 1.0) / 2.0
}

/// The hand is a fan, which closes up as it fills.
pub fn in_hand(index: usize, count: usize) -> Place {
    let x = from_middle(index, count) * f32::min(168.0, 672.0 / (count as f32 - 1.0).max(1.0));
    Place {
        at: vec2(MIDDLE + x, 582.0 + x * x / 5200.0),
        turn: x / 2600.0,
        scale: 1.0,
    }
}

pub fn reward(index: usize, count: usize) -> Place {
    Place::new(
        vec2(MIDDLE + from_middle(index, count) * 300.0, 372.0),
        1.35,
    )
}

pub fn feet(run: &Run, who: usize) -> Vec2 {
    match who {
        HERO => vec2(230.0, GROUND),
        foe => vec2(
            925.0 + from_middle(foe - 1, run.fighters.len() - 1) * 236.0,
            GROUND,
        ),
    }
}

/// A fighter, from its head down to its health.
pub fn body(run: &Run, who: usize, data: &Data) -> Rect {
    let height = match who {
        HERO => 230.0,
        foe => data.foe(&run.fighters[foe].name).height,
    };
    let feet = feet(run, who);
    Rect::new(feet.x - 115.0, feet.y - height, 230.0, height + 40.0)
}
