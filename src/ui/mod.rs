//! Widgets, gestures, menus and panels, in the game's [`Style`].
//!
//! They are plain state and run in `update`, so they replay, rewind and are tested like the rest.

mod gestures;
mod layout;
mod menu;
mod paint;
mod panel;
pub(crate) mod scenes;
mod scroll;
mod text_field;
mod widgets;

pub use crate::game::{Skin, Style};
pub use gestures::{Gesture, Gestures};
pub use layout::{column, grid, row};
pub use menu::{Choice, Menu};
pub use panel::{PADDING, continue_prompt, inside, panel, tooltip};
pub use scroll::Scroll;
pub use text_field::{Entry, TextField};
#[doc(inline)]
pub use tickquad_record::aim::Hitbox;
pub use widgets::{Signal, Ui, Widget};
