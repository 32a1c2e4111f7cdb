//! What a game draws with. All of it loads without a window.

pub(crate) mod canvas;
mod sheet;
mod text;
mod texture;

pub use canvas::{Canvas, snap};
pub use sheet::Sheet;
pub use text::Font;
pub use texture::Texture;
