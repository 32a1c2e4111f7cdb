//! The textures that small pictures share, so that they are drawn in one call.
//!
//! It is a cache. A picture is copied in when it is drawn, and a page that has filled up is
//! replaced by a larger or an empty one, to which its pictures move as they are drawn again.

use super::pixels;
use crate::gpu;
use macroquad::prelude::*;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;

const FIRST_SIDE: u32 = 512;
const LAST_SIDE: f32 = 4096.0;
/// A larger picture gains little from sharing a draw call.
const MAX_AREA: f32 = 512.0 * 512.0;
const MAX_SIDE: f32 = 1024.0;
/// One pixel for filtering, and one since multisampling reads a little outside a quad.
const BORDER: u32 = 2;

type Pages = Vec<(Rc<Page>, Texture2D)>;

thread_local! {
    /// Games draw without passing a context. Never dropped: macroquad may be gone by the time the
    /// thread ends. A page's texture is owned here, so that pictures do not keep an old one alive.
    static PAGES: ManuallyDrop<RefCell<Pages>> = ManuallyDrop::default();
}

/// A picture's places in the atlas: one for each size that it has been shrunk to.
pub type Copies = RefCell<Vec<Slot>>;

/// A picture in the atlas.
pub struct Slot {
    pub page: Rc<Page>,
    /// How often its width and its height were halved.
    pub halvings: UVec2,
    /// Its left, top, right and bottom on the page.
    pub uv: [f32; 4],
    pub reaches_edge: bool,
    /// With the border.
    corner: UVec2,
    size: UVec2,
}

pub struct Page {
    pub texture: Texture2D,
    pub is_gone: Cell<bool>,
    side: u32,
    shelves: RefCell<Vec<Shelf>>,
    /// The pixels of pictures that are in use, and of those that have left a hole.
    live: Cell<u32>,
    dead: Cell<u32>,
    /// Whether room was given back that a queued draw may still read.
    needs_flush: Cell<bool>,
}

/// A row of pictures.
struct Shelf {
    /// Where the next one goes.
    free: UVec2,
    height: u32,
}

/// Whether a picture of `size` belongs in the atlas.
pub fn takes(size: Vec2) -> bool {
    let fits = size.max_element() <= MAX_SIDE && size.x * size.y <= MAX_AREA;
    fits && gpu::limit_on(size + 2.0 * BORDER as f32).is_none()
}

/// Copies the `source` of `image` into the atlas, shrunk by `halvings`.
pub fn add(image: &Image, source: Rect, halvings: UVec2) -> Slot {
    let mut picture = pixels::shrunk(image, source, halvings);
    if gpu::is_smooth() {
        let whole = pixels::whole(&picture);
        pixels::bleed(&mut picture, whole);
    }
    let picture = pixels::bordered(&picture, BORDER as usize);
    let size = uvec2(picture.width.into(), picture.height.into());
    let (page, corner) = PAGES.with(|pages| find_room(&mut pages.borrow_mut(), size));
    if page.needs_flush.take() {
        gpu::flush();
    }
    let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|n| n as i32);
    page.texture.update_part(&picture, x, y, width, height);
    page.live.update(|live| live + size.x * size.y);

    let (start, side) = ((corner + BORDER).as_vec2(), page.side as f32);
    let span = source.size() / (UVec2::ONE << halvings).as_vec2();
    let uv = if gpu::is_smooth() {
        [start.x, start.y, start.x + span.x, start.y + span.y].map(|n| n / side)
    } else {
        gpu::uv_of(
            Vec2::splat(side),
            Rect::new(start.x, start.y, span.x, span.y),
        )
    };
    Slot {
        page,
        halvings,
        uv,
        reaches_edge: pixels::reaches_edge(&picture),
        corner,
        size,
    }
}

fn find_room(pages: &mut Vec<(Rc<Page>, Texture2D)>, size: UVec2) -> (Rc<Page>, UVec2) {
    let mut newest_first = pages.iter().rev();
    let found = newest_first.find_map(|(page, _)| Some((page.clone(), page.reserve(size)?)));
    found.unwrap_or_else(|| {
        let largest = gpu::limit_on(Vec2::splat(LAST_SIDE)).unwrap_or(LAST_SIDE) as u32;
        let mut side = FIRST_SIDE.max(size.max_element().next_power_of_two());
        for (page, _) in pages.iter() {
            let is_stale = page.dead > page.live;
            if is_stale || page.side < largest {
                page.is_gone.set(true);
                side = side.max(if is_stale { page.side } else { 2 * page.side });
            }
        }
        pages.retain(|(page, _)| !page.is_gone.get());
        pages.push(Page::new(side.min(largest)));
        find_room(pages, size)
    })
}

impl Page {
    fn new(side: u32) -> (Rc<Self>, Texture2D) {
        // Made small and then enlarged, which takes no pixels from us.
        let owner = Texture2D::from_rgba8(1, 1, &[0; 4]);
        let id = owner.raw_miniquad_id();
        // SAFETY: the reference ends with this call, and nothing else uses macroquad meanwhile.
        unsafe { get_internal_gl() }
            .quad_context
            .texture_resize(id, side, side, None);
        let page = Self {
            texture: Texture2D::from_miniquad_texture(id),
            is_gone: Cell::new(false),
            side,
            shelves: RefCell::default(),
            live: Cell::new(0),
            dead: Cell::new(0),
            needs_flush: Cell::new(false),
        };
        (Rc::new(page), owner)
    }

    /// Finds `size` a corner on a shelf that is not much too high for it.
    fn reserve(&self, size: UVec2) -> Option<UVec2> {
        let mut shelves = self.shelves.borrow_mut();
        let suits = |shelf: &Shelf| {
            (size.y..=size.y * 3 / 2).contains(&shelf.height) && shelf.free.x + size.x <= self.side
        };
        let index = shelves.iter().position(suits).unwrap_or(shelves.len());
        if index == shelves.len() {
            let top = shelves.last().map_or(0, |last| last.free.y + last.height);
            let (free, height) = (uvec2(0, top), size.y);
            if (free + size).max_element() > self.side {
                return None;
            }
            shelves.push(Shelf { free, height });
        }
        let corner = shelves[index].free;
        shelves[index].free.x += size.x;
        Some(corner)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let (page, area) = (&self.page, self.size.x * self.size.y);
        page.live.update(|live| live - area);
        let end = self.corner + uvec2(self.size.x, 0);
        // The last on a shelf leaves no hole, so a texture made anew in each frame fills no page.
        match (page.shelves.borrow_mut().iter_mut()).find(|shelf| shelf.free == end) {
            Some(shelf) => {
                shelf.free = self.corner;
                page.needs_flush.set(true);
            }
            None => page.dead.update(|dead| dead + area),
        }
    }
}
