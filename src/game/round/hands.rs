//! From the devices to a round's input.

use crate::game::tick::Tick;
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use tickquad_record::input::{Action, Analog, Input, Side};
use tickquad_record::round::Intent;

/// Whether one of this machine's players, counted from 1, is there. While nobody has a seat, they
/// are the players who have actions.
pub(crate) fn is_present(tick: &Tick, player: u8) -> bool {
    match tick.input.seats.count() {
        0 => player <= tick.settings.bindings().players(),
        _ => tick.input.seats.is_taken(player),
    }
}

/// What the game adds to one player's devices for the next tick of a round.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Hands {
    held: u16,
    sticks: [Option<[i8; 2]>; 2],
    choice: u8,
}

impl Hands {
    #[track_caller]
    pub fn hold(&mut self, actions: &[Action], action: Action) {
        match actions.iter().position(|&other| other == action) {
            Some(index) => self.held |= 1 << index,
            None => panic!("the action `{action}` is not in the round's `ACTIONS`"),
        }
    }

    pub fn push(&mut self, side: Side, push: Vec2) {
        self.sticks[side as usize] = Some(hundredths(push));
    }

    #[track_caller]
    pub fn choose(&mut self, choice: usize) {
        self.choice = u8::try_from(choice + 1).expect("a choice is a number below 255");
    }

    /// What `player` does now, given what they did in the round's tick `before`.
    pub fn take(
        &mut self,
        input: &Input,
        player: u8,
        (actions, sticks): (&[Action], &[Side]),
        before: Intent,
    ) -> Intent {
        let added = std::mem::take(self);
        let (mut intent, mut pressed) = (Intent::IDLE, added.held & !before.held);
        for (index, action) in actions.iter().enumerate() {
            intent.held |= u16::from(input.held(action.player(player))) << index;
            pressed |= u16::from(input.pressed(action.player(player))) << index;
        }
        intent.held |= added.held;
        intent.odd = pressed ^ (intent.held & !before.held);
        intent.choice = added.choice;
        for &side in sticks {
            let real = hundredths(input.stick_of(player, side));
            intent.sticks[side as usize] = added.sticks[side as usize].unwrap_or(real);
        }
        intent
    }
}

fn hundredths(push: Vec2) -> [i8; 2] {
    let mut analog = Analog::default();
    analog.set_stick(Side::Left, push);
    analog.sticks[0]
}
