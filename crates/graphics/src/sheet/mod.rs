//! Frames, their animations and their slices.

mod animation;
mod draw;
mod json;
mod load;
mod nine_slice;
mod pack;
mod timeline;

pub use animation::FrameTime;

use crate::texture::{Part, Texture};
use animation::Animation;
use macroquad::prelude::*;
use std::rc::Rc;
use tickquad_base::assets::Assets;
use tickquad_base::error::{Error, Result};
use tickquad_decode::{Slice, SliceKey, blank};

/// Frames of one size, with named animations.
///
/// An `.aseprite` file, a GIF, or the JSON of a sheet that Aseprite exported, loads as any
/// [`Asset`](tickquad_base::assets::Asset) does. Each tag is an animation, and so is `""`, which
/// plays all the frames. [`load`](Self::load) and [`from_texture`](Self::from_texture) cut an image
/// into a grid, left to right and then down.
///
/// Frames are numbered from 0. Animations have no state of their own: they are drawn at a number
/// of ticks, such as `frame.world_ticks`, or the ticks since a jump began.
///
/// # Panics
/// Each method that takes an animation's name, if there is no such animation.
#[derive(Clone, Debug)]
pub struct Sheet {
    name: String,
    size: Vec2,
    cells: Rc<[Cell]>,
    animations: Vec<Animation>,
    slices: Rc<[Slice]>,
    tick_rate: u32,
}

/// Where a frame's pixels are.
#[derive(Debug)]
struct Cell {
    part: Part,
    /// Where they go in the frame, if its empty margins were trimmed.
    offset: Vec2,
}

impl Cell {
    fn whole(texture: &Texture, source: Rect) -> Self {
        let (part, offset) = (Part::new(texture, source), Vec2::ZERO);
        Self { part, offset }
    }

    /// The part of the frame that has pixels.
    #[inline(always)]
    fn area(&self) -> Rect {
        let Rect { w, h, .. } = self.part.source;
        Rect::new(self.offset.x, self.offset.y, w, h)
    }
}

impl Sheet {
    fn new(name: &str, size: Vec2, cells: Vec<Cell>) -> Self {
        Self {
            name: name.into(),
            size,
            cells: cells.into(),
            animations: Vec::new(),
            slices: Rc::new([]),
            tick_rate: 60,
        }
    }

    /// Loads the image `name`, whose frames are `width` by `height` pixels.
    pub async fn load(assets: &Assets, name: &str, width: u16, height: u16) -> Result<Self> {
        let sheet = Self::grid(name, &assets.load(name).await?, width, height)?;
        Ok(sheet.with_tick_rate(assets.tick_rate))
    }

    /// Cuts `texture` into frames of `width` by `height` pixels.
    pub fn from_texture(texture: Texture, width: u16, height: u16) -> Result<Self> {
        Self::grid(texture.name(), &texture, width, height)
    }

    fn grid(name: &str, texture: &Texture, width: u16, height: u16) -> Result<Self> {
        let (full_width, full_height) = (texture.image().width, texture.image().height);
        let divides = |full: u16, part| full > 0 && full.checked_rem(part) == Some(0);
        if !divides(full_width, width) || !divides(full_height, height) {
            let message = format!(
                "the image is {full_width}x{full_height}, which is no whole number of \
                 {width}x{height} frames"
            );
            return Err(Error::new(name, message));
        }
        let size = vec2(width.into(), height.into());
        let cells = (0..full_height).step_by(height.into()).flat_map(|y| {
            let row = (0..full_width).step_by(width.into());
            row.map(move |x| Cell::whole(texture, Rect::new(x.into(), y.into(), size.x, size.y)))
        });
        Ok(Self::new(name, size, cells.collect()))
    }

    /// Sets how many ticks make a second, for tags and other animations that are timed in seconds.
    /// A sheet loaded from a game's assets has the game's rate already, and any other has 60.
    #[must_use]
    pub fn with_tick_rate(mut self, tick_rate: u32) -> Self {
        self.tick_rate = tick_rate.max(1);
        self
    }

    /// Adds an animation that shows each of `frames` for the time `each`, over and over: `6` is six
    /// ticks, and `0.1` a tenth of a second. It replaces a tag or an animation of the same name.
    pub fn looping(
        self,
        name: &str,
        frames: impl IntoIterator<Item = u32>,
        each: impl Into<FrameTime>,
    ) -> Result<Self> {
        self.add(name, frames.into_iter().collect(), each.into(), true)
    }

    /// Like [`looping`](Self::looping), for an animation that stays on its last frame.
    pub fn once(
        self,
        name: &str,
        frames: impl IntoIterator<Item = u32>,
        each: impl Into<FrameTime>,
    ) -> Result<Self> {
        self.add(name, frames.into_iter().collect(), each.into(), false)
    }

    fn add(mut self, name: &str, frames: Vec<u32>, each: FrameTime, looped: bool) -> Result<Self> {
        let count = self.frame_count();
        if frames.iter().max().is_none_or(|&last| last >= count) {
            let message = format!(
                "the animation `{name}` needs the frames {frames:?}, and the image has 0 to {}",
                count - 1
            );
            return Err(Error::new(&self.name, message));
        }
        self.animations.retain(|other| other.name != name);
        self.animations
            .push(Animation::even(name, &frames, each, looped));
        Ok(self)
    }

    /// The size of a frame.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many frames there are.
    pub fn frame_count(&self) -> u32 {
        self.cells.len() as u32
    }

    /// The names of the animations, without `""`.
    pub fn animations(&self) -> impl Iterator<Item = &str> {
        let names = self
            .animations
            .iter()
            .map(|animation| animation.name.as_str());
        names.filter(|name| !name.is_empty())
    }

    /// The frame that `animation` shows `ticks` after it began.
    #[track_caller]
    pub fn frame(&self, animation: &str, ticks: u64) -> u32 {
        self.animation(animation).frame(ticks, self.tick_rate)
    }

    /// How many ticks `animation` takes with all its repeats, or for one round if it loops.
    #[track_caller]
    pub fn duration(&self, animation: &str) -> u64 {
        self.animation(animation).duration(self.tick_rate)
    }

    /// Whether `animation` is over `ticks` after it began: its last frame has had its time.
    /// One that loops never is.
    #[track_caller]
    pub fn finished(&self, animation: &str, ticks: u64) -> bool {
        let animation = self.animation(animation);
        !animation.loops() && ticks >= animation.duration(self.tick_rate)
    }

    #[track_caller]
    fn animation(&self, name: &str) -> &Animation {
        // The first letter rules out most names, more quickly than comparing them whole.
        let first = name.as_bytes().first();
        let is_it = |it: &&Animation| it.name.as_bytes().first() == first && it.name == name;
        match self.animations.iter().find(is_it) {
            Some(found) => found,
            None => panic!(
                "{}: there is no animation `{name}`; it has {:?}",
                self.name,
                Vec::from_iter(self.animations())
            ),
        }
    }

    /// The names of the file's slices.
    pub fn slices(&self) -> impl Iterator<Item = &str> {
        self.slices.iter().map(|slice| slice.name.as_str())
    }

    /// The slice `name` in pixels from the top left of `frame`, if that frame has it.
    pub fn slice(&self, name: &str, frame: u32) -> Option<Rect> {
        self.slice_key(name, frame).map(|key| key.bounds)
    }

    /// The pivot of the slice `name` in pixels from the top left of `frame`, for
    /// [`Pose::origin`](super::Pose::origin).
    pub fn pivot(&self, name: &str, frame: u32) -> Option<Vec2> {
        let key = self.slice_key(name, frame)?;
        Some(key.bounds.point() + key.pivot?)
    }

    fn slice_key(&self, name: &str, frame: u32) -> Option<&SliceKey> {
        let frame = frame % self.frame_count();
        let mut named = self.slices.iter().filter(|slice| slice.name == name);
        named.find_map(|slice| {
            let so_far = slice.keys.iter().filter(|key| key.frame <= frame);
            let key = so_far.max_by_key(|key| key.frame)?;
            (key.bounds.w > 0.0 && key.bounds.h > 0.0).then_some(key)
        })
    }

    /// A copy of one frame's pixels.
    pub fn image(&self, frame: u32) -> Image {
        let cell = self.cell(frame);
        let (page, size) = (cell.part.texture.image(), self.size.as_ivec2());
        let mut image = blank(size.x as usize, size.y as usize);
        let start = cell.offset.max(Vec2::ZERO).as_ivec2();
        let end = (cell.offset + cell.part.source.size()).as_ivec2().min(size);
        let shift = (cell.part.source.point() - cell.offset).as_ivec2();
        let (from, to) = (page.bytes.as_chunks::<4>().0, image.bytes.as_chunks_mut().0);
        for y in start.y..end.y {
            for x in start.x..end.x {
                let source = (y + shift.y) as usize * page.width() + (x + shift.x) as usize;
                to[(y * size.x + x) as usize] = from[source];
            }
        }
        image
    }

    #[inline(always)]
    fn cell(&self, frame: u32) -> &Cell {
        // Dividing takes some processors a twentieth of a sprite's time.
        let (cells, frame) = (&self.cells, frame as usize);
        match cells.get(frame) {
            Some(cell) => cell,
            None => &cells[frame % cells.len()],
        }
    }
}
