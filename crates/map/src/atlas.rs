//! Packs the pictures that a map uses into a few textures.
//!
//! Each picture gets a border that repeats its edge. A sample that strays outside it, at a
//! fractional scale or with smoothing or antialiasing, then never shows the neighbouring tile.
//! Sharing a texture also lets tiles of different tilesets go in one draw call.

use macroquad::prelude::{IVec2, Image, Rect, Vec2, ivec2};

use crate::geometry::corners;
use crate::order::sorted;
use crate::picture::Picture;
use tickquad_graphics::{Texture, gpu};

/// Every GPU can hold a page of this side.
const PAGE_SIDE: i32 = 2048;
/// Smooth art is shrunk by up to this factor when it is drawn small, and must still have a border.
const SMOOTH_BORDER: i32 = 8;

/// Where a picture ended up.
#[derive(Clone, Copy)]
pub struct Region {
    pub page: usize,
    /// Clockwise from the top left.
    pub uv: [Vec2; 4],
}

/// The textures of a map.
#[derive(Default)]
pub struct Atlas {
    pub pages: Vec<Texture>,
    /// The regions of each picture: as it is, and for drawing with a tint.
    pub regions: Vec<[Region; 2]>,
    /// The pixels of all pictures so far.
    pub pixels: u64,
    any_tint: bool,
    /// How many pages and regions are never packed again, and the pictures added since.
    sealed_pages: usize,
    sealed_regions: usize,
    added: Vec<Picture>,
}

impl Atlas {
    /// Reserves a place for a picture, and returns the index of its regions.
    pub fn add(&mut self, picture: Picture) -> usize {
        self.pixels += picture.area();
        self.added.push(picture);
        self.sealed_regions + self.added.len() - 1
    }

    /// Packs what a file uses for good, so that a tile placed in code later costs little.
    pub fn seal(&mut self, any_tint: bool) {
        self.any_tint = any_tint;
        self.refresh();
        (self.sealed_pages, self.sealed_regions) = (self.pages.len(), self.regions.len());
        self.added = Vec::new();
    }

    /// Gives every picture its regions.
    pub fn refresh(&mut self) {
        if self.regions.len() < self.sealed_regions + self.added.len() {
            self.pages.truncate(self.sealed_pages);
            self.regions.truncate(self.sealed_regions);
            self.pack(self.added.clone());
        }
    }

    fn pack(&mut self, mut pictures: Vec<Picture>) {
        let count = pictures.len();
        let mut for_tint: Vec<usize> = (0..count).collect();
        for (index, twin) in for_tint.iter_mut().enumerate() {
            if self.any_tint && pictures[index].is_translucent() {
                *twin = pictures.len();
                pictures.push(pictures[index].clone());
            }
        }
        let (sizes, slots) = arrange(&pictures);
        let mut pages: Vec<Image> = sizes.iter().copied().map(blank).collect();
        let mut cells = vec![Vec::new(); pages.len()];
        for (index, &(page, slot)) in slots.iter().enumerate() {
            let picture = &pictures[index];
            copy(picture, index >= count, &mut pages[page], slot);
            if border(picture) > 0 {
                let (at, size) = ((slot + border(picture)).as_vec2(), picture.size.as_vec2());
                cells[page].push(Rect::new(at.x, at.y, size.x, size.y));
            }
        }
        let region = |index: usize| {
            let (picture, (page, slot)) = (&pictures[index], slots[index]);
            let start = (slot + border(picture)).as_vec2();
            let uv = corners(start, picture.size.as_vec2()).map(|at| at / sizes[page].as_vec2());
            let page = self.sealed_pages + page;
            Region { page, uv }
        };
        let regions = (0..count).map(|i| [i, for_tint[i]].map(region));
        self.regions.extend(regions);
        for (page, cells) in pages.into_iter().zip(cells) {
            self.pages.push(Texture::of_cells(page, cells));
        }
    }
}

/// A picture too large to share a page needs no border: textures clamp at their edges.
fn border(picture: &Picture) -> i32 {
    let border = if gpu::is_smooth() { SMOOTH_BORDER } else { 1 };
    let shares = picture.size.max_element() + 2 * border <= PAGE_SIDE;
    if shares { border } else { 0 }
}

/// A picture's size with its borders, rounded up to a multiple of one.
fn room(picture: &Picture) -> IVec2 {
    match border(picture) {
        0 => picture.size,
        border => (picture.size + 3 * border - 1) / border * border,
    }
}

/// Puts pictures on shelves, tallest first. Returns each page's size, and each picture's page
/// and place.
fn arrange(pictures: &[Picture]) -> (Vec<IVec2>, Vec<(usize, IVec2)>) {
    let order = sorted(&Vec::from_iter(0..pictures.len()), |index| {
        // Those with a page to themselves go first, so that they interrupt no shared page.
        match border(&pictures[index]) {
            0 => i64::MIN,
            _ => (-pictures[index].size.y).into(),
        }
    });

    let mut pages: Vec<IVec2> = Vec::new();
    let mut slots = vec![(0, IVec2::ZERO); pictures.len()];
    // The next free place on the last page, if that page is shared.
    let mut free: Option<IVec2> = None;
    for index in order {
        let picture = &pictures[index];
        let size = room(picture);
        let next_shelf = free.zip(pages.last()).map(|(_, page)| ivec2(0, page.y));
        let fits = |slot: &IVec2| (*slot + size).max_element() <= PAGE_SIDE;
        let slot = free.filter(fits).or(next_shelf.filter(fits));
        let slot = slot.unwrap_or_else(|| {
            pages.push(IVec2::ZERO);
            IVec2::ZERO
        });
        let page = pages.len() - 1;
        pages[page] = pages[page].max(slot + size);
        slots[index] = (page, slot);
        free = (border(picture) > 0).then_some(slot + ivec2(size.x, 0));
    }
    (pages, slots)
}

fn copy(picture: &Picture, for_tint: bool, page: &mut Image, slot: IVec2) {
    let (size, border, room) = (picture.size, border(picture), room(picture));
    for y in -border..room.y - border {
        let from = picture.row(y.clamp(0, size.y - 1));
        let start = (slot.y + border + y) * i32::from(page.width) + slot.x;
        let to = &mut pixels(page)[start as usize..][..room.x as usize];
        to[..border as usize].fill(from[0]);
        to[(border + size.x) as usize..].fill(from[from.len() - 1]);
        for copy in to[border as usize..][..size.x as usize].chunks_mut(from.len()) {
            copy.copy_from_slice(from);
        }
        if let Some(key) = picture.key {
            for pixel in to.iter_mut().filter(|pixel| **pixel == key) {
                *pixel = [0; 4];
            }
        }
        if for_tint {
            to.iter_mut().for_each(lighten);
        }
    }
}

/// When Tiled tints a translucent pixel, it uses the colour that the pixel has over white.
fn lighten([colour @ .., alpha]: &mut [u8; 4]) {
    for part in colour.iter_mut().filter(|_| *alpha > 0) {
        *part = 255 - ((u16::from(255 - *part) * u16::from(*alpha) + 127) / 255) as u8;
    }
}

fn blank(size: IVec2) -> Image {
    Image {
        bytes: vec![0; (size.x * size.y * 4) as usize],
        width: size.x as u16,
        height: size.y as u16,
    }
}

fn pixels(image: &mut Image) -> &mut [[u8; 4]] {
    image.bytes.as_chunks_mut().0
}
