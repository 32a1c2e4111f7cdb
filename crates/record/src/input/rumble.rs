use super::analog::{PLAYERS, slot_of};

/// The longest that a browser lets a pad shake.
const MAX_SECONDS: f32 = 5.0;

/// What `Tick::rumble` asked for, as a test sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// Whose pad, counted from 1.
    pub player: u8,
    /// From 0 to 1.
    pub strength: f32,
    /// For how long.
    pub seconds: f32,
}

/// The strongest rumble that one tick asked for, for each player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rumbles([Option<Rumble>; PLAYERS]);

impl Rumbles {
    pub fn ask(&mut self, player: u8, strength: f32, seconds: f32) {
        let Some(slot) = slot_of(player) else { return };
        let strongest = self.0[slot].map_or(0.0, |rumble| rumble.strength);
        if strength > strongest && seconds > 0.0 {
            self.0[slot] = Some(Rumble {
                player,
                strength: strength.min(1.0),
                seconds: seconds.min(MAX_SECONDS),
            });
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Rumble> {
        self.0.into_iter().flatten()
    }
}
