//! Handing textured quads to macroquad.

use crate::view::Grid;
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
            is_smooth: Cell::new(false),
            needs_own_texture: Cell::new(false),
            grid: Cell::new(Grid::NONE),
            materials: Cell::new(0),
            max_side: OnceCell::new(),
            last_texture: Cell::new(0),
 queued: Cell::new(0),
        }
    };
}

/// What we must know of macroquad's context, which is global and does not tell.
pub(crate) struct Gpu {
    pub has_window: Cell<bool>,
    pub is_smooth: Cell<bool>,
    /// Whether the shader in use would notice that a picture is in the atlas.
    pub needs_own_texture: Cell<bool>,
    /// The view's grid, as it lies over the group. Every sprite reads it, which is quickest here.
    pub grid: Cell<Grid>,
    /// How many of its materials are shaders of ours.
    pub materials: Cell<usize>,
    max_side: OnceCell<f32>,
    /// The address of the texture last used.
    last_texture: Cell<usize>,
    /// The draw calls begun since the queue was emptied.
    queued: Cell<u32>,
}

/// Call before drawing with `texture`: it keeps macroquad's queue short.
#[inline(always)]
pub fn switch_to(texture: &Texture2D) {
    let address = std::ptr::from_ref(texture).addr();
    if GPU.with(|gpu| gpu.last_texture.replace(address)) != address {
        count_call();
    }
}

fn count_call() {
    GPU.with(|gpu| {
        gpu.queued.update(|calls| (calls + 1) % MAX_QUEUED);
        if gpu.queued.get() == 0 {
            flush();
        }
    });
}

/// Draws what macroquad has queued.
pub fn flush() {
    // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
    unsafe { get_internal_gl() }.flush();
}

/// Chooses between smooth art and pixel art. Call it before anything is loaded.
pub fn set_smooth(is_smooth: bool) {
    GPU.with(|gpu| gpu.is_smooth.set(is_smooth));
    set_default_filter_mode(if is_smooth {
        FilterMode::Linear
    } else {
        FilterMode::Nearest
    });
}

/// Whether the game has a window and `pixel_art = false`.
#[inline]
pub fn is_smooth() -> bool {
    GPU.with(|gpu| gpu.is_smooth.get())
}

/// Moves all that is drawn from here on, until [`pop_matrix`].
pub(crate) fn push_matrix(transform: Affine2) {
    let Mat2 { x_axis, y_axis } = transform.matrix2;
    let column = |xy: Vec2, w| vec4(xy.x, xy.y, 0.0, w);
    let (x, y) = (column(x_axis, 0.0), column(y_axis, 0.0));
    let matrix = Mat4::from_cols(x, y, Vec4::Z, column(transform.translation, 1.0));
    count_call();
    // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
    unsafe { get_internal_gl() }
        .quad_gl
        .push_model_matrix(matrix);
}

pub(crate) fn pop_matrix() {
    // SAFETY: as above.
    unsafe { get_internal_gl() }.quad_gl.pop_model_matrix();
}

/// Draws only within `area` from here on, in pixels from the top left of the surface.
pub(crate) fn scissor(area: Option<Rect>) {
    let area = area.map(|Rect { x, y, w, h }| (x as i32, y as i32, w as i32, h as i32));
    count_call();
    // SAFETY: as above.
    unsafe { get_internal_gl() }.quad_gl.scissor(area);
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
    queue_for(texture).geometry(vertices, indices);
}

/// macroquad's queue, ready for triangles of `texture`. Use it once, before any other drawing.
#[inline(always)]
pub(crate) fn queue_for<'a>(texture: &Texture2D) -> &'a mut QuadGl {
    switch_to(texture);
    // SAFETY: each caller is done with the reference before it uses macroquad again.
    let queue = unsafe { get_internal_gl() }.quad_gl;
    queue.texture(Some(texture));
    queue.draw_mode(DrawMode::Triangles);
    queue
}

/// The pixels `source` of a texture of `size`, with their top left at the first corner.
///
/// `source` shrinks by a sliver, so that at no scale is a neighbouring frame sampled.
#[inline]
pub fn quad(size: Vec2, source: Rect, corners: [Vec2; 4], color: Color) -> [Vertex; 4] {
    vertices(uv_of(size, source), corners, color)
}

/// The left, top, right and bottom of a [`quad`] in its texture.
#[inline]
pub(crate) fn uv_of(size: Vec2, source: Rect) -> [f32; 4] {
    const SLIVER: f32 = 1.0 / 128.0;
    [
        (source.x + SLIVER) / size.x,
        (source.y + SLIVER) / size.y,
        (source.x + source.w - SLIVER) / size.x,
        (source.y + source.h - SLIVER) / size.y,
    ]
}

// Release builds favour size, and would otherwise pay for calls and copies with each sprite.
#[inline(always)]
pub(crate) fn vertices(uv: [f32; 4], corners: [Vec2; 4], color: Color) -> [Vertex; 4] {
    #[inline(always)]
    fn vertex(at: Vec2, u: f32, v: f32, color: [u8; 4]) -> Vertex {
        Vertex {
            position: vec3(at.x, at.y, 0.0),
            uv: vec2(u, v),
            color,
            normal: Vec4::ZERO,
        }
    }
    let ([left, top, right, bottom], [a, b, c, d]) = (uv, corners);
    let color = if color == WHITE {
        [255; 4]
    } else {
        color.into()
    };
    [
        vertex(a, left, top, color),
        vertex(b, right, top, color),
        vertex(c, right, bottom, color),
        vertex(d, left, bottom, color),
    ]
}

/// The corners of an upright rectangle, for [`quad`].
#[inline(always)]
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
