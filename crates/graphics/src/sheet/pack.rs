//! Putting frames on textures.

use super::Cell;
use crate::texture::Texture;
use macroquad::prelude::{Image, Rect};
use tickquad_decode::{Picture, blank};

/// Frames share a texture up to this side, so that they are drawn in one call.
const PAGE_SIDE: usize = 2048;

/// Lays a picture's frames out on as few textures as hold them.
pub fn pack(name: &str, picture: Picture) -> Result<Vec<Cell>, String> {
    let (width, height) = (picture.size.x as usize, picture.size.y as usize);
    let (total, mut frames) = (picture.frame_count(), picture.frames()?);
    let columns = (PAGE_SIDE / (width + 2)).clamp(1, total);
    let per_page = columns * (PAGE_SIDE / (height + 2)).max(1);
    // Each frame's edge is repeated around it, or filtering would mix in its neighbours.
    let border = usize::from(per_page > 1 && width.max(height) < PAGE_SIDE);
    let (across, down) = (width + 2 * border, height + 2 * border);
    let per_page = if border == 0 { 1 } else { per_page };
    let mut cells = Vec::new();
    for first in (0..total).step_by(per_page) {
        let count = per_page.min(total - first);
        let mut page = blank(columns.min(count) * across, count.div_ceil(columns) * down);
        let mut sources = Vec::new();
        for (index, frame) in frames.by_ref().take(count).enumerate() {
            let (x, y) = (index % columns * across, index / columns * down);
            paste(&frame?, &mut page, x, y, border);
            let (x, y) = ((x + border) as f32, (y + border) as f32);
            sources.push(Rect::new(x, y, width as f32, height as f32));
        }
        let texture = Texture::named(name, page);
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
