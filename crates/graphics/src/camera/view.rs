//! Drawing through a camera, on a window's pixels.

use super::Camera;
use crate::canvas::Canvas;
use crate::target::{self, Grid, View};
use macroquad::math::{DVec2, Mat4, Rect};

/// Added to a distance from the camera, in screen pixels, before rounding down. It is not a half
/// because sprites often sit exactly half a pixel off, where float error would flip them to and fro.
const ROUNDING: f64 = 0.54;

impl Canvas {
    /// Draws from here on in the world, as `camera` sees it in a frame with this `alpha`, and only
    /// within its viewport. Returns the part of the world in view, which is what a map asks for.
    ///
    /// [`reset`](Self::reset) goes back to the canvas.
    pub fn look_through(&self, camera: &Camera, alpha: f32) -> Rect {
        let camera = camera.at(alpha);
        target::look_at_world(self.view_of(&camera));
        camera.view()
    }

    fn view_of(&self, camera: &Camera) -> View {
        let pose = camera.current;
        let port = self.port_of(camera.viewport);
        let scale = self.scale() * pose.zoom;
        if pose.angle != 0.0 {
            let stretch = 2.0 * scale / port.size();
            let matrix = Mat4::from_scale([stretch.x, -stretch.y, 1.0].into())
                * Mat4::from_rotation_z(-pose.angle)
                * Mat4::from_translation(-pose.position.extend(0.0));
            let grid = Grid { scale, bias: None };
            return View { port, matrix, grid };
        }
        // The world scrolls by whole screen pixels. The fraction left over goes into how sprites
        // round, so that each is placed by its exact distance from the camera.
        let half = port.size().as_dvec2() / 2.0;
        let origin = half - pose.position.as_dvec2() * f64::from(scale) + DVec2::splat(ROUNDING);
        let fraction = (origin - origin.floor()).as_vec2();
        let bias = Some(fraction.min([1.0_f32.next_down(); 2].into()));
        let corner = -origin.floor().as_vec2() / scale;
        View::upright(port, corner, Grid { scale, bias })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use macroquad::math::{IVec2, Vec2, vec2};
    use tickquad_base::time::Interpolated;

    const SIZE: Vec2 = vec2(320.0, 180.0);

    /// Where `point` is drawn, in screen pixels from the top left of the port.
    fn on_screen(view: &View, point: Vec2) -> Vec2 {
        let clip = view.matrix.transform_point3(point.extend(0.0));
        vec2(1.0 + clip.x, 1.0 - clip.y) / 2.0 * view.port.size()
    }

    fn sprite_pixel(view: &View, point: Vec2) -> IVec2 {
        let at = on_screen(view, view.grid.snap(point));
        assert!(at.distance(at.round()) < 0.02, "{at} is between pixels");
        at.round().as_ivec2()
    }

    /// The views and the hero's positions in 600 frames at 144 Hz, once the camera has caught up.
    fn walk(scale: f32, zoom: f32, lag: f32) -> Vec<(View, Vec2)> {
        let canvas = Canvas::fit(SIZE, SIZE * scale + vec2(0.0, 31.0));
        let (mut camera, mut hero) = (Camera::new(SIZE), Interpolated::new(vec2(-400.0, -200.0)));
        (camera.zoom, camera.lag) = (zoom, lag);
        let (mut ticks, mut frames) = (0, Vec::new());
        for frame in 400..1000 {
            let time = frame as f32 * 60.0 / 144.0;
            while ticks <= time as u32 {
                hero.set(hero.get() + vec2(80.0, 47.0) / 60.0);
                camera.follow(hero.get());
                ticks += 1;
            }
            let view = canvas.view_of(&camera.at(time.fract()));
            frames.push((view, hero.at(time.fract())));
        }
        frames
    }

    #[test]
    fn what_moves_with_the_camera_stands_still_on_screen() {
        let offsets = [0.0, -7.5, 0.25, 10.1, 20.3, -13.7, 1.0 / 3.0].map(Vec2::splat);
        for scale in [1.0, 2.0, 2.7, 3.0, 4.0, 5.0, 6.0] {
            for (zoom, lag) in [(1.0, 0.0), (2.0, 0.0), (1.5, 0.0), (1.0, 6.0)] {
                let frames = walk(scale, zoom, lag);
                for offset in offsets {
                    let pixel = |(view, hero): &(View, Vec2)| sprite_pixel(view, *hero + offset);
                    let moved = frames.iter().filter(|f| pixel(f) != pixel(&frames[0]));
                    assert_eq!(moved.count(), 0, "{offset} at {scale} x {zoom}, lag {lag}");
                }
            }
        }
    }

    #[test]
    fn scenery_keeps_to_the_tiles_and_scrolls_in_every_frame() {
        let chest = vec2(48.0, -32.0);
        for scale in [2.0, 3.0, 4.0] {
            for pair in walk(scale, 1.0, 6.0).windows(2) {
                let (before, after) = (&pair[0].0, &pair[1].0);
                assert_eq!(after.grid.snap(chest), chest);
                assert!(sprite_pixel(after, chest).x < sprite_pixel(before, chest).x);
            }
        }
    }

    #[test]
    fn a_point_is_drawn_where_to_canvas_says_in_any_window() {
        let mut camera = Camera::new(SIZE);
        camera.viewport = Rect::new(160.0, 20.0, 160.0, 150.0);
        for (zoom, angle) in [(1.0, 0.0), (0.4, 0.0), (2.5, 0.7), (1.0, -3.0)] {
            (camera.zoom, camera.angle) = (zoom, angle);
            camera.jump(vec2(1000.3, -70.0));
            for window in [SIZE, vec2(1000.0, 701.0), vec2(2560.0, 1080.0)] {
                let canvas = Canvas::fit(SIZE, window);
                let (view, point) = (canvas.view_of(&camera), vec2(1020.0, -81.0));
                let port_corner = vec2(view.port.x, window.y - view.port.bottom());
                let drawn = canvas.to_canvas(port_corner + on_screen(&view, point));
                let miss = (drawn - camera.to_canvas(point)).abs().max_element();
                assert!(miss * canvas.scale() <= 1.0, "{miss} in {window}");
            }
        }
    }
}
