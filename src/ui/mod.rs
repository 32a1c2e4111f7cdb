//! A panel and a menu, in the game's [`Style`].

mod menu;

pub use menu::{Choice, Menu};

use crate::{Font, Frame, Sound};
use macroquad::prelude::{Color, Rect, draw_rectangle};

/// How far a panel's contents are from its edge.
pub const PADDING: f32 = 6.0;

/// The look and sound of panels and menus. Change it in [`Game::style`](crate::Game::style).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Style {
    /// The default font.
    pub font: Font,
    /// Ordinary text.
    pub text: Color,
    /// Text that matters less.
    pub dim: Color,
    /// The chosen item, and headings.
    pub highlight: Color,
    /// The inside of a panel.
    pub panel: Color,
    /// The edge of a panel.
    pub border: Color,
    /// Played when a menu's cursor moves.
    pub move_sound: Option<Sound>,
    /// Played when an item is picked.
    pub confirm_sound: Option<Sound>,
    /// Played when a menu is cancelled.
    pub cancel_sound: Option<Sound>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            font: Font::default(),
            text: Color::from_hex(0xf4efe0),
            dim: Color::from_hex(0x9a9ab8),
            highlight: Color::from_hex(0xffd166),
            panel: Color::from_hex(0x1d1b38).with_alpha(0.95),
            border: Color::from_hex(0xd8d2c0),
            move_sound: None,
            confirm_sound: None,
            cancel_sound: None,
        }
    }
}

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

/// Draws a framed box, and returns its [`inside`].
pub fn panel(frame: &Frame, area: Rect) -> Rect {
    let (corner, Rect { w, h, .. }) = (crate::snap(area.point()), area);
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
