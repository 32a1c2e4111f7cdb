//! The actions of one channel.

use super::action::Action;
use super::doubled::LastPress;
use macroquad::math::Vec2;

#[derive(Clone, Debug)]
pub(super) struct Presses {
    /// Each action, and the tick in which it was last pressed.
    actions: Vec<(Action, u64)>,
    /// These three have a bit for each action.
    pub down: u64,
    pub pressed: u64,
    pub released: u64,
    pub last_press: LastPress,
}

impl Presses {
    pub fn new(actions: impl Iterator<Item = Action>) -> Self {
        Self {
            actions: actions.map(|action| (action, 0)).collect(),
            down: 0,
            pressed: 0,
            released: 0,
            last_press: LastPress::default(),
        }
    }

    pub fn has(&self, bits: u64, action: Action) -> bool {
        bits != 0 && self.any(bits, action, |_| true)
    }

    /// Whether one of the actions in `bits` is `action`, and its last press passes `test`.
    pub fn any(&self, mut bits: u64, action: Action, test: impl Fn(u64) -> bool) -> bool {
        while bits != 0 {
            let (other, pressed_at) = self.actions[bits.trailing_zeros() as usize];
            if action.covers(other) && test(pressed_at) {
                return true;
            }
            bits &= bits - 1;
        }
        false
    }

    /// Ends the tick `now`, in which the pointer was at `pointer`.
    pub fn end_tick(&mut self, now: u64, pointer: Vec2) {
        if self.pressed != 0 {
            self.last_press = LastPress {
                tick: now,
                pressed: self.pressed,
                down: self.down,
                pointer,
            };
        }
        (self.pressed, self.released) = (0, 0);
    }

    pub fn press(&mut self, index: usize, now: u64) {
        self.down |= 1 << index;
        self.pressed |= 1 << index;
        self.actions[index].1 = now;
    }

    pub fn release(&mut self, index: usize) {
        self.down &= !(1 << index);
        self.released |= 1 << index;
    }
}
