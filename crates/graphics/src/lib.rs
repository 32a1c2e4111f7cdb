//! What a game draws with. All of it loads without a window.

mod camera;
pub mod canvas;
mod clip;
pub mod gpu;
mod group;
mod layer;
mod mesh;
mod nine_slice;
mod pass;
mod scratch;
mod screen;
pub mod shader;
mod sheet;
mod sprite;
pub mod target;
mod text;
mod texture;
mod turn;
mod view;

pub use camera::Camera;
pub use canvas::{Canvas, snap};
pub use layer::Offscreen;
pub use nine_slice::NineSlice;
pub use shader::{Blend, Shader, Uniform};
pub use sheet::{FrameTime, Sheet};
pub use sprite::Pose;
pub use text::{Align, Font, Tags, Text};
pub use texture::Texture;
