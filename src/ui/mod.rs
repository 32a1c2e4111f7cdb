//! Widgets, gestures, menus and panels, in the game's [`Style`].
//!
//! They are plain state and run in `update`, so they replay, rewind and are tested like the rest.

mod menu;
mod panel;
pub(crate) mod scenes;
mod text_field;

pub use menu::{Choice, Menu};
pub use panel::{PADDING, banner, continue_prompt, inside, panel};
pub use text_field::{Entry, TextField};

#[doc(inline)]
pub use {
    tickquad_record::aim::Hitbox,
    tickquad_ui::layout::{column, grid, row},
    tickquad_ui::{Gesture, Gestures, Scroll, Signal, Skin, Style, Ui, Widget, tooltip},
};
