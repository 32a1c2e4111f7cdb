//! From what a pad reports to what the game sees: buttons, and sticks with a dead zone.

use super::analog::{Analog, Side};
use super::control::Button;
use macroquad::math::{Vec2, vec2};
use tickquad_base::platform::PadState;

/// A stick or trigger counts as a button beyond this, and as let go again below [`LET_GO`]. The gap
/// keeps one that rests near the edge from chattering.
const PUSHED: f32 = 0.5;
const LET_GO: f32 = 0.35;
const FIRST_TRIGGER: usize = Button::LeftTrigger as usize;
const FIRST_STICK_BUTTON: usize = Button::StickLeft as usize;

/// A worn stick rests this far from the centre, and some stop short of the rim.
const STICK_DEAD_ZONE: f32 = 0.2;
const TRIGGER_DEAD_ZONE: f32 = 0.05;
const RIM: f32 = 0.95;

/// A real pad, or the one on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// A bit for each [`Button`] that is down.
    pub buttons: u32,
    pub analog: Analog,
}

impl Pad {
    /// The pad that was `self` and now reports `state`.
    pub fn then(self, state: &PadState) -> Self {
        let mut pad = Self {
            // Each system has its own idea of when a trigger is pressed.
            buttons: state.buttons & ((1 << FIRST_STICK_BUTTON) - 1) & !(0b11 << FIRST_TRIGGER),
            analog: Analog::default(),
        };
        let pushes = state.axes.into_iter().flat_map(|axis| [-axis, axis]);
        let pulls = (FIRST_TRIGGER..).zip(state.triggers);
        for (bit, push) in (FIRST_STICK_BUTTON..).zip(pushes).chain(pulls) {
            let was_down = self.buttons >> bit & 1 == 1;
            let needed = if was_down { LET_GO } else { PUSHED };
            pad.buttons |= u32::from(push > needed) << bit;
        }
        for side in [Side::Left, Side::Right] {
            let at = side as usize;
            let stick = vec2(state.axes[2 * at], state.axes[2 * at + 1]);
            pad.analog.set_stick(side, past_dead_zone(stick));
            let pull = travel(state.triggers[at], TRIGGER_DEAD_ZONE);
            pad.analog.set_trigger(side, pull);
        }
        pad.analog = pad.analog.steadied(self.analog);
        pad
    }

    pub fn is_down(&self, button: Button) -> bool {
        self.buttons >> button as u32 & 1 == 1
    }

    pub fn press(&mut self, button: Button) {
        self.buttons |= 1 << button as u32;
    }
}

/// The same direction, with a length that runs from 0 at the dead zone's edge to 1 at the rim.
pub fn past_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * travel(stick.length(), STICK_DEAD_ZONE)
}

fn travel(push: f32, dead_zone: f32) -> f32 {
    ((push - dead_zone) / (RIM - dead_zone)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pushed(x: f32, y: f32) -> PadState {
        PadState {
            axes: [x, y, 0.0, 0.0],
            ..PadState::default()
        }
    }

    #[test]
    fn a_stick_as_a_button_does_not_chatter() {
        let mut pad = Pad::default();
        let seen = [0.2, -0.45, -0.6, -0.45, -0.3, 0.9].map(|y| {
            pad = pad.then(&pushed(0.1, y));
            pad.buttons
        });
        let (up, down) = (1 << Button::StickUp as u32, 1 << Button::StickDown as u32);
        assert_eq!(seen, [0, 0, up, up, 0, down]);
    }

    #[test]
    fn a_trigger_is_pressed_half_way_whatever_the_system_says() {
        let (mut pad, button) = (Pad::default(), Button::RightTrigger);
        // Chromium says pressed from 0.12 on, and gilrs from 0.75.
        let pulls = [(0.2, true), (0.6, false), (0.4, false), (0.3, true)];
        let seen = pulls.map(|(pull, pressed)| {
            pad = pad.then(&PadState {
                buttons: u32::from(pressed) << button as u32,
                triggers: [0.0, pull],
                ..PadState::default()
            });
            pad.is_down(button)
        });
        assert_eq!(seen, [false, true, true, false]);
    }

    #[test]
    fn a_trembling_stick_holds_still_but_reaches_rest_and_the_rim() {
        let mut pad = Pad::default();
        let seen = [0.575, 0.582, 0.568, 0.59, 0.943, 0.95, 0.207, 0.2].map(|x| {
            pad = pad.then(&pushed(x, 0.0));
            pad.analog.sticks[0][0]
        });
        assert_eq!(seen, [50, 50, 50, 52, 99, 100, 1, 0]);
    }

    #[test]
    fn the_dead_zone_is_round_and_keeps_the_angle() {
        for degrees in 0..360 {
            let way = Vec2::from_angle((degrees as f32).to_radians());
            let seen = |length: f32| {
                let state = pushed(way.x * length, way.y * length);
                Pad::default().then(&state).analog.stick(Side::Left)
            };
            assert_eq!(seen(0.2), Vec2::ZERO);
            assert!(seen(0.23).distance(way * 0.04) < 0.01, "a jump at the edge");
            assert!(seen(0.575).distance(way * 0.5) < 0.01);
            // A pad with a square gate reports up to the root of 2.
            assert!(seen(1.4).distance(way) < 0.01 && seen(1.4).length() < 1.000_001);
        }
        let broken = Pad::default().then(&pushed(f32::NAN, f32::INFINITY));
        assert_eq!(broken.analog, Analog::default());
    }
}
