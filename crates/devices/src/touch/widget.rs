//! The pieces of the on-screen pad, and which of them a game needs.

use macroquad::math::Vec2;
use tickquad_record::input::{BUTTONS, Bindings, Button, Control, Pad, Side};
use tickquad_record::input::{Source, Wants, past_dead_zone};

/// Left, right, up and down.
pub const WAYS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];
#[rustfmt::skip]
const ARROWS: [[Button; 4]; 3] = {
    use Button::*;
    [
        [Left, Right, Up, Down],
        [StickLeft, StickRight, StickUp, StickDown],
        [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
    ]
};

/// How much of its radius a thumb travels to push a stick all the way.
pub const THROW: f32 = 0.6;

/// A cross or a stick presses a button for each of the [`WAYS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Button(Button),
    Cross([Button; 4]),
    Stick(Side, [Button; 4]),
}

/// A disc, in the window's physical pixels.
#[derive(Clone, Copy, Debug)]
pub struct Widget {
    pub kind: Kind,
    pub centre: Vec2,
    pub radius: f32,
}

impl Widget {
    pub fn is_button(&self) -> bool {
        matches!(self.kind, Kind::Button(_))
    }

    /// Adds to `pad` what a finger that holds this, and is now at `point`, does.
    pub fn press(&self, point: Vec2, pad: &mut Pad) {
        let push = (point - self.centre) / (self.radius * THROW);
        let (arrows, needed) = match self.kind {
            Kind::Button(button) => {
                pad.press(button);
                match button {
                    Button::LeftTrigger => pad.analog.set_trigger(Side::Left, 1.0),
                    Button::RightTrigger => pad.analog.set_trigger(Side::Right, 1.0),
                    _ => {}
                }
                return;
            }
            Kind::Cross(arrows) => (arrows, 0.3),
            Kind::Stick(side, arrows) => {
                pad.analog.set_stick(side, past_dead_zone(push));
                (arrows, 0.5)
            }
        };
        for (button, way) in arrows.into_iter().zip(WAYS) {
            if push.length() > needed && push.normalize().dot(way) > 0.5 {
                pad.press(button);
            }
        }
    }
}

/// What a game's pad is made of.
#[derive(Default)]
pub struct Needs {
    pub left: Option<Kind>,
    pub right: Option<Kind>,
    pub has_start: bool,
    /// The rest, the most used first.
    pub buttons: Vec<Button>,
}

impl Needs {
    /// Enough for every action that has a pad's button, and for what the game `wants`.
    pub fn of(bindings: &Bindings, wants: Wants) -> Self {
        if !bindings.has_touch_pad() {
            return Self::default();
        }
        let actions = |buttons: &[Button]| {
            let of = |&button| bindings.triggered_by(Control::Pad(button), Source::Touch);
            buttons.iter().map(of).fold(0, |all, bits| all | bits)
        };
        let first_bound = |sets: [[Button; 4]; 2]| sets.into_iter().find(|set| actions(set) != 0);
        let [dpad, left_stick, right_stick] = ARROWS;
        let left = if wants.sticks[Side::Left as usize] {
            let arrows = first_bound([left_stick, dpad]).unwrap_or(left_stick);
            Some(Kind::Stick(Side::Left, arrows))
        } else {
            first_bound([dpad, left_stick]).map(Kind::Cross)
        };
        let has_right = wants.sticks[Side::Right as usize] || actions(&right_stick) != 0;
        let steered = match left {
            Some(Kind::Cross(arrows) | Kind::Stick(_, arrows)) => actions(&arrows),
            _ => 0,
        };
        let mut wanted = Vec::new();
        for (index, action) in bindings.actions().enumerate() {
            let has_way = (steered | actions(&right_stick)) >> index & 1 == 1;
            let is_way = |button: &Button| has_way && ARROWS.as_flattened().contains(button);
            wanted.extend(bindings.touch_button(action).filter(|b| !is_way(b)));
        }
        let is_needed = |button: &Button| match button {
            Button::Start => false,
            Button::South | Button::East | Button::West | Button::North => actions(&[*button]) != 0,
            Button::LeftTrigger if wants.triggers[Side::Left as usize] => true,
            Button::RightTrigger if wants.triggers[Side::Right as usize] => true,
            _ => wanted.contains(button),
        };
        Self {
            left,
            right: has_right.then_some(Kind::Stick(Side::Right, right_stick)),
            has_start: actions(&[Button::Start]) != 0,
            buttons: BUTTONS.into_iter().filter(is_needed).collect(),
        }
    }
}
