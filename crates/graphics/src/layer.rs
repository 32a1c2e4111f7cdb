//! Drawing somewhere other than the window.

use super::canvas::Canvas;
use super::pass;
use super::shader::{Uniform, brush};
use super::target::{self, Surface};
use macroquad::prelude::*;
use std::cell::RefCell;
use std::mem::ManuallyDrop;

/// More than a frame is likely to hold at once.
const MAX_SPARES: usize = 8;

thread_local! {
    /// Never dropped: macroquad may be gone by the time the thread ends.
    static SPARES: ManuallyDrop<RefCell<Spares>> = ManuallyDrop::default();
}

/// Render targets to use again, the oldest first.
#[derive(Default)]
struct Spares {
    targets: Vec<RenderTarget>,
    /// The size of the canvas on screen that they were made for.
    canvas: Vec2,
}

/// A layer that [`Canvas::offscreen`] has drawn. Draw it, or hand it to a shader as a texture, whose
/// `uv` is that of a [pass](Canvas::pass). Make it anew in each frame: the memory is reused.
#[derive(Debug)]
#[must_use = "nothing shows until it is drawn"]
pub struct Offscreen {
    target: RenderTarget,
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
        let layer = Offscreen::new(*self, port.size());
        layer.draw_on(port, || {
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
        let stand_in = Offscreen::new(*self, port.size());
        let below = pass::grab(port);
        stand_in.draw_on(port, || {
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

    fn new(canvas: Canvas, size: Vec2) -> Self {
        let spare = SPARES.with(|spares| {
            let mut spares = spares.borrow_mut();
            if spares.canvas != canvas.port().size() {
                spares.canvas = canvas.port().size();
                spares.targets.clear();
            }
            let fits = |target: &RenderTarget| target.texture.size() == size;
            let index = spares.targets.iter().rposition(fits)?;
            Some(spares.targets.remove(index))
        });
        let target = spare.unwrap_or_else(|| render_target(size.x as u32, size.y as u32));
        Self { target, canvas }
    }

    /// Runs `draw` with this layer standing in for `port` of the window.
    fn draw_on(&self, port: Rect, draw: impl FnOnce()) {
        if target::view().is_none() {
            self.canvas.reset();
        }
        let (target, corner) = (self.target.clone(), port.point());
        target::onto(Surface { target, corner }, draw);
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        SPARES.with(|spares| {
            let targets = &mut spares.borrow_mut().targets;
            if targets.len() == MAX_SPARES {
                targets.remove(0);
            }
            targets.push(self.target.clone());
        });
    }
}

impl From<&Offscreen> for Uniform {
    fn from(layer: &Offscreen) -> Self {
        Self::from(&layer.target.texture)
    }
}
