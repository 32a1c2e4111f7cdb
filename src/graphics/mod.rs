//! What a game draws with. All of it loads without a window.

mod camera;
pub(crate) mod canvas;
mod sheet;
pub(crate) mod target;
mod text;
mod texture;

pub use camera::Camera;
pub use canvas::{Canvas, snap};
pub use sheet::Sheet;
pub use text::Font;
pub use texture::Texture;
