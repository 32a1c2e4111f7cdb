//! Sticks and triggers.

use macroquad::math::{Vec2, vec2};

/// How many players can have a pad.
pub const PLAYERS: usize = 4;

/// A stick or trigger pushed all the way. Whole numbers replay exactly, and take one byte.
const FULL: f32 = 100.0;

/// Which of a pad's two sticks, or two triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    /// Under the left hand.
    Left,
    /// Under the right hand.
    Right,
}

/// One player's sticks and triggers, by [`Side`], in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Analog {
    pub sticks: [[i8; 2]; 2],
    pub triggers: [u8; 2],
}

impl Analog {
    pub fn stick(&self, side: Side) -> Vec2 {
        let [x, y] = self.sticks[side as usize];
        let push = vec2(x.into(), y.into());
        push / push.length().max(FULL)
    }

    pub fn set_stick(&mut self, side: Side, push: Vec2) {
        let push = (push.clamp_length_max(1.0) * FULL).round();
        self.sticks[side as usize] = [push.x as i8, push.y as i8];
    }

    pub fn trigger(&self, side: Side) -> f32 {
        (f32::from(self.triggers[side as usize]) / FULL).min(1.0)
    }

    pub fn set_trigger(&mut self, side: Side, pull: f32) {
        self.triggers[side as usize] = (pull.clamp(0.0, 1.0) * FULL).round() as u8;
    }

    /// Appends the sticks and triggers that are not at rest, and returns four bits that say which.
    pub fn write(&self, out: &mut Vec<u8>) -> u8 {
        let mut which = 0;
        for side in 0..2 {
            if self.sticks[side] != [0, 0] {
                which |= 1 << side;
                out.extend(self.sticks[side].map(|axis| axis as u8));
            }
            if self.triggers[side] != 0 {
                which |= 4 << side;
                out.push(self.triggers[side]);
            }
        }
        which
    }

    /// The reverse of [`write`](Self::write).
    pub fn read(which: u8, rest: &mut &[u8]) -> Option<Self> {
        let mut analog = Self::default();
        let mut byte = || rest.split_off_first().copied();
        for side in 0..2 {
            if which & 1 << side != 0 {
                analog.sticks[side] = [byte()? as i8, byte()? as i8];
            }
            if which & 4 << side != 0 {
                analog.triggers[side] = byte()?;
            }
        }
        Some(analog)
    }

    /// These values, except that a stick or trigger that has only trembled stays as it was `before`.
    /// It still comes to rest, and reaches the rim.
    pub fn steadied(mut self, before: Self) -> Self {
        let trembled = |old: Vec2, new: Vec2| {
            let zone = |push: Vec2| (push == Vec2::ZERO, push.length() > 0.995);
            zone(old) == zone(new) && old.distance(new) < 1.5 / FULL
        };
        for side in [Side::Left, Side::Right] {
            let at = side as usize;
            if trembled(before.stick(side), self.stick(side)) {
                self.sticks[at] = before.sticks[at];
            }
            if trembled(Vec2::X * before.trigger(side), Vec2::X * self.trigger(side)) {
                self.triggers[at] = before.triggers[at];
            }
        }
        self
    }

    /// Two pads of one player as one: of each stick and trigger, the one pushed further.
    pub fn join(mut self, other: Self) -> Self {
        for side in [Side::Left, Side::Right] {
            let at = side as usize;
            if other.stick(side).length() > self.stick(side).length() {
                self.sticks[at] = other.sticks[at];
            }
            self.triggers[at] = self.triggers[at].max(other.triggers[at]);
        }
        self
    }
}

/// Where a player, counted from 1, is in an array of [`PLAYERS`].
pub fn slot_of(player: u8) -> Option<usize> {
    usize::from(player)
        .checked_sub(1)
        .filter(|&slot| slot < PLAYERS)
}
