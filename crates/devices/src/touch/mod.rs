//! The on-screen pad. It is drawn beside or below the canvas, never on it, so it hides nothing
//! and every tap on the game is a click.

mod draw;
mod layout;
mod widget;

pub(super) use layout::Layout;

use super::target::Target;
use macroquad::math::Vec2;
use macroquad::miniquad::TouchPhase;
use tickquad_record::input::{Pad, Source};
use widget::Widget;

#[derive(Default)]
pub(super) struct TouchPad {
    /// While it shows.
    pub layout: Option<Layout>,
    fingers: Vec<Finger>,
}

struct Finger {
    id: u64,
    point: Vec2,
    widget: Widget,
}

impl TouchPad {
    /// Follows a finger. Returns whether it is on the pad.
    pub fn finger(&mut self, phase: TouchPhase, id: u64, point: Vec2) -> bool {
        if phase != TouchPhase::Moved {
            self.fingers.retain(|finger| finger.id != id);
        }
        let under = self.layout.as_ref().and_then(|layout| layout.at(point));
        if let (TouchPhase::Started, Some(widget)) = (phase, under) {
            self.fingers.push(Finger { id, point, widget });
        }
        let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == id) else {
            return false;
        };
        finger.point = point;
        // A thumb rolls from button to button, but keeps steering wherever it slides.
        if let Some(under) = under.filter(|under| under.is_button() && finger.widget.is_button()) {
            finger.widget = under;
        }
        true
    }

    pub fn lift_all(&mut self) {
        self.fingers.clear();
    }

    fn pad(&self) -> Pad {
        let mut pad = Pad::default();
        for finger in &self.fingers {
            finger.widget.press(finger.point, &mut pad);
        }
        pad
    }

    /// Brings the latch in line with the fingers.
    pub fn report(&self, to: &mut Target) {
        to.latch.set_pad(to.bindings, Source::Touch, self.pad());
    }

    pub fn draw(&self) {
        if let Some(layout) = &self.layout {
            draw::draw(layout, self.pad());
        }
    }
}
