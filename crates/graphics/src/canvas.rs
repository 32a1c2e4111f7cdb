use super::target::{self, Grid, View};
use macroquad::prelude::*;

/// Rounds a position to the nearest *screen* pixel of the [`Canvas`] in use. Through a turned
/// [`Camera`](super::Camera) it stays as it is.
///
/// Sheets, text and maps do this themselves. Use it for what you draw with macroquad.
#[inline(always)]
pub fn snap(point: Vec2) -> Vec2 {
    target::grid().snap(point)
}

fn round_to(point: Vec2, scale: f32) -> Vec2 {
    Grid::nearest(scale).snap(point)
}

/// A fixed resolution, scaled and centred in the window.
///
/// It is a camera, not a render target: drawing happens at the window's resolution, so a
/// sprite can sit between two canvas pixels and fast displays get smoother motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    size: Vec2,
    window: Vec2,
    corner: Vec2,
    scale: f32,
}

impl Canvas {
    /// Scales `size` by the largest whole number that fits, which keeps pixel art even.
    ///
    /// `window` is in physical pixels, as `miniquad::window::screen_size` gives it. A window
    /// smaller than `size` shrinks the canvas rather than cropping it.
    pub fn pixel_perfect(size: Vec2, window: Vec2) -> Self {
        let canvas = Self::fit(size, window);
        if canvas.scale <= 1.0 {
            return canvas;
        }
        Self::centred(size, canvas.window, canvas.scale.floor())
    }

    /// Scales `size` as far as fits in `window`, in physical pixels.
    pub fn fit(size: Vec2, window: Vec2) -> Self {
        let window = window.max(Vec2::ONE); // a minimised window can have no size
        Self::centred(size, window, (window / size).min_element())
    }

    fn centred(size: Vec2, window: Vec2, scale: f32) -> Self {
        let corner = (window - (size * scale).round()) / 2.0;
        Self::placed(size, window, corner, scale)
    }

    /// A canvas whose top left is at `corner` of the window, in physical pixels.
    #[doc(hidden)]
    pub fn placed(size: Vec2, window: Vec2, corner: Vec2, scale: f32) -> Self {
        Self {
            size,
            window,
            corner: corner.floor(),
            scale,
        }
    }

    /// The size in canvas pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Screen pixels to one canvas pixel.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Where the canvas is in the window, in physical pixels.
    pub fn viewport(&self) -> Rect {
        let size = (self.size * self.scale).round();
        Rect::new(self.corner.x, self.corner.y, size.x, size.y)
    }

    /// Maps a point from the window's physical pixels to the canvas.
    pub fn to_canvas(&self, point: Vec2) -> Vec2 {
        (point - self.viewport().point()) / self.scale
    }

    /// Draws from here on with (0, 0) at the canvas's top left corner.
    pub fn reset(&self) {
        let grid = Grid::nearest(self.scale);
        target::look(View::upright(self.port(), Vec2::ZERO, grid));
    }

    /// Draws from here on with `corner` of the world at the canvas's top left corner, and
    /// returns the part of the world in view.
    pub fn look_from(&self, corner: Vec2) -> Rect {
        let grid = Grid::nearest(self.scale);
        let corner = grid.snap(corner);
        target::look_at_world(View::upright(self.port(), corner, grid));
        Rect::new(corner.x, corner.y, self.size.x, self.size.y)
    }

    /// The `corner` for [`look_from`](Self::look_from) that centres `target` but shows nothing
    /// outside `bounds`. Bounds smaller than the canvas are centred.
    ///
    /// It holds only the target still. A [`Camera`](super::Camera) does so for all that moves along.
    pub fn follow(&self, target: Rect, bounds: Rect) -> Vec2 {
        // The target's corner is snapped just as its sprite will be, so the two move as one.
        let wanted = round_to(target.point(), self.scale)
            + round_to((target.size() - self.size) / 2.0, self.scale);
        let room = bounds.size() - self.size;
        let low = bounds.point() + room.min(Vec2::ZERO) / 2.0;
        wanted.max(low).min(low + room.max(Vec2::ZERO))
    }

    /// Fills the canvas but not the bars around it, which `clear_background` would.
    /// It also [resets](Self::reset) the camera.
    pub fn fill(&self, color: Color) {
        self.reset();
        draw_rectangle(-1.0, -1.0, self.size.x + 2.0, self.size.y + 2.0, color);
    }

    /// The whole canvas as a [`View::port`].
    pub(super) fn port(&self) -> Rect {
        self.port_of(Rect::new(0.0, 0.0, self.size.x, self.size.y))
    }

    /// `area` of the canvas as a [`View::port`]. Areas that share an edge leave no gap.
    pub(super) fn port_of(&self, area: Rect) -> Rect {
        let on_screen = |point: Vec2| self.viewport().point() + (point * self.scale).round();
        let (near, far) = (
            on_screen(area.point()),
            on_screen(area.point() + area.size()),
        );
        let size = (far - near).max(Vec2::ONE);
        Rect::new(near.x, self.window.y - far.y, size.x, size.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vec2 = vec2(320.0, 180.0);

    #[test]
    fn it_is_letterboxed_and_maps_the_pointer() {
        let canvas = Canvas::pixel_perfect(SIZE, vec2(1000.0, 701.0));
        assert_eq!(canvas.viewport(), Rect::new(20.0, 80.0, 960.0, 540.0));
        assert_eq!(canvas.to_canvas(vec2(50.0, 77.0)), vec2(10.0, -1.0));
        assert_eq!(Canvas::fit(SIZE, vec2(800.0, 800.0)).scale(), 2.5);
        assert_eq!(Canvas::pixel_perfect(SIZE, vec2(160.0, 800.0)).scale(), 0.5);
        assert!(
            Canvas::pixel_perfect(SIZE, Vec2::ZERO)
                .to_canvas(Vec2::ONE)
                .is_finite()
        );
    }

    #[test]
    fn the_camera_stays_on_the_map_and_centres_a_small_one() {
        let canvas = Canvas::pixel_perfect(SIZE, SIZE);
        let bounds = Rect::new(-100.0, 0.0, 1000.0, 100.0);
        let corner = |x| canvas.follow(Rect::new(x, 0.0, 16.0, 16.0), bounds);
        assert_eq!(corner(-90.0), vec2(-100.0, -40.0));
        assert_eq!(corner(400.0), vec2(248.0, -40.0));
        assert_eq!(corner(890.0), vec2(580.0, -40.0));
    }

    #[test]
    fn at_144_hz_every_frame_scrolls_and_the_followed_sprite_holds_still() {
        let bounds = Rect::new(-4000.0, -4000.0, 8000.0, 8000.0);
        for scale in [2.0, 2.7, 3.0, 4.0, 5.0, 6.0, 12.0] {
            let canvas = Canvas::fit(SIZE, SIZE * scale);
            let on_screen = |point| (round_to(point, canvas.scale) * canvas.scale).round();
            let frames = (-3000..3000).map(|frame| {
                let at = Vec2::splat(frame as f32 * 80.0 / 144.0);
                let camera = on_screen(canvas.follow(Rect::new(at.x, at.y, 15.0, 16.0), bounds));
                (camera, on_screen(at) - camera)
            });
            for pair in Vec::from_iter(frames).windows(2) {
                assert!(
                    pair[1].0.x > pair[0].0.x,
                    "a repeated frame at scale {scale}"
                );
                assert_eq!(pair[1].1, pair[0].1, "shimmer at scale {scale}");
            }
        }
    }
}
