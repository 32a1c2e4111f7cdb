//! Drawing somewhere other than the window.

use super::canvas::Canvas;
use super::shader::{Uniform, brush};
use super::{pass, scratch, target};
use macroquad::prelude::*;

/// A layer that [`Canvas::offscreen`] has drawn. Draw it, or hand it to a shader as a texture, whose
/// `uv` is that of a [pass](Canvas::pass). Make it anew in each frame: the memory is reused.
#[derive(Debug)]
#[must_use = "nothing shows until it is drawn"]
pub struct Offscreen {
    pub(crate) target: RenderTarget,
    /// The part of the window that it stands in for.
    port: Rect,
    canvas: Canvas,
}

impl Canvas {
    /// Draws on a layer as large and as sharp as the canvas, filled with `background`, which can be
    /// `BLANK`. `draw` starts with the current camera, no shader and the normal blend.
    ///
    /// ```no_run
    /// # use {macroquad::prelude::*, tickquad::{Blend, Canvas}};
    /// # fn draw(canvas: Canvas) {
    /// let lights = canvas.offscreen(DARKBLUE, || {
    ///     Blend::Add.draw(|| draw_circle(80.0, 60.0, 40.0, ORANGE));
    /// });
    /// Blend::Multiply.draw(|| lights.draw());
    /// # }
    /// ```
    pub fn offscreen(&self, background: Color, draw: impl FnOnce()) -> Offscreen {
        let port = self.port();
        let layer = Offscreen::new(*self, port);
        layer.draw_on(|| {
            // Blending leaves each colour multiplied by its alpha, so a layer starts that way too.
            let Color { r, g, b, a } = background;
            clear_background(Color::new(r * a, g * a, b * a, a));
            brush::plainly(draw);
            if a < 1.0 {
                // Undone, so that the layer draws and samples like any other texture.
                pass::copy(&pass::grab(port), port, true);
            }
        });
        layer
    }

    /// Keeps what `draw` draws with miniquad itself, as `macroquad-particles` does, in its place.
    ///
    /// Such code ignores the camera's viewport, and so stretches over the whole window, bars and
    /// all. In here, the viewport is all that there is to draw on.
    pub fn confine(&self, draw: impl FnOnce()) {
        let port = self.port_in_use();
        if port == target::whole_surface() {
            return draw();
        }
        let stand_in = Offscreen::new(*self, port);
        let below = pass::grab(port);
        stand_in.draw_on(|| {
            pass::copy(&below, port, false);
            draw();
        });
        pass::copy(&stand_in.target.texture, port, false);
    }

    fn port_in_use(&self) -> Rect {
        target::view().map_or(self.port(), |view| view.port)
    }
}

impl Offscreen {
    /// Draws the layer where it was made, with the current shader and blend. It lies on the canvas,
    /// so a camera does not move it, but only what is in the camera's viewport is drawn.
    pub fn draw(&self) {
        let port = self.canvas.port_in_use();
        self.canvas.cover(port, &self.target.texture);
    }

    pub(crate) fn new(canvas: Canvas, port: Rect) -> Self {
        let target = scratch::take_target(port.size(), canvas.port().size());
        Self {
            target,
            port,
            canvas,
        }
    }

    /// Runs `draw` with this layer standing in for its part of the window.
    pub(crate) fn draw_on(&self, draw: impl FnOnce()) {
        if target::view().is_none() {
            self.canvas.reset();
        }
        target::onto(&self.target, self.port, draw);
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        scratch::give_back(self.port.size(), self.target.clone());
    }
}

impl From<&Offscreen> for Uniform {
    fn from(layer: &Offscreen) -> Self {
        Self::from(&layer.target.texture)
    }
}
