//! A level's entities, and how they move. What touching one does is in `World::touch`.

use crate::data::{Data, Level, Sprite, feet_of};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Ease, Interpolated, Map, Result, map::Object};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Acorn,
    Beetle,
    Lift { from: Vec2, to: Vec2 },
    Spring,
    Flag,
    Sign,
    Door,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Thing {
    /// Its entity in the level, which stays the same through any editing.
    pub id: u32,
    pub kind: Kind,
    pub feet: Interpolated<Vec2>,
    pub faces_left: bool,
    /// The ticks since the hero used it. It then plays the tag `used` in place of `idle`.
    pub used: Option<u64>,
}

impl Thing {
    /// What `level` starts with.
    pub fn all_in(level: &Level) -> Result<Vec<Self>> {
        let objects = level.map.objects().iter();
        objects
            .filter(|it| it.kind() != "Start")
            .map(Self::new)
            .collect()
    }

    fn new(object: &Object) -> Result<Self> {
        let feet = feet_of(object.rect());
        let kind = match object.kind() {
            "Acorn" => Kind::Acorn,
            "Beetle" => Kind::Beetle,
            "Lift" => {
                // A point is the middle of a cell, and feet are at the bottom of one.
                let to = object.properties().point("to");
                let to = to.map_or(feet, |to| to + vec2(0.0, object.rect().h / 2.0));
                Kind::Lift { from: feet, to }
            }
            "Spring" => Kind::Spring,
            "Flag" => Kind::Flag,
            "Sign" => Kind::Sign,
            "Door" => Kind::Door,
            other => return Err(object.error(format!("add `{other}` to src/things.rs"))),
        };
        Ok(Self {
            id: object.id(),
            kind,
            feet: Interpolated::new(feet),
            faces_left: kind == Kind::Beetle,
            used: None,
        })
    }

    pub fn sprite<'a>(&self, data: &'a Data) -> &'a Sprite {
        match self.kind {
            Kind::Acorn => &data.sprites.acorn,
            Kind::Beetle => &data.sprites.beetle,
            Kind::Lift { .. } => &data.sprites.lift,
            Kind::Spring => &data.sprites.spring,
            Kind::Flag => &data.sprites.flag,
            Kind::Sign => &data.sprites.sign,
            Kind::Door => &data.sprites.door,
        }
    }

    pub fn hitbox(&self, data: &Data) -> Rect {
        let body = self.sprite(data).hitbox(self.feet.get());
        if self.kind == Kind::Flag {
            // Jumping over a flag counts too.
            return body.combine_with(body.offset(vec2(0.0, -data.feel.jump_height)));
        }
        body
    }

    /// `age` is the ticks since it was placed.
    pub fn update(&mut self, age: u32, map: &Map, data: &Data, delta: f32) {
        self.used = self.used.map(|ticks| ticks + 1);
        match self.kind {
            Kind::Beetle => self.patrol(map, data, delta),
            Kind::Lift { from, to } => {
                let travelled = age as f32 * delta * data.feel.lift_speed;
                let trips = travelled / from.distance(to).max(1.0);
                let there_and_back = 1.0 - (trips % 2.0 - 1.0).abs();
                let along = Ease::InOut.apply(there_and_back);
                self.feet.set(from + (to - from) * along);
            }
            _ => {}
        }
    }

    /// Walks on, and turns round at a wall or a ledge.
    fn patrol(&mut self, map: &Map, data: &Data, delta: f32) {
        let ahead = if self.faces_left { -1.0 } else { 1.0 };
        let velocity = vec2(ahead * data.feel.beetle_speed, data.feel.fall_speed / 2.0);
        let body = self.hitbox(data);
        let moved = map.slide(body, velocity * delta);
        let step = moved.rect.point() - body.point();
        self.feet.set(self.feet.get() + step);

        // A toe at the front feels for the ground, as far down as a slope would take it.
        let toe = Rect::new(body.center().x, moved.rect.y, 1.0, body.h);
        let toe = map.slide(toe, vec2(ahead * body.w / 2.0, 0.0)).rect;
        let at_ledge = moved.bottom && !map.slide(toe, vec2(0.0, body.w + 2.0)).bottom;
        if moved.left || moved.right || at_ledge {
            self.faces_left = !self.faces_left;
        }
    }
}
