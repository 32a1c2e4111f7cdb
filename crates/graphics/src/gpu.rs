//! Handing textured quads to macroquad.

use macroquad::prelude::*;
use std::cell::Cell;

/// macroquad starts a draw call at each change of texture, and keeps 450 kB of buffers for each
/// call that it has queued at once. Thousands of textures in a frame would take gigabytes.
const MAX_QUEUED: u32 = 128;

thread_local! {
    /// The address of the texture last used, and the changes since the queue was emptied.
    static QUEUED: Cell<(usize, u32)> = const { Cell::new((0, 0)) };
}

/// Call before drawing with `texture`: it keeps macroquad's queue short.
#[inline]
pub fn switch_to(texture: &Texture2D) {
    let (last, changes) = QUEUED.get();
    let address = std::ptr::from_ref(texture).addr();
    if address != last {
        QUEUED.set((address, (changes + 1) % MAX_QUEUED));
        if changes + 1 == MAX_QUEUED {
            flush();
        }
    }
}

/// Draws what macroquad has queued.
pub fn flush() {
    // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
    unsafe { get_internal_gl() }.flush();
}

/// Draws the pixels `source` of a texture of `size`, with their top left at the first corner.
///
/// `source` shrinks by a sliver, so that at no scale is a neighbouring frame sampled.
#[inline]
pub fn quad(texture: &Texture2D, size: Vec2, source: Rect, corners: [Vec2; 4], color: Color) {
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
    let vertices = [
        first,
        vertex(b, right, top),
        vertex(c, right, bottom),
        vertex(d, left, bottom),
    ];
    // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
    let gl = unsafe { get_internal_gl() }.quad_gl;
    gl.texture(Some(texture));
    gl.draw_mode(DrawMode::Triangles);
    gl.geometry(&vertices, &[0, 1, 2, 0, 2, 3]);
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
