//! Keeping drawing within a rectangle.

use crate::canvas::Canvas;
use crate::gpu;
use crate::layer::Offscreen;
use crate::mesh::{Axis, Mesh};
use crate::screen::is_upright;
use crate::shader::{Blend, brush};
use crate::target::{self, Clip, View};
use macroquad::prelude::*;

impl Canvas {
    /// Shows only the part of what `draw` draws that is inside `area`.
    ///
    /// `area` is in the coordinates that are drawn in, so it moves and turns with a camera or a
    /// group. A clip within a clip shows what is inside both.
    pub fn clip(&self, area: Rect, draw: impl FnOnce()) {
        if target::view().is_none() {
            self.reset();
        }
        let view = target::view().expect("the canvas has set one");
        let in_window = |point: Vec2| {
            let point = target::group().transform_point2(point).extend(0.0);
            let across = view.matrix.transform_point3(point).truncate();
            view.port.point() + (across + 1.0) / 2.0 * view.port.size()
        };
        let corners = gpu::upright(area.point(), area.size().max(Vec2::ZERO)).map(in_window);
        let [a, b, _, d] = corners;
        if is_upright(b - a) && is_upright(d - a) {
            let _clip = Clip::enter(around(corners, 0.0));
            draw();
        } else {
            self.clip_turned(view.port, corners, draw);
        }
    }

    /// The GPU clips only to upright rectangles, so a turned one is cut out of a layer.
    fn clip_turned(&self, port: Rect, corners: [Vec2; 4], draw: impl FnOnce()) {
        let layer = Offscreen::new(*self, port);
        layer.draw_on(|| {
            clear_background(BLANK);
            let _clip = Clip::enter(around(corners, 2.0));
            Blend::Normal.draw(draw);
        });

        let corners = corners.map(|at| vec2(at.x - port.x, port.bottom() - at.y));
        let [across, down] = [corners[1], corners[3]].map(|end| {
            let fades = [gpu::is_smooth(); 2];
            Axis::new(0.0, 1.0).fading(end.distance(corners[0]), fades)
        });
        let mut mesh = Mesh::new(corners, across, down, WHITE.into());
        for vertex in mesh.vertices_mut() {
            vertex.uv = vec2(vertex.position.x, port.h - vertex.position.y) / port.size();
        }
        target::through(View::in_screen_pixels(port), || {
            brush::dividing(|| mesh.draw(&layer.target.texture));
        });
    }
}

/// The whole pixels that hold `corners`, with a `margin`.
fn around(corners: [Vec2; 4], margin: f32) -> Rect {
    let low = (corners.into_iter().fold(Vec2::MAX, Vec2::min) - margin).round();
    let high = (corners.into_iter().fold(Vec2::MIN, Vec2::max) + margin).round();
    Rect::new(low.x, low.y, high.x - low.x, high.y - low.y)
}
