//! The sticks and triggers of an [`Input`].

use super::analog::{Analog, Side, slot_of};
use super::state::Input;
use macroquad::math::Vec2;

impl Input {
    /// Where the player wants to go: the left stick or, while that rests, the
    /// [`direction`](Self::direction) of the keys and the d-pad. It is never longer than 1.
    pub fn movement(&self) -> Vec2 {
        self.movement_of(1)
    }

    /// [`movement`](Self::movement) for one of several players, counted from 1.
    pub fn movement_of(&self, player: u8) -> Vec2 {
        let stick = self.stick_of(player, Side::Left);
        if stick == Vec2::ZERO {
            self.direction_of(player).normalize_or_zero()
        } else {
            stick
        }
    }

    /// How far a stick is pushed, with y pointing down. It is exactly zero inside a round dead
    /// zone, and grows from there to a length of 1.
    pub fn stick(&self, side: Side) -> Vec2 {
        self.stick_of(1, side)
    }

    /// [`stick`](Self::stick) for one of several players, counted from 1.
    pub fn stick_of(&self, player: u8, side: Side) -> Vec2 {
        self.want(|wants| wants.sticks[side as usize] = true);
        self.analog_of(player).stick(side)
    }

    /// How far a trigger is pulled, from 0 to 1.
    pub fn trigger(&self, side: Side) -> f32 {
        self.trigger_of(1, side)
    }

    /// [`trigger`](Self::trigger) for one of several players, counted from 1.
    pub fn trigger_of(&self, player: u8, side: Side) -> f32 {
        self.want(|wants| wants.triggers[side as usize] = true);
        self.analog_of(player).trigger(side)
    }

    fn analog_of(&self, player: u8) -> Analog {
        let has_left = self.seats.lone_player() != Some(player) && !self.seats.is_taken(player);
        let slot = slot_of(player).filter(|_| !(self.has_seats() && has_left));
        slot.map_or(Analog::default(), |slot| self.levels.analog[slot])
    }
}
