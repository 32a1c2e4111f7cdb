use crate::input::{Action, Bindings, Control, Event};
use crate::rng::Rng;
use macroquad::math::Vec2;

/// Seeded random input: it holds actions for a while, points, types, and looks away.
pub(crate) struct Monkey {
    rng: Rng,
    /// How likely each action is to be pressed in a tick.
    urges: Vec<f32>,
    canvas: Vec2,
}

impl Monkey {
    pub fn new(seed: u64, bindings: &Bindings, canvas: Vec2) -> Self {
        // Pausing as often as anything else would keep the monkey in the menus.
        let urge = |action: Action| match action.player(1) {
            Action::PAUSE => 0.0005,
            Action::CANCEL | Action::CLICK => 0.01,
            Action::CONFIRM => 0.06,
            _ => 0.02,
        };
        Self {
            rng: Rng::new(!seed), // not the numbers that the game draws
            urges: bindings.actions().map(urge).collect(),
            canvas,
        }
    }

    /// Adds one tick's events, for a game that has the actions `down`.
    pub fn play(&mut self, down: u64, events: &mut Vec<Event>) {
        let rng = &mut self.rng;
        let looks_away = rng.chance(0.0002);
        for (index, &urge) in (0..).zip(&self.urges) {
            match down >> index & 1 == 1 {
                true if looks_away || rng.chance(0.04) => events.push(Event::Release(index)),
                false if !looks_away && rng.chance(urge) => events.push(Event::Press(index)),
                _ => {}
            }
        }
        events.extend(looks_away.then_some(Event::FocusLost));
        events.extend(match rng.range(0..200) {
            0 | 1 => {
                let mut near = |size: f32| rng.between(-8.0, size + 8.0) as i16;
                Some(Event::Pointer(near(self.canvas.x), near(self.canvas.y)))
            }
            2 => Some(Event::Wheel(if rng.chance(0.5) { 1 } else { -1 })),
            3 => rng
                .pick(&['a', 'Z', '7', ' ', 'é', '猫'])
                .map(|&c| Event::Char(c)),
            4 => {
                let index = rng.range(0..Control::all().count() as i32);
                Control::all().nth(index as usize).map(Event::Control)
            }
            _ => None,
        });
    }
}
