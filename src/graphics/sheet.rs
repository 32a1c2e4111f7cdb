use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::graphics::{Texture, snap};
use macroquad::prelude::*;

/// An image cut into equal frames, with named animations.
///
/// Frames are numbered from 0, left to right and then down. Animations have no state of their
/// own: they are drawn at a number of ticks, such as `frame.world_ticks`, or the ticks since a jump began.
#[derive(Clone, Debug)]
pub struct Sheet {
    name: String,
    texture: Texture,
    size: Vec2,
    frames: Vec<Rect>,
    animations: Vec<Animation>,
}

#[derive(Clone, Debug)]
struct Animation {
    name: String,
    frames: Vec<u32>,
    ticks_each: u64,
    looped: bool,
}

impl Sheet {
    /// Loads the PNG `name`, whose frames are `width` by `height` pixels.
    pub async fn load(assets: &Assets, name: &str, width: u16, height: u16) -> Result<Self> {
        let texture: Texture = assets.load(name).await?;
        let Image {
            width: full_width,
            height: full_height,
            ..
        } = *texture.image();
        if full_width.checked_rem(width) != Some(0) || full_height.checked_rem(height) != Some(0) {
            let message = format!(
                "the image is {full_width}x{full_height}, which is no whole number of \
                 {width}x{height} frames"
            );
            return Err(Error::new(name, message));
        }
        let size = vec2(width.into(), height.into());
        let frames = (0..full_height).step_by(height.into()).flat_map(|y| {
            let row = (0..full_width).step_by(width.into());
            row.map(move |x| Rect::new(x.into(), y.into(), size.x, size.y))
        });
        Ok(Self {
            name: name.into(),
            texture,
            size,
            frames: frames.collect(),
            animations: Vec::new(),
        })
    }

    /// Adds an animation that shows each of `frames` for `ticks_each` ticks, over and over.
    pub fn looping(
        self,
        name: &str,
        frames: impl IntoIterator<Item = u32>,
        ticks_each: u32,
    ) -> Result<Self> {
        self.add(name, frames.into_iter().collect(), ticks_each, true)
    }

    /// Adds an animation that stays on its last frame.
    pub fn once(
        self,
        name: &str,
        frames: impl IntoIterator<Item = u32>,
        ticks_each: u32,
    ) -> Result<Self> {
        self.add(name, frames.into_iter().collect(), ticks_each, false)
    }

    fn add(mut self, name: &str, frames: Vec<u32>, ticks_each: u32, looped: bool) -> Result<Self> {
        let count = self.frames.len();
        if frames
            .iter()
            .max()
            .is_none_or(|&last| last as usize >= count)
        {
            let message = format!(
                "the animation `{name}` needs the frames {frames:?}, and the image has 0 to {}",
                count - 1
            );
            return Err(Error::new(&self.name, message));
        }
        self.animations.push(Animation {
            name: name.into(),
            frames,
            ticks_each: ticks_each.max(1).into(),
            looped,
        });
        Ok(self)
    }

    /// The size of a frame.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The frame that `animation` shows `ticks` after it began.
    ///
    /// # Panics
    /// If there is no such animation.
    #[track_caller]
    pub fn frame(&self, animation: &str, ticks: u64) -> u32 {
        let Some(found) = self.animations.iter().find(|other| other.name == animation) else {
            panic!("{}: there is no animation `{animation}`", self.name);
        };
        let (step, count) = (ticks / found.ticks_each, found.frames.len() as u64);
        found.frames[if found.looped {
            step % count
        } else {
            step.min(count - 1)
        } as usize]
    }

    /// Draws `animation` as it is `ticks` after it began, with its top left at `position`.
    #[track_caller]
    pub fn draw(&self, animation: &str, ticks: u64, position: Vec2) {
        self.draw_frame(self.frame(animation, ticks), position);
    }

    /// Like [`draw`](Self::draw), mirrored left to right if `flip_x`.
    #[track_caller]
    pub fn draw_flipped(&self, animation: &str, ticks: u64, position: Vec2, flip_x: bool) {
        let (source, at) = (self.source(self.frame(animation, ticks)), snap(position));
        let (at, size) = match flip_x {
            true => (at + vec2(self.size.x, 0.0), self.size * vec2(-1.0, 1.0)),
            false => (at, self.size),
        };
        self.texture.draw_part(source, at, size, WHITE);
    }

    /// Draws one frame. Numbers past the last frame start over.
    pub fn draw_frame(&self, frame: u32, position: Vec2) {
        (self.texture).draw_part(self.source(frame), snap(position), self.size, WHITE);
    }

    /// Draws one frame tinted, flipped, scaled or rotated, as `draw_texture_ex` does.
    pub fn draw_frame_ex(
        &self,
        frame: u32,
        position: Vec2,
        tint: Color,
        params: DrawTextureParams,
    ) {
        let (at, source) = (snap(position), Some(self.source(frame)));
        let params = DrawTextureParams { source, ..params };
        draw_texture_ex(self.texture.gpu(), at.x, at.y, tint, params);
    }

    fn source(&self, frame: u32) -> Rect {
        self.frames[frame as usize % self.frames.len()]
    }
}
