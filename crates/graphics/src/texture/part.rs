//! Drawing a rectangle of an image, from the atlas if that can be.

use super::Texture;
use super::atlas::{self, Copies, Slot};
use crate::gpu::{self, GPU};
use crate::mesh::{ALL_SIDES, Axis, Mesh, Sides};
use crate::screen::Screen;
use macroquad::prelude::*;
use std::{cell::OnceCell, fmt, rc::Rc};

/// A frame of a sheet, or a slice of a panel. Nothing that lies beside it in the image ever shows.
pub struct Part {
    pub texture: Texture,
    pub source: Rect,
    /// Shared with each part of the same rectangle, so that making one anew costs little.
    copies: OnceCell<Rc<Copies>>,
}

impl Part {
    /// `source` must be whole pixels of `texture`.
    pub fn new(texture: &Texture, source: Rect) -> Self {
        Self {
            texture: texture.clone(),
            source,
            copies: OnceCell::new(),
        }
    }

    /// `corners` gives them clockwise from its top left. It must not draw.
    // Release builds favour size, and would otherwise pay for calls and copies with each sprite.
    #[inline(always)]
    pub fn draw(&self, corners: impl Fn() -> [Vec2; 4], color: Color) {
        if let Some(copies) = self.copies.get()
            && draw_quickly(copies, &corners, color)
        {
            return;
        }
        self.draw_slowly(&corners, color);
    }

    #[inline(never)]
    fn draw_slowly(&self, corners: &dyn Fn() -> [Vec2; 4], color: Color) {
        self.draw_joined(corners(), color, ALL_SIDES);
    }

    /// For a part that others join, except at its `outlines`.
    pub fn draw_joined(&self, corners: [Vec2; 4], color: Color, outlines: Sides) {
        let copies = self.copies.get().unwrap_or_else(|| self.find_copies());
        (self.texture).draw_source(self.source, Some(copies), corners, color, outlines);
    }

    #[cold]
    fn find_copies(&self) -> &Rc<Copies> {
        let Rect { x, y, w, h } = self.source;
        let mut parts = self.texture.0.parts.borrow_mut();
        let copies = parts.entry([x, y, w, h].map(|n| n as u16)).or_default();
        self.copies.get_or_init(|| copies.clone())
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} of {:?}", self.source, self.texture)
    }
}

/// Draws what most sprites are, pixel art that is in the atlas already, and says whether it did.
#[inline(always)]
pub(super) fn draw_quickly(
    copies: &Copies,
    corners: &impl Fn() -> [Vec2; 4],
    color: Color,
) -> bool {
    if GPU.with(|gpu| !gpu.is_smooth.get() && !gpu.needs_own_texture.get())
        && let Ok(copies) = copies.try_borrow()
        && let [slot] = &copies[..]
        && !slot.page.is_gone.get()
    {
        // The texture comes first: macroquad stalls the processor if it was only just chosen.
        let queue = gpu::queue_for(&slot.page.texture);
        queue.geometry(&gpu::vertices(slot.uv, corners(), color), &gpu::QUAD);
        return true;
    }
    false
}

impl Texture {
    /// With no `copies`, it keeps out of the atlas.
    pub(super) fn draw_source(
        &self,
        source: Rect,
        copies: Option<&Copies>,
        corners: [Vec2; 4],
        color: Color,
        outlines: Sides,
    ) {
        if source.w < 1.0 || source.h < 1.0 {
            return;
        }
        let shown = gpu::is_smooth().then(|| Screen::now().measure(source.size(), corners));
        let halvings = shown.map_or(UVec2::ZERO, |shown| shown.halvings);
        let may_share = !GPU.with(|gpu| gpu.needs_own_texture.get())
            && atlas::takes(source.size() / (UVec2::ONE << halvings).as_vec2());
        let Some(copies) = copies.filter(|_| may_share) else {
            return self.draw_own(source, corners, color, shown, outlines);
        };
        let mut copies = copies.borrow_mut();
        let slot = self.slot(&mut copies, source, halvings);
        match shown.filter(|shown| shown.is_turned && slot.reaches_edge) {
            Some(shown) => {
                let [left, top, right, bottom] = slot.uv;
                let across = Axis::new(left, right).fading(shown.pixels.x, outlines[0]);
                let down = Axis::new(top, bottom).fading(shown.pixels.y, outlines[1]);
                Mesh::new(corners, across, down, color.into()).draw(&slot.page.texture);
            }
            None => {
                let quad = gpu::vertices(slot.uv, corners, color);
                gpu::draw(&slot.page.texture, &quad, &gpu::QUAD);
            }
        }
    }

    fn slot<'a>(&self, copies: &'a mut Vec<Slot>, source: Rect, halvings: UVec2) -> &'a Slot {
        let suits = |slot: &Slot| slot.halvings == halvings && !slot.page.is_gone.get();
        let index = copies.iter().position(suits).unwrap_or_else(|| {
            copies.retain(|slot| !slot.page.is_gone.get());
            copies.push(atlas::add(self.image(), source, halvings));
            copies.len() - 1
        });
        &copies[index]
    }
}
