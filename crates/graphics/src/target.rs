//! Where drawing goes now: onto which surface, and through which view.
//!
//! All that the library tells macroquad's camera passes through here. So whatever is drawn inside
//! [`onto`] lands in a texture, whichever cameras it uses.

use crate::gpu;
use macroquad::prelude::*;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

thread_local! {
    /// Never dropped: macroquad may be gone by the time the thread ends.
    static NOW: ManuallyDrop<Now> = const {
        ManuallyDrop::new(Now {
            view: Cell::new(None),
            grid: Cell::new(Grid::NONE),
            world_view: Cell::new(None),
            surface: RefCell::new(None),
        })
    };
}

/// What macroquad's camera was last told. It is global, and so is this.
struct Now {
    view: Cell<Option<View>>,
    /// Apart from the view, since every sprite reads it.
    grid: Cell<Grid>,
    /// The last of the largest views that the game chose: its world's, rather than a minimap's.
    world_view: Cell<Option<View>>,
    /// `None` is the window.
    surface: RefCell<Option<Surface>>,
}

/// How drawn coordinates reach the window.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The part of the window drawn on, in physical pixels from its bottom left, as GL counts.
    pub port: Rect,
    /// From drawn coordinates to -1..1 across the port, with y up.
    pub matrix: Mat4,
    pub grid: Grid,
}

impl View {
    /// A view whose coordinates are physical pixels from the top left of `port`.
    pub fn in_screen_pixels(port: Rect) -> Self {
        Self::upright(port, Vec2::ZERO, Grid::nearest(1.0))
    }

    /// A view whose `port` has `corner` of the world at its top left.
    pub fn upright(port: Rect, corner: Vec2, grid: Grid) -> Self {
        let seen = port.size() / grid.scale;
        let camera = Camera2D {
            target: corner + seen / 2.0,
            zoom: 2.0 / seen,
            ..Default::default()
        };
        let matrix = camera.matrix();
        Self { port, matrix, grid }
    }
}

/// The screen's pixels, as they lie over the drawn coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Screen pixels to one drawn pixel.
    pub scale: f32,
    /// What to add to a position in screen pixels before rounding it down, from 0 up to 1.
    /// `None` in a turned view, where the two kinds of pixel do not line up.
    pub bias: Option<Vec2>,
}

impl Grid {
    const NONE: Self = Self {
        scale: 0.0,
        bias: None,
    };

    /// Halves always round up: `round` would turn the other way left of the origin.
    pub fn nearest(scale: f32) -> Self {
        let bias = Some(Vec2::splat(0.5));
        Self { scale, bias }
    }

    #[inline]
    pub fn snap(self, point: Vec2) -> Vec2 {
        let Some(bias) = self.bias else {
            return point;
        };
        // In `f32`, adding a bias just short of 1 would carry a whole pixel over to the next.
        let round =
            |n: f32, bias: f32| ((n * self.scale) as f64 + bias as f64).floor() as f32 / self.scale;
        vec2(round(point.x, bias.x), round(point.y, bias.y))
    }
}

/// A texture that stands in for part of the window. Its rows run upwards, like the window's.
#[derive(Clone)]
struct Surface {
    target: RenderTarget,
    /// What it stands in for, as a [`View::port`]. The texture may have fewer pixels than that.
    area: Rect,
}

#[inline]
pub fn grid() -> Grid {
    NOW.with(|now| now.grid.get())
}

/// The view in use, if there has been one.
pub(crate) fn view() -> Option<View> {
    NOW.with(|now| now.view.get())
}

/// [`look`], for a view that the game chose.
pub(crate) fn look_at_world(view: View) {
    let area = |view: View| view.port.w * view.port.h;
    let is_largest = |now: &Now| (now.world_view.get()).is_none_or(|old| area(old) <= area(view));
    if cfg!(debug_assertions) && NOW.with(|now| is_largest(now)) {
        NOW.with(|now| now.world_view.set(Some(view)));
    }
    look(view);
}

/// How the world was drawn since the last call, for the timeline's trails.
#[cfg(debug_assertions)]
pub fn take_world_view() -> Option<View> {
    NOW.with(|now| now.world_view.take())
}

/// Draws through `view` from here on.
pub fn look(view: View) {
    note(Some(view));
    let (pass, port) = locate(view.port);
    let matrix = view.matrix;
    set_camera(&Lens { matrix, pass, port });
}

fn note(view: Option<View>) {
    NOW.with(|now| {
        now.view.set(view);
        now.grid.set(view.map_or(Grid::NONE, |view| view.grid));
    });
}

/// Runs `draw` through `view`, and then goes back to the view before.
pub(crate) fn through(view: View, draw: impl FnOnce()) {
    let _back = Restore::to_now();
    look(view);
    draw();
}

/// A texture to draw [`onto`]: of `size`, or as near to it as the GPU takes.
pub fn stand_in(size: Vec2) -> RenderTarget {
    let size = gpu::limit_on(size).map_or(size, |side| size.min(Vec2::splat(side)));
    render_target(size.x as u32, size.y as u32)
}

/// Runs `draw` with `target` standing in for `area` of the window, starting with the current view,
/// and then goes back to both as they were. The real window's size does not matter.
pub fn onto(target: &RenderTarget, area: Rect, draw: impl FnOnce()) {
    let _back = Restore::to_now();
    let target = target.clone();
    NOW.with(|now| now.surface.replace(Some(Surface { target, area })));
    if let Some(view) = view() {
        look(view);
    }
    draw();
}

/// Goes back when dropped, and so after a panic too: the error screen must reach the window.
struct Restore(Option<Surface>, Option<View>);

impl Restore {
    fn to_now() -> Self {
        Self(surface(), view())
    }
}

impl Drop for Restore {
    fn drop(&mut self) {
        NOW.with(|now| now.surface.replace(self.0.take()));
        match self.1 {
            Some(view) => look(view),
            None => {
                note(None);
                set_default_camera();
            }
        }
    }
}

fn surface() -> Option<Surface> {
    NOW.with(|now| now.surface.borrow().clone())
}

/// All of the current surface, as a [`View::port`].
pub(crate) fn whole_surface() -> Rect {
    let (width, height) = miniquad::window::screen_size();
    surface().map_or(Rect::new(0.0, 0.0, width, height), |surface| surface.area)
}

/// The current surface's render pass, and where `port` is on that surface.
pub(crate) fn locate(port: Rect) -> (Option<RenderPass>, Rect) {
    let Some(Surface { target, area }) = surface() else {
        return (None, port);
    };
    let squeeze = target.texture.size() / area.size();
    let [near, far] = [port.point(), port.point() + port.size()]
        .map(|point| ((point - area.point()) * squeeze).round());
    let port = Rect::new(near.x, near.y, far.x - near.x, far.y - near.y);
    (Some(target.render_pass), port)
}

/// Unlike `Camera2D`, it draws the same way up on a texture as on the window.
struct Lens {
    matrix: Mat4,
    pass: Option<RenderPass>,
    port: Rect,
}

impl Camera for Lens {
    fn matrix(&self) -> Mat4 {
        self.matrix
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        self.pass.clone()
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        let Rect { x, y, w, h } = self.port;
        Some((x as i32, y as i32, w as i32, h as i32))
    }
}
