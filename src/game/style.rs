use super::words::Language;
use macroquad::color::Color;
use tickquad_graphics::Font;
use tickquad_sound::Sound;

/// The look, sound and words of panels and menus. Change it in [`Game::style`](crate::Game::style).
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
    pub(crate) languages: Vec<Language>,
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
            languages: Vec::new(),
        }
    }
}
