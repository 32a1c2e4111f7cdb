//! The colours, the skin, and what the other files draw with.

use crate::data::Data;
use crate::keyword::Keyword;
use macroquad::prelude::*;
use std::fmt::Display;
use tickquad::ui::Style;
use tickquad::{Align, Frame, Pose, Text};

pub const INK: Color = Color::from_hex(0x1c1430);
pub const CREAM: Color = Color::from_hex(0xfff2dc);
pub const GOLDEN: Color = Color::from_hex(0xffd166);
pub const BLOOD: Color = Color::from_hex(0xff5a6a);

/// The look of the buttons, the tooltips and the library's screens.
pub fn style(data: &Data, style: &mut Style) {
    (style.text, style.highlight, style.panel) = (CREAM, GOLDEN, INK);
    style.dim = Color::from_hex(0xa89cd0);
    style.move_sound = Some(data.sounds.cursor.clone());
    style.confirm_sound = Some(data.sounds.confirm.clone());
    let (skin, art) = (&mut style.skin, &data.art);
    skin.panel = Some(art.panel.clone());
    skin.button = Some(art.button.clone());
    skin.button_focused = Some(art.button_focused.clone());
    skin.button_pressed = Some(art.button_pressed.clone());
    skin.row_focused = Some(art.button_focused.clone());
    skin.shade = INK.with_alpha(0.75);
    (skin.padding, skin.row_height, skin.finger) = (20.0, 58.0, 76.0);
}

/// The time, for what moves by itself.
pub fn seconds(frame: &Frame) -> f32 {
    (frame.ticks as f32 + frame.alpha) * frame.delta
}

/// Outlined text, with its centre at `at`.
pub fn label(frame: &Frame, text: impl Display, at: Vec2, size: f32, color: Color) {
    let font = frame.font.with_size(size);
    let text = Text::new(&font, text).align(Align::Center);
    let top = at - vec2(0.0, font.line_height() / 2.0);
    text.outline(1.0 + size / 16.0, INK).draw(top, color);
}

pub fn icon(keyword: Keyword, at: Vec2, size: f32, tint: Color, data: &Data) {
    let pose = Pose::at(at).scale(size / data.art.icons.size().y);
    data.art
        .icons
        .draw_frame_posed(keyword as u32, pose.tint(tint));
}

/// A soft light or shadow.
pub fn glow(at: Vec2, size: Vec2, color: Color, data: &Data) {
    let pose = Pose::at(at).stretch(size / data.art.glow.size());
    data.art.glow.draw_posed(pose.tint(color));
}
