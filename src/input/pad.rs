//! Gamepads as a set of buttons, the sticks included.

/// A stick counts as pushed beyond this, and as let go again below [`LET_GO`]. The gap keeps
/// a stick that rests near the edge from chattering.
const DEAD_ZONE: f32 = 0.5;
const LET_GO: f32 = 0.35;
const FIRST_STICK_BUTTON: usize = super::Button::StickLeft as usize;

/// What a pad reports, in the web's standard mapping. An absent pad is all zeros.
#[derive(Clone, Copy, Default)]
#[repr(C)] // the page writes into it
pub(crate) struct PadState {
    pub buttons: u32,
    /// Left x, left y, right x, right y; right and down are positive.
    pub axes: [f32; 4],
}

impl PadState {
    /// A bit for each [`Button`](super::Button) that is down, given those that were.
    pub fn down(&self, before: u32) -> u32 {
        let mut down = self.buttons & ((1 << FIRST_STICK_BUTTON) - 1);
        let pushes = self.axes.into_iter().flat_map(|axis| [-axis, axis]);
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Button;

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter() {
        let mut down = 0;
        let seen = [0.2, -0.45, -0.6, -0.45, -0.3, 0.9].map(|y| {
            let axes = [0.1, y, 0.0, 0.0];
            down = PadState { buttons: 0, axes }.down(down);
            down
        });
        let (up, down) = (1 << Button::StickUp as u32, 1 << Button::StickDown as u32);
        assert_eq!(seen, [0, 0, up, up, 0, down]);
    }
}
