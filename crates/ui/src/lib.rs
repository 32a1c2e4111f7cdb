//! Widgets, gestures and their skin.
//!
//! Games use it through `tickquad::ui`. Whatever that does not re-export may change at any time.

mod gestures;
mod host;
pub mod layout;
pub mod paint;
mod scroll;
mod skin;
mod style;
mod tooltip;
mod widgets;

pub use gestures::{Gesture, Gestures};
pub use host::{UiFrame, UiTick};
pub use scroll::Scroll;
pub use skin::Skin;
pub use style::Style;
pub use tooltip::tooltip;
pub use widgets::{Signal, Ui, Widget};
