//! Handing textured quads to macroquad.

use macroquad::miniquad::{Backend, RawId, gl};
use macroquad::prelude::*;
use std::cell::{Cell, OnceCell};

/// macroquad starts a draw call at each change of texture, and keeps 450 kB of buffers for each
/// call that it has queued at once. Thousands of textures in a frame would take gigabytes.
const MAX_QUEUED: u32 = 128;

/// The two triangles of a [`quad`].
pub const QUAD: [u16; 6] = [0, 1, 2, 0, 2, 3];

thread_local! {
    pub(crate) static GPU: Gpu = const {
        Gpu {
            has_window: Cell::new(false),
            materials: Cell::new(0),
            max_side: OnceCell::new(),
            queued: Cell::new((0, 0)),
        }
    };
}

/// What we must know of macroquad's context, which is global and does not tell.
pub(crate) struct Gpu {
    pub has_window: Cell<bool>,
    /// How many of its materials are shaders of ours.
    pub materials: Cell<usize>,
    max_side: OnceCell<f32>,
    /// The address of the texture last used, and the changes since the queue was emptied.
    queued: Cell<(usize, u32)>,
}

/// Call before drawing with `texture`: it keeps macroquad's queue short.
#[inline]
pub fn switch_to(texture: &Texture2D) {
    GPU.with(|gpu| {
        let (last, changes) = gpu.queued.get();
        let address = std::ptr::from_ref(texture).addr();
        if address != last {
            gpu.queued.set((address, (changes + 1) % MAX_QUEUED));
            if changes + 1 == MAX_QUEUED {
                flush();
            }
        }
    });
}

/// Draws what macroquad has queued.
pub fn flush() {
    // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
    unsafe { get_internal_gl() }.flush();
}

/// The longest side that a texture of `size` may have. It is `None` if this GPU takes all of it.
pub(crate) fn limit_on(size: Vec2) -> Option<f32> {
    let side = GPU.with(|gpu| *gpu.max_side.get_or_init(ask_max_side));
    (size.max_element() > side).then_some(side)
}

fn ask_max_side() -> f32 {
    let mut side = 16_384; // Metal's
    // SAFETY: the reference ends with this call, and OpenGL is there to write one number.
    unsafe {
        if get_internal_gl().quad_context.info().backend == Backend::OpenGl {
            gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut side);
        }
    }
    side as f32
}

/// Makes `texture` the one that OpenGL's own functions work on.
pub(crate) fn bind(texture: &Texture2D) {
    let id = texture.raw_miniquad_id();
    // SAFETY: the reference ends with this function, nothing else uses macroquad meanwhile, and
    // the texture is alive.
    unsafe {
        let context = get_internal_gl().quad_context;
        #[allow(irrefutable_let_patterns)] // Apple's systems also have Metal
        let RawId::OpenGl(name) = context.texture_raw_id(id) else {
            panic!("passes, layers and very large textures need OpenGL");
        };
        // With OpenGL this only makes miniquad forget which textures are bound, as it must here.
        context.commit_frame();
        gl::glBindTexture(gl::GL_TEXTURE_2D, name);
    }
}

/// Queues triangles.
#[inline]
pub fn draw(texture: &Texture2D, vertices: &[Vertex], indices: &[u16]) {
    switch_to(texture);
    // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
    let gl = unsafe { get_internal_gl() }.quad_gl;
    gl.texture(Some(texture));
    gl.draw_mode(DrawMode::Triangles);
    gl.geometry(vertices, indices);
}

/// The pixels `source` of a texture of `size`, with their top left at the first corner.
///
/// `source` shrinks by a sliver, so that at no scale is a neighbouring frame sampled.
#[inline]
pub fn quad(size: Vec2, source: Rect, corners: [Vec2; 4], color: Color) -> [Vertex; 4] {
    const SLIVER: f32 = 1.0 / 128.0;
    let left = (source.x + SLIVER) / size.x;
    let right = (source.x + source.w - SLIVER) / size.x;
    let top = (source.y + SLIVER) / size.y;
    let bottom = (source.y + source.h - SLIVER) / size.y;
    let [a, b, c, d] = corners;
    let first = Vertex::new(a.x, a.y, 0.0, left, top, color);
    let vertex = |at: Vec2, u, v| Vertex {
        position: vec3(at.x, at.y, 0.0),
        uv: vec2(u, v),
        ..first
    };
    [
        first,
        vertex(b, right, top),
        vertex(c, right, bottom),
        vertex(d, left, bottom),
    ]
}

/// The corners of an upright rectangle, for [`quad`].
#[inline]
pub fn upright(at: Vec2, size: Vec2) -> [Vec2; 4] {
    let (right, bottom) = (at.x + size.x, at.y + size.y);
    [
        at,
        vec2(right, at.y),
        vec2(right, bottom),
        vec2(at.x, bottom),
    ]
}

/// Cuts `area` into rectangles of at most `side`.
pub(crate) fn cut(area: Rect, side: f32) -> impl Iterator<Item = Rect> {
    let count = (area.size() / side).ceil().as_uvec2();
    (0..count.x * count.y).map(move |index| {
        let at = area.point() + uvec2(index % count.x, index / count.x).as_vec2() * side;
        let (width, height) = (area.right() - at.x, area.bottom() - at.y);
        Rect::new(at.x, at.y, width.min(side), height.min(side))
    })
}
