//! The box that menus and text are drawn in, and the prompt that goes under it.

use crate::game::Frame;
use macroquad::prelude::{Rect, draw_rectangle};
use tickquad_record::input::{Action, Device};

/// How far a panel's contents are from its edge.
pub const PADDING: f32 = 6.0;

/// The part of a panel at `area` that is for contents.
pub fn inside(area: Rect) -> Rect {
    let Rect { x, y, w, h } = area;
    Rect::new(
        x + PADDING,
        y + PADDING,
        w - 2.0 * PADDING,
        h - 2.0 * PADDING,
    )
}

/// How to go on from a page that takes Confirm or a click, for the device and the language in use:
/// "Press Enter to continue".
pub fn continue_prompt(frame: &Frame) -> String {
    let prompt = match frame.device {
        Device::Mouse => "Click to continue",
        Device::Touch => "Tap to continue",
        _ => "Press {} to continue",
    };
    let control = frame.prompt(Action::CONFIRM);
    let prompt = frame.translate(prompt);
    prompt.replace("{}", frame.translate(&control))
}

/// Draws a framed box, and returns its [`inside`].
pub fn panel(frame: &Frame, area: Rect) -> Rect {
    let (corner, Rect { w, h, .. }) = (tickquad_graphics::snap(area.point()), area);
    let (x, y) = corner.into();
    // Lines that stop short of the corners make them round.
    draw_rectangle(x + 1.0, y, w - 2.0, h, frame.style.panel);
    for side in [x, x + w - 1.0] {
        draw_rectangle(side, y + 1.0, 1.0, h - 2.0, frame.style.panel);
    }
    for (dx, dy) in [(1.0, 1.0), (w - 2.0, h - 2.0)] {
        draw_rectangle(x + 2.0, y + dy, w - 4.0, 1.0, frame.style.border);
        draw_rectangle(x + dx, y + 2.0, 1.0, h - 4.0, frame.style.border);
    }
    inside(area)
}
