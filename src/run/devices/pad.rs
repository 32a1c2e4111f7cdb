//! Gamepads as a set of buttons, the sticks included.

use crate::input::Button;
use crate::platform::PadState;

/// A stick counts as pushed beyond this, and as let go again below [`LET_GO`]. The gap keeps
/// a stick that rests near the edge from chattering.
const DEAD_ZONE: f32 = 0.5;
const LET_GO: f32 = 0.35;
const FIRST_STICK_BUTTON: usize = Button::StickLeft as usize;

/// A bit for each [`Button`] that is down, given those that were.
pub fn down(pad: &PadState, before: u32) -> u32 {
    let mut down = pad.buttons & ((1 << FIRST_STICK_BUTTON) - 1);
    let pushes = pad.axes.into_iter().flat_map(|axis| [-axis, axis]);
    for (bit, push) in (FIRST_STICK_BUTTON..).zip(pushes) {
        let needed = if before >> bit & 1 == 1 {
            LET_GO
        } else {
            DEAD_ZONE
        };
        down |= u32::from(push > needed) << bit;
    }
    down
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter() {
        let mut down = 0;
        let seen = [0.2, -0.45, -0.6, -0.45, -0.3, 0.9].map(|y| {
            let axes = [0.1, y, 0.0, 0.0];
            down = super::down(&PadState { buttons: 0, axes }, down);
            down
        });
        let (up, down) = (1 << Button::StickUp as u32, 1 << Button::StickDown as u32);
        assert_eq!(seen, [0, 0, up, up, 0, down]);
    }
}
