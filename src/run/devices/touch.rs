//! The on-screen pad. It is laid out in the window, not the canvas, so that it uses the bars
//! beside the game and stays under the thumbs.

use crate::graphics::{Canvas, Font};
use crate::input::{Bindings, Button, Control};
use macroquad::prelude::*;

/// Each round button, its label, and its centre in units from the bottom right corner.
const BUTTONS: [(Button, &str, Vec2); 4] = [
    (Button::South, "A", vec2(-4.0, -1.6)),
    (Button::East, "B", vec2(-1.6, -2.8)),
    (Button::West, "X", vec2(-5.2, -4.0)),
    (Button::North, "Y", vec2(-2.8, -5.2)),
];
const ARROWS: [(Button, Vec2); 4] = [
    (Button::Up, Vec2::NEG_Y),
    (Button::Down, Vec2::Y),
    (Button::Left, Vec2::NEG_X),
    (Button::Right, Vec2::X),
];
const CROSS_RADIUS: f32 = 2.5;

pub(super) struct TouchPad<'a> {
    pub window: Vec2,
    pub bindings: &'a Bindings,
}

impl TouchPad<'_> {
    /// The radius of a button.
    fn unit(&self) -> f32 {
        self.window.min_element() / 14.0
    }

    fn cross(&self) -> Vec2 {
        vec2(0.0, self.window.y) + vec2(3.0, -3.0) * self.unit()
    }

    fn is_bound(&self, button: Button) -> bool {
        self.bindings.triggered_by(Control::Pad(button), 0) != 0
    }

    /// The round buttons that do something in this game, with their labels and centres.
    fn buttons(&self) -> impl Iterator<Item = (Button, &'static str, Vec2)> {
        let start = vec2(self.window.x, 0.0) + vec2(-1.3, 1.3) * self.unit();
        (BUTTONS.into_iter())
            .map(|(button, label, at)| (button, label, self.window + at * self.unit()))
            .chain([(Button::Start, "II", start)])
            .filter(|&(button, ..)| self.is_bound(button))
    }

    fn has_cross(&self) -> bool {
        ARROWS.iter().any(|&(button, _)| self.is_bound(button))
    }

    fn on_cross(&self, point: Vec2) -> bool {
        self.has_cross() && point.distance(self.cross()) < (CROSS_RADIUS + 0.5) * self.unit()
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.on_cross(point) || self.down(point, point) != 0
    }

    /// A bit for each button held by a finger that landed at `start` and is now at `point`.
    /// A thumb that began on the cross keeps steering when it slides off.
    pub fn down(&self, start: Vec2, point: Vec2) -> u32 {
        let mut down = 0;
        if self.on_cross(start) {
            let push = (point - self.cross()) / self.unit();
            for (button, way) in ARROWS {
                let pushed = push.length() > 0.5 && push.normalize().dot(way) > 0.5;
                down |= u32::from(pushed) << button as u32;
            }
        } else {
            for (button, _, centre) in self.buttons() {
                down |= u32::from(point.distance(centre) < 1.3 * self.unit()) << button as u32;
            }
        }
        down
    }

    pub fn draw(&self, down: u32) {
        let unit = self.unit();
        let dark = Color::new(0.0, 0.0, 0.0, 0.3);
        let light =
            |button: Button| WHITE.with_alpha([0.45, 0.95][(down >> button as u32 & 1) as usize]);
        let disc = |at: Vec2, radius: f32, rim: Color| {
            draw_poly(at.x, at.y, 32, radius, 0.0, dark);
            draw_poly_lines(at.x, at.y, 32, radius, 0.0, unit / 12.0, rim);
        };
        Canvas::fit(self.window, self.window).reset();
        if self.has_cross() {
            disc(self.cross(), CROSS_RADIUS * unit, WHITE.with_alpha(0.45));
            for (button, way) in ARROWS {
                let (base, side) = (self.cross() + way * unit * 1.2, way.perp() * unit * 0.6);
                draw_triangle(
                    base + way * unit * 0.8,
                    base + side,
                    base - side,
                    light(button),
                );
            }
        }
        let font = Font::default().with_size((unit / 8.0).round().max(1.0) * 12.0);
        for (button, label, centre) in self.buttons() {
            disc(centre, unit, light(button));
            let top = centre - vec2(0.0, font.line_height() / 2.0);
            font.draw_centered(label, top, light(button));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fingers_press_what_is_under_them_and_bound() {
        let (window, bindings) = (vec2(1400.0, 700.0), &Bindings::default());
        let pad = TouchPad { window, bindings };
        let bit = |button| 1 << button as u32;
        let tap = |x, y| pad.down(vec2(x, y), vec2(x, y));
        assert_eq!(tap(240.0, 560.0), bit(Button::Right));
        assert_eq!(tap(90.0, 490.0), bit(Button::Left) | bit(Button::Up));
        assert_eq!(tap(1200.0, 620.0), bit(Button::South));
        assert_eq!(tap(1335.0, 65.0), bit(Button::Start));
        assert!(!pad.covers(vec2(1140.0, 500.0)), "West has no action");
        assert!(!pad.covers(window / 2.0));
        assert_eq!(
            pad.down(vec2(150.0, 550.0), vec2(900.0, 550.0)),
            bit(Button::Right)
        );
    }
}
