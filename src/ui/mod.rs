//! A panel and a menu, in the game's [`Style`].

mod menu;
mod panel;
pub(crate) mod scenes;
mod text_field;

pub use crate::game::Style;
pub use menu::{Choice, Menu};
pub use panel::{PADDING, continue_prompt, inside, panel};
pub use text_field::{Entry, TextField};
