//! What a game draws with. All of it loads without a window.

mod camera;
pub mod canvas;
pub mod gpu;
mod layer;
mod oversize;
mod pass;
mod scratch;
pub mod shader;
mod sheet;
mod sprite;
pub mod target;
mod text;
mod texture;

pub use camera::Camera;
pub use canvas::{Canvas, snap};
pub use layer::Offscreen;
pub use shader::{Blend, Shader, Uniform};
pub use sheet::{FrameTime, Sheet};
pub use sprite::Pose;
pub use text::{Align, Font, Tags, Text};
pub use texture::Texture;
