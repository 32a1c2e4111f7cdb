//! How `--online` and a test steer a game's online play, and hear how it went.

use crate::status::Problem;
use serde::{Deserialize, Serialize};
use tickquad_base::rng::Rng;
use tickquad_record::input::{Analog, Side};
use tickquad_record::round::{Intent, Intents};

/// The door through which orders enter a tick, and reports leave it.
pub const DOOR: &str = "tickquad-online-script";

/// Replays hold these, so add new kinds at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Joins or makes `room`, and starts a match when it has that many `players`.
    Meet { room: String, players: u8 },
    /// Asks for [`Report::Reached`] after that many ticks of the round, or at its end.
    Reach(u32),
    /// Whether monkeys play in place of this machine's players.
    Monkeys(bool),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Report {
    /// The game has taken an order.
    Heard,
    /// Everyone has confirmed the round as it was after `ticks` ticks.
    Reached { ticks: u32, hash: u64 },
    /// This has been wrong for a second, which is time for all to agree on a desync's tick.
    Trouble(Problem),
}

/// Seeded random input that touches only what reaches a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monkeys {
    rng: Rng,
    last: Intents,
}

impl Monkeys {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(seed),
            last: Intents::default().map(|_| Intent::IDLE),
        }
    }

    /// The next input of one player, in a round with that many `actions` and `choices`.
    pub fn play(&mut self, slot: usize, actions: usize, sticks: &[Side], choices: u8) -> Intent {
        let (rng, intent) = (&mut self.rng, &mut self.last[slot]);
        for action in 0..actions {
            let is_held = intent.held >> action & 1 == 1;
            intent.held ^= u16::from(rng.chance(if is_held { 0.04 } else { 0.02 })) << action;
        }
        for &side in sticks {
            if rng.chance(0.1) {
                let mut analog = Analog::default();
                let push = [0, 1].map(|_| rng.between(-0.7, 0.7));
                analog.set_stick(side, push.into());
                intent.sticks[side as usize] = analog.sticks[side as usize];
            }
        }
        let chooses = choices > 0 && rng.chance(0.03);
        intent.choice = if chooses {
            rng.range(1..=choices.into()) as u8
        } else {
            0
        };
        *intent
    }
}
