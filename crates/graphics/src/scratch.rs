//! What passes and layers keep on the GPU from one frame to the next.

use crate::shader::program;
use crate::target;
use macroquad::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::mem::ManuallyDrop;

/// More layers than a frame is likely to hold at once.
const MAX_SPARES: usize = 8;

const COPY_CODE: &str = "#version 100
precision highp float;
varying vec2 uv;
uniform sampler2D Texture;
uniform float divides;
uniform vec2 half_pixel;
void main() {
    vec4 pixel = texture2D(Texture, uv);
    vec4 shade = pixel;
    if (divides > 0.0 && pixel.a == 0.0) {
        vec2 other = vec2(half_pixel.x, -half_pixel.y);
        shade = texture2D(Texture, uv + half_pixel) + texture2D(Texture, uv - half_pixel)
            + texture2D(Texture, uv + other) + texture2D(Texture, uv - other);
    }
    gl_FragColor = vec4(shade.rgb / mix(1.0, max(shade.a, 0.001), divides), pixel.a);
}";

thread_local! {
    /// A `Canvas` is a plain value, so this lives beside macroquad's context, which it belongs to.
    /// Never dropped: macroquad may be gone by the time the thread ends.
    static SCRATCH: ManuallyDrop<Scratch> = ManuallyDrop::default();
}

#[derive(Default)]
struct Scratch {
    texture: OnceCell<Texture2D>,
    copier: OnceCell<Material>,
    /// Render targets to use again, each with the size that it stands in for. The oldest is first.
    spares: RefCell<Vec<(Vec2, RenderTarget)>>,
    /// The size of the canvas on screen that the spares were made for.
    canvas: Cell<Vec2>,
}

/// A texture to copy pixels into.
pub fn texture() -> Texture2D {
    let make = || {
        let texture = Texture2D::from_rgba8(1, 1, &[0; 4]);
        texture.set_filter(FilterMode::Linear);
        texture
    };
    SCRATCH.with(|scratch| scratch.texture.get_or_init(make).clone())
}

/// A material that replaces pixels. Its uniform `divides` has their colours divided by their alpha.
/// A clear pixel then takes the colour of those around it, or filtering would darken their edge.
pub fn copier() -> Material {
    let make = || {
        let params = MaterialParams {
            uniforms: vec![
                UniformDesc::new("divides", UniformType::Float1),
                UniformDesc::new("half_pixel", UniformType::Float2),
            ],
            ..Default::default()
        };
        program::load(COPY_CODE, params).expect("the GPU runs GLSL ES 1.00")
    };
    SCRATCH.with(|scratch| scratch.copier.get_or_init(make).clone())
}

/// A render target that stands in for `size`, on a canvas that measures `canvas` on screen.
pub fn take_target(size: Vec2, canvas: Vec2) -> RenderTarget {
    let spare = SCRATCH.with(|scratch| {
        let mut spares = scratch.spares.borrow_mut();
        if scratch.canvas.replace(canvas) != canvas {
            spares.clear();
        }
        let index = spares.iter().rposition(|spare| spare.0 == size)?;
        Some(spares.remove(index).1)
    });
    spare.unwrap_or_else(|| target::stand_in(size))
}

/// Keeps what [`take_target`] gave for `size`, to give it again.
pub fn give_back(size: Vec2, target: RenderTarget) {
    SCRATCH.with(|scratch| {
        let mut spares = scratch.spares.borrow_mut();
        if spares.len() == MAX_SPARES {
            spares.remove(0);
        }
        spares.push((size, target));
    });
}
