//! Working on pixels that are already drawn.

use super::canvas::Canvas;
use super::shader::{Blend, Shader, brush};
use super::target::{self, Grid, View};
use super::{gpu, scratch};
use macroquad::miniquad::{PassAction, gl};
use macroquad::prelude::*;
use tickquad_base::platform;

impl Canvas {
    /// Runs `shader` over all that is on the canvas so far. Passes can follow one another, and
    /// what is drawn afterwards is left alone.
    ///
    /// The shader's `Texture` is the canvas at the window's resolution, with `uv` from (0, 0) at
    /// the bottom left to (1, 1). Its `point` is in canvas pixels from the top left.
    pub fn pass(&self, shader: &Shader) {
        let port = self.port();
        // macroquad's blending leaves the window's alpha below 1. Adding black restores only that.
        target::through(View::in_screen_pixels(port), || {
            brush::plainly(|| Blend::Add.draw(|| draw_rectangle(0.0, 0.0, port.w, port.h, BLACK)));
        });
        let drawn = grab(port);
        shader.draw(|| self.cover(port, &drawn));
    }

    /// Stretches `texture`, whose rows run upwards, over the canvas, but draws only within `port`.
    pub(super) fn cover(&self, port: Rect, texture: &Texture2D) {
        let (whole, scale) = (self.port(), self.scale());
        let corner = vec2(port.x - whole.x, whole.bottom() - port.bottom()) / scale;
        let view = View::upright(port, corner, Grid::nearest(scale));
        target::through(view, || draw_upwards(texture, whole.size() / scale));
    }
}

/// The pixels in `port` of the current surface, until the next grab.
///
/// Copying, where a render target could have been drawn on instead, lets a pass see what the game
/// drew through cameras of its own, and costs nothing in a frame that has no pass.
pub(super) fn grab(port: Rect) -> Texture2D {
    let (pass, Rect { x, y, w, h }) = target::locate(port);
    if let Some(side) = gpu::limit_on(vec2(w, h)) {
        // The window is larger than any texture, so its parts are squeezed into one.
        let whole = target::stand_in(port.size());
        for part in gpu::cut(port, side) {
            let pixels = grab(part);
            target::onto(&whole, port, || copy(&pixels, part, false));
        }
        return whole.texture;
    }
    let texture = scratch::texture();
    platform::copies_window();
    gpu::flush();
    gpu::bind(&texture);
    // SAFETY: the reference ends with this function, and nothing else uses macroquad meanwhile.
    unsafe {
        let context = get_internal_gl().quad_context;
        context.begin_pass(pass.map(|pass| pass.raw_miniquad_id()), PassAction::Nothing);
        let [x, y, w, h] = [x, y, w, h].map(|n| n as i32);
        gl::glCopyTexImage2D(gl::GL_TEXTURE_2D, 0, gl::GL_RGBA, x, y, w, h, 0);
        context.end_render_pass();
    }
    texture
}

/// Replaces the pixels in `port` with those of `texture`. If it `divides`, their colours are
/// divided by their alpha on the way.
pub(super) fn copy(texture: &Texture2D, port: Rect, divides: bool) {
    target::through(View::in_screen_pixels(port), || {
        let copier = scratch::copier();
        copier.set_uniform("divides", f32::from(divides));
        copier.set_uniform("half_pixel", 0.5 / port.size());
        gl_use_material(&copier);
        draw_upwards(texture, port.size());
    });
    brush::take_up_current();
}

fn draw_upwards(texture: &Texture2D, size: Vec2) {
    let corner = |x, y| Vertex::new(x * size.x, y * size.y, 0.0, x, 1.0 - y, WHITE);
    draw_mesh(&Mesh {
        vertices: vec![
            corner(0.0, 0.0),
            corner(1.0, 0.0),
            corner(1.0, 1.0),
            corner(0.0, 1.0),
        ],
        indices: gpu::QUAD.into(),
        texture: Some(texture.clone()),
    });
}
