//! Running and jumping. The numbers are in `assets/feel.toml`.

use crate::data::{Data, Feel};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::{Action, Interpolated, Map, Player, Step, Timer};

pub const JUMP: Action = Action::new("Jump");

/// What the player asks for in one tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From -1, left, to 1, right.
    pub run: f32,
    pub jump_pressed: bool,
    pub jump_held: bool,
}

impl Controls {
    pub fn read(player: Player) -> Self {
        Self {
            run: player.direction().x,
            jump_pressed: player.pressed(JUMP),
            jump_held: player.held(JUMP),
        }
    }
}

/// A moving platform: where it was before this tick, and how far it has moved since.
pub struct Deck {
    pub before: Rect,
    pub motion: Vec2,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hero {
    pub feet: Interpolated<Vec2>,
    pub velocity: Vec2,
    pub on_ground: bool,
    pub faces_left: bool,
    /// Only for looks: above 0 is flattened, below 0 is stretched.
    pub squash: f32,
    /// Whether letting go of the button cuts this rise short. It does not after a spring.
    pub is_jumping: bool,
    /// Runs from the last tick on the ground.
    coyote: Timer,
    /// Runs from the last press of the button.
    buffer: Timer,
}

impl Hero {
    pub fn new(feet: Vec2) -> Self {
        Self {
            feet: Interpolated::new(feet),
            on_ground: true,
            ..Self::default()
        }
    }

    /// Turns the controls into speed. Returns whether a jump began.
    pub fn steer(&mut self, controls: Controls, feel: &Feel, step: &Step) -> bool {
        let mut grip = feel.air_grip;
        self.coyote.tick();
        self.buffer.tick();
        if self.on_ground {
            grip = feel.ground_grip;
            self.coyote = Timer::new(step.ticks_in(feel.coyote_time));
        }
        if controls.jump_pressed {
            self.buffer = Timer::new(step.ticks_in(feel.jump_buffer));
        }
        let jumps = self.buffer.is_running() && self.coyote.is_running();
        if jumps {
            self.launch(feel.jump_height, feel, step);
            self.is_jumping = true;
        }

        let lacking = controls.run * feel.run_speed - self.velocity.x;
        self.velocity.x += lacking.abs().min(grip * step.delta()) * lacking.signum();
        if controls.run != 0.0 {
            self.faces_left = controls.run < 0.0;
        }

        let mut pull = gravity(feel);
        if self.velocity.y >= 0.0 {
            pull *= feel.fall_gravity;
        } else if self.is_jumping && !controls.jump_held {
            pull *= feel.let_go_gravity;
        }
        // Also on the ground: `slide` finds the floor only by being stopped on the way down.
        self.velocity.y = feel.fall_speed.min(self.velocity.y + pull * step.delta());
        jumps
    }

    /// Leaves the ground just fast enough to rise by `height`.
    pub fn launch(&mut self, height: f32, feel: &Feel, step: &Step) {
        let speed = (2.0 * gravity(feel) * height).sqrt();
        // Gravity acts before each step, which would cost half a tick of the rise.
        self.velocity.y = -speed - gravity(feel) * step.delta() / 2.0;
        (self.coyote, self.buffer) = (Timer::default(), Timer::default());
        (self.on_ground, self.is_jumping) = (false, false);
        self.squash = -0.25;
    }

    /// Moves through the level. Returns whether that ended a fall.
    pub fn travel(&mut self, map: &Map, decks: &[Deck], data: &Data, step: &Step) -> bool {
        let before = data.sprites.hero.hitbox(self.feet.get());
        let mut motion = self.velocity * step.delta();
        let is_over = |deck: &&Deck| {
            let is_in_line = before.right() > deck.before.x && before.x < deck.before.right();
            is_in_line && before.bottom() < deck.before.y + 0.1
        };
        let decks_below = decks.iter().filter(is_over);
        let is_underfoot = |deck: &&Deck| before.bottom() > deck.before.y - 0.1;
        if let Some(deck) = decks_below.clone().find(is_underfoot) {
            motion += vec2(deck.motion.x, deck.motion.y.max(0.0));
        }
        // The sides of the level are walls.
        let bounds = map.bounds();
        motion.x = motion.x.max(bounds.x - before.x);
        motion.x = motion.x.min(bounds.right() - before.right());

        let moved = map.slide(before, motion);
        let mut after = moved.rect;
        self.on_ground = moved.bottom;
        let depth = |deck: &Deck| after.bottom() - (deck.before.y + deck.motion.y);
        if let Some(sunk) = decks_below.map(depth).find(|&sunk| sunk >= 0.0) {
            // Through `slide` again, so that a lift cannot push the hero into a ceiling.
            after = map.slide(after, vec2(0.0, -sunk)).rect;
            self.on_ground = true;
        }
        let moved_by = after.point() - before.point();
        self.feet.set(self.feet.get() + moved_by);

        let lands = self.on_ground && self.velocity.y > data.feel.fall_speed / 2.0;
        let relaxed = self.squash / (1.0 + 15.0 * step.delta());
        self.squash = if lands { 0.25 } else { relaxed };
        if moved.left || moved.right {
            self.velocity.x = 0.0;
        }
        if moved.top || self.on_ground {
            self.velocity.y = 0.0;
        }
        lands
    }
}

/// What it takes for a jump of `jump_height` to reach its top in `jump_time`.
fn gravity(feel: &Feel) -> f32 {
    2.0 * feel.jump_height / (feel.jump_time * feel.jump_time)
}
