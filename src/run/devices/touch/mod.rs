//! The on-screen pad. It is drawn beside or below the canvas, never on it, so it hides nothing
//! and every tap on the game is a click.

mod draw;
mod layout;
mod widget;

pub(super) use layout::Layout;

use super::Target;
use macroquad::math::Vec2;
use macroquad::miniquad::{MouseButton, TouchPhase};
use tickquad_record::input::{Control, Pad, Source};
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
    /// What it landed on. Without one it clicks.
    widget: Option<Widget>,
}

impl TouchPad {
    /// Follows a finger. Returns whether it is the pointer, rather than on the pad.
    pub fn finger(&mut self, phase: TouchPhase, id: u64, point: Vec2, may_click: bool) -> bool {
        if phase != TouchPhase::Moved {
            self.fingers.retain(|finger| finger.id != id);
        }
        let under = self.layout.as_ref().and_then(|layout| layout.at(point));
        if phase == TouchPhase::Started && (under.is_some() || may_click) {
            let widget = under;
            self.fingers.push(Finger { id, point, widget });
        }
        let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == id) else {
            return false;
        };
        finger.point = point;
        // A thumb rolls from button to button, but keeps steering wherever it slides.
        if let (Some(held), Some(under)) = (&mut finger.widget, under)
            && held.is_button()
            && under.is_button()
        {
            *held = under;
        }
        finger.widget.is_none()
    }

    pub fn lift_all(&mut self) {
        self.fingers.clear();
    }

    fn pad(&self) -> Pad {
        let mut pad = Pad::default();
        for finger in &self.fingers {
            if let Some(widget) = finger.widget {
                widget.press(finger.point, &mut pad);
            }
        }
        pad
    }

    /// Brings the latch in line with the fingers.
    pub fn report(&self, to: &mut Target) {
        let clicking = self.fingers.iter().any(|finger| finger.widget.is_none());
        let click = Control::Mouse(MouseButton::Left);
        to.latch.set_pad(to.bindings, Source::Touch, self.pad());
        to.latch.set(to.bindings, Source::Touch, click, clicking);
    }

    pub fn draw(&self) {
        if let Some(layout) = &self.layout {
            draw::draw(layout, self.pad());
        }
    }
}
