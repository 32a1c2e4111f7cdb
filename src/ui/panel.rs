//! The box that menus and text are drawn in, and the prompt that goes under it.

use super::{layout::inset, paint};
use crate::game::Frame;
use macroquad::prelude::{Rect, Vec2, vec2};
use tickquad_record::input::{Action, Device};

/// The least that a panel's contents keep from its edge. A [`Skin`](super::Skin) may keep more.
pub const PADDING: f32 = 6.0;

/// The part of a panel at `area` that is for contents.
pub fn inside(area: Rect) -> Rect {
    inset(area, PADDING, PADDING)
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

/// Draws the skin's panel, and returns its [`inside`].
pub fn panel(frame: &Frame, area: Rect) -> Rect {
    match &frame.style.skin.panel {
        Some(picture) => picture.draw(area),
        None => paint::framed(frame, area, frame.style.panel, frame.style.border),
    }
    inside(area)
}

/// Draws a panel for contents of `size`, and returns where they go. It is above `beside` if there
/// is room, or else below it or at its side, and always on the canvas.
pub fn tooltip(frame: &Frame, beside: Rect, size: Vec2) -> Rect {
    let (skin, canvas) = (&frame.style.skin, frame.canvas.size());
    let size = size + 2.0 * skin.padding;
    let centered = beside.center() - size / 2.0;
    let before = beside.point() - skin.gap - size;
    let after = beside.point() + beside.size() + skin.gap;
    let corner = if before.y >= 0.0 {
        vec2(centered.x, before.y)
    } else if after.y + size.y <= canvas.y {
        vec2(centered.x, after.y)
    } else if after.x + size.x <= canvas.x {
        vec2(after.x, centered.y)
    } else {
        vec2(before.x, centered.y)
    };
    let corner = corner.min(canvas - size).max(Vec2::ZERO).floor();
    let area = Rect::new(corner.x, corner.y, size.x, size.y);
    panel(frame, area);
    skin.inside(area)
}
