//! The box that menus and text are drawn in, and the prompt that goes under it.

use crate::game::Frame;
use macroquad::math::Rect;
use tickquad_record::input::{Action, Device};
use tickquad_ui::{layout::inset, paint};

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
    paint::panel(frame, area, frame.style.panel);
    inside(area)
}

/// Draws the strip that the screens put behind a heading or a note.
pub fn banner(frame: &Frame, area: Rect) {
    let (skin, color) = (&frame.style.skin, frame.style.panel.with_alpha(1.0));
    match skin.banner.as_ref().or(skin.panel.as_ref()) {
        Some(picture) => picture.draw(area),
        None => paint::rounded(area, skin.corner, color),
    }
}
