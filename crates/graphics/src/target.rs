//! Where drawing goes now: onto which surface, and through which view.
//!
//! All that the library tells macroquad's camera passes through here. So whatever is drawn inside
//! [`onto`] lands in a texture, whichever cameras it uses.

use crate::gpu::{self, GPU};
pub use crate::view::{Grid, View};
use macroquad::prelude::*;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

thread_local! {
    /// Never dropped: macroquad may be gone by the time the thread ends.
    static NOW: ManuallyDrop<Now> = const {
        ManuallyDrop::new(Now {
            view: Cell::new(None),
            group: Cell::new(Affine2::IDENTITY),
            clip: Cell::new(None),
            world_view: Cell::new(None),
            surface: RefCell::new(None),
        })
    };
}

/// What macroquad's camera was last told. It is global, and so is this.
struct Now {
    view: Cell<Option<View>>,
    /// From the innermost group's coordinates to the view's.
    group: Cell<Affine2>,
    /// All that may be drawn on, as a [`View::port`].
    clip: Cell<Option<Rect>>,
    /// The last of the largest views that the game chose: its world's, rather than a minimap's.
    world_view: Cell<Option<View>>,
    /// `None` is the window.
    surface: RefCell<Option<Surface>>,
}

/// A texture that stands in for part of the window. Its rows run upwards, like the window's.
#[derive(Clone)]
struct Surface {
    target: RenderTarget,
    /// What it stands in for, as a [`View::port`]. The texture may have fewer pixels than that.
    area: Rect,
}

#[inline(always)]
pub fn grid() -> Grid {
    // SAFETY: it is read at once, on its own thread. Only a pointer lets this be inlined.
    unsafe { *GPU.with(|gpu| gpu.grid.as_ptr()) }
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
        let grid = view.map_or(Grid::NONE, |view| view.grid);
        GPU.with(|gpu| gpu.grid.set(grid.within(now.group.get())));
    });
}

/// From the coordinates that are drawn in now to the view's.
pub(crate) fn group() -> Affine2 {
    NOW.with(|now| now.group.get())
}

/// Moves all that is drawn until it is dropped. It holds the group around it.
pub(crate) struct Group(Affine2);

impl Group {
    pub fn enter(transform: Affine2) -> Self {
        Self::push(transform, group() * transform)
    }

    /// macroquad multiplies its matrix by `step`, which makes it `whole`.
    fn push(step: Affine2, whole: Affine2) -> Self {
        let outer = NOW.with(|now| now.group.replace(whole));
        note(view());
        gpu::push_matrix(step);
        Self(outer)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        NOW.with(|now| now.group.set(self.0));
        note(view());
        gpu::pop_matrix();
    }
}

/// Keeps drawing within a part of the window until it is dropped. It holds the clip around it.
pub(crate) struct Clip(Option<Rect>);

impl Clip {
    /// Only what is also within the current clip is drawn.
    pub fn enter(port: Rect) -> Self {
        let outer = NOW.with(|now| now.clip.get()).unwrap_or_else(whole_surface);
        Self(set_clip(Some(port.intersect(outer).unwrap_or_default())))
    }
}

impl Drop for Clip {
    fn drop(&mut self) {
        set_clip(self.0);
    }
}

/// Returns the clip before.
fn set_clip(port: Option<Rect>) -> Option<Rect> {
    let window = || miniquad::window::screen_size().1;
    let height = surface().map_or_else(window, |surface| surface.target.texture.height());
    let on_surface = port.map(|port| locate(port).1);
    gpu::scissor(on_surface.map(|at| Rect::new(at.x, height - at.bottom(), at.w, at.h)));
    NOW.with(|now| now.clip.replace(port))
}

/// Runs `draw` through `view` and in no group, and then goes back to how things were.
pub(crate) fn through(view: View, draw: impl FnOnce()) {
    let _back = Restore::to_now();
    let _flat = Group::push(group().inverse(), Affine2::IDENTITY);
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
    // A clip is for when the texture is drawn in its turn.
    let _unclipped = Clip(set_clip(None));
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
