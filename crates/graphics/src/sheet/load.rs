//! Sheets whose file says what their frames and animations are.

use super::{Animation, Cell, Sheet, json};
use crate::aseprite::{self, Slice, Tag};
use crate::{Texture, image};
use macroquad::prelude::*;
use tickquad_base::assets::{Asset, Assets, formats};
use tickquad_base::error::{Error, Result};

/// Frames share a texture up to this side, so that they are drawn in one call.
const PAGE_SIDE: usize = 2048;
/// The frames in all of a file's tags together.
const MAX_TAGGED: u64 = 1 << 20;

impl Asset for Sheet {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let sheet = assets.cached(name, || read(assets, name))?;
        Ok(sheet.with_tick_rate(assets.tick_rate))
    }
}

fn read(assets: &Assets, name: &str) -> Result<Sheet> {
    let beside = format!("{}.json", stem(name));
    if name.eq_ignore_ascii_case(&beside) {
        return json::read(assets, name);
    }
    let bytes = assets.bytes(name)?;
    if formats::has_aseprite() && aseprite::is_one(&bytes) {
        return from_aseprite(name, &bytes).map_err(|why| Error::new(name, why));
    }
    if assets.exists(&beside) {
        return json::read(assets, &beside);
    }
    Texture::load(assets, name)?; // its error names the format
    let advice = "cut it into a grid with `Sheet::load`, or export it from Aseprite with JSON data";
    Err(Error::new(
        name,
        format!("this image does not say where its frames are: {advice}"),
    ))
}

/// A name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn from_aseprite(name: &str, bytes: &[u8]) -> Result<Sheet, String> {
    let mut file = aseprite::File::read(bytes)?;
    let cells = pack(file.all_frames()?, file.size)?;
    let milliseconds = Vec::from_iter(file.frames.iter().map(|frame| frame.milliseconds));
    // Aseprite opens a file whose tags run past its frames.
    for tag in &mut file.tags {
        tag.last = tag.last.min(cells.len() as u32 - 1);
        tag.first = tag.first.min(tag.last);
    }
    Sheet::new(name, file.size.as_vec2(), cells).with_timeline(
        &milliseconds,
        file.tags,
        file.slices,
    )
}

impl Sheet {
    /// Adds the tags, and all the frames in order as the animation with no name.
    pub(super) fn with_timeline(
        mut self,
        milliseconds: &[u32],
        mut tags: Vec<Tag>,
        slices: Vec<Slice>,
    ) -> Result<Self, String> {
        let tagged = tags.iter().map(|tag| u64::from(tag.last - tag.first) + 1);
        if tagged.sum::<u64>() > MAX_TAGGED {
            return Err(format!(
                "its tags are too long; the limit is {MAX_TAGGED} frames in all"
            ));
        }
        tags.push(Tag {
            name: String::new(),
            first: 0,
            last: self.frame_count() - 1,
            reverse: false,
            ping_pong: false,
            repeats: 0,
        });
        let animation = |tag| Animation::from_tag(tag, milliseconds);
        self.animations = tags.into_iter().map(animation).collect();
        self.slices = slices.into();
        Ok(self)
    }
}

/// Lays frames of one size out on as few textures as hold them.
fn pack(
    mut frames: impl ExactSizeIterator<Item = Result<Image, String>>,
    size: IVec2,
) -> Result<Vec<Cell>, String> {
    let (width, height) = (size.x as usize, size.y as usize);
    let columns = (PAGE_SIDE / (width + 2)).clamp(1, frames.len());
    let per_page = columns * (PAGE_SIDE / (height + 2)).max(1);
    // Each frame's edge is repeated around it, or filtering would mix in its neighbours.
    let border = usize::from(per_page > 1 && width.max(height) < PAGE_SIDE);
    let (across, down) = (width + 2 * border, height + 2 * border);
    let per_page = if border == 0 { 1 } else { per_page };
    let mut cells = Vec::new();
    while frames.len() > 0 {
        let count = frames.len().min(per_page);
        let mut page = image::blank(columns.min(count) * across, count.div_ceil(columns) * down);
        let mut sources = Vec::new();
        for (index, frame) in frames.by_ref().take(count).enumerate() {
            let (x, y) = (index % columns * across, index / columns * down);
            paste(&frame?, &mut page, x, y, border);
            let (x, y) = ((x + border) as f32, (y + border) as f32);
            sources.push(Rect::new(x, y, width as f32, height as f32));
        }
        let texture = Texture::from_image(page);
        cells.extend(
            sources
                .into_iter()
                .map(|source| Cell::whole(&texture, source)),
        );
    }
    Ok(cells)
}

fn paste(frame: &Image, page: &mut Image, left: usize, top: usize, border: usize) {
    let (width, page_width) = (frame.width(), page.width());
    for y in 0..frame.height() + 2 * border {
        let row = y.saturating_sub(border).min(frame.height() - 1);
        let from = &frame.bytes.as_chunks::<4>().0[row * width..][..width];
        let to = &mut page.bytes.as_chunks_mut().0[(top + y) * page_width + left..];
        to[0] = from[0];
        to[border..][..width].copy_from_slice(from);
        to[width - 1 + 2 * border] = from[width - 1];
    }
}
