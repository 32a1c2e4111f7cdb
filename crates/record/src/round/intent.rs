use crate::input::PLAYERS;
use serde::{Deserialize, Serialize};

/// Every player's input in one tick.
pub type Intents = [Intent; PLAYERS];

/// One player's input in one tick of a round. The default is a player who is not there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    pub is_present: bool,
    /// A bit for each of the round's actions.
    pub held: u16,
    /// A button is pressed in the tick in which it comes to be held. These are the exceptions: one
    /// that was let go and pressed again within the tick, or one that went down during a pause.
    pub odd: u16,
    /// In hundredths, by `Side`.
    pub sticks: [[i8; 2]; 2],
    /// One more than what was chosen in a menu in this tick, or 0.
    pub choice: u8,
}

// The bits of a change's first byte. Each but the first says that a field follows.
const PRESENT: u8 = 1;
const HELD: u8 = 2;
const ODD: u8 = 4;
const CHOICE: u8 = 8;
const STICKS: [u8; 2] = [16, 32];

impl Intent {
    /// A player who is there, and touches nothing.
    pub const IDLE: Self = Self {
        is_present: true,
        held: 0,
        odd: 0,
        sticks: [[0; 2]; 2],
        choice: 0,
    };

    /// The next tick's input if the player changes nothing.
    #[must_use]
    pub fn carried_on(self) -> Self {
        Self {
            odd: 0,
            choice: 0,
            ..self
        }
    }

    /// The buttons that went down, given the input of the tick `before`.
    pub fn pressed(self, before: Self) -> u16 {
        (!before.held ^ self.odd) & self.held
    }

    /// Appends how this differs from `before` carried on, in 1 to 10 bytes. The top two bits of the
    /// first byte are left at zero, and [`read`](Self::read) ignores them.
    pub fn write(self, before: Self, out: &mut Vec<u8>) {
        let first = out.len();
        out.push(if self.is_present { PRESENT } else { 0 });
        let mut field = |bit: u8, has_changed: bool, bytes: &[u8]| {
            if has_changed {
                out[first] |= bit;
                out.extend(bytes);
            }
        };
        field(HELD, self.held != before.held, &self.held.to_le_bytes());
        field(ODD, self.odd != 0, &self.odd.to_le_bytes());
        field(CHOICE, self.choice != 0, &[self.choice]);
        for (side, stick) in self.sticks.into_iter().enumerate() {
            let bytes = stick.map(|axis| axis as u8);
            field(STICKS[side], stick != before.sticks[side], &bytes);
        }
    }

    /// The reverse of [`write`](Self::write). It gives `None` if the bytes run out.
    pub fn read(before: Self, rest: &mut &[u8]) -> Option<Self> {
        let mut byte = || rest.split_off_first().copied();
        let (first, mut intent) = (byte()?, before.carried_on());
        intent.is_present = first & PRESENT != 0;
        for (bit, buttons) in [(HELD, &mut intent.held), (ODD, &mut intent.odd)] {
            if first & bit != 0 {
                *buttons = u16::from_le_bytes([byte()?, byte()?]);
            }
        }
        if first & CHOICE != 0 {
            intent.choice = byte()?;
        }
        for (bit, stick) in STICKS.into_iter().zip(&mut intent.sticks) {
            if first & bit != 0 {
                *stick = [byte()? as i8, byte()? as i8];
            }
        }
        Some(intent)
    }
}
