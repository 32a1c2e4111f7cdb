//! Flattening a frame's layers, as Aseprite does when it exports one.

use super::blend::{Mode, Pixel, blend, multiply};
use super::bytes::{Bytes, inflate};
use super::file::{Cel, Colors, Content, File, Frame, Layer, TileBits, Tileset};
use crate::picture::{MAX_PIXELS, Result, area, blank};
use macroquad::math::{IVec2, ivec2};
use macroquad::texture::Image;

/// The pixels that are blended, over all the layers of all the frames.
const MAX_WORK: u64 = 1 << 30;

impl File<'_> {
    pub fn image(&self, index: usize) -> Result<Image> {
        let image = self.flatten(&self.frames[index], None);
        image.map_err(|why| format!("frame {}: {why}", index + 1))
    }

    /// Refuses to render the first `count` frames if that would take too much memory or time.
    pub fn check_limits(&self, count: usize) -> Result<()> {
        let (frames, canvas, count) = (&self.frames[..count], area(self.size), count as u64);
        let groups = self.layers.iter().filter(|layer| self.is_flattened(layer));
        let depth = groups.clone().map(|group| group.depth as u64 + 2).max();
        // Each group is a canvas to blend, and a search of the layers for its own.
        let searches = self.layers.len() as u64;
        let mut work = count * (searches + groups.count() as u64 * (canvas + searches));
        for cel in frames.iter().flat_map(|frame| frame.cels.values()) {
            let tiled = matches!(cel.content, Content::Tiles(_));
            work += area(cel.size) + if tiled { canvas } else { 0 };
        }
        if work > MAX_WORK || canvas * depth.unwrap_or(1) > MAX_PIXELS {
            return Err(format!(
                "its layers are over the limit of {MAX_WORK} pixels in all frames, or its nested \
                 groups that of {MAX_PIXELS}; merge some"
            ));
        }
        Ok(())
    }

    fn is_flattened(&self, layer: &Layer) -> bool {
        self.blends_groups && layer.group && layer.shown
    }

    /// The layers of `group`, or the whole frame.
    fn flatten(&self, frame: &Frame, group: Option<usize>) -> Result<Image> {
        let mut stack = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            if self.blends_groups && layer.parent != group {
                continue;
            }
            let cel = frame.cels.get(&index);
            if cel.is_some() || self.is_flattened(layer) {
                let z_index = cel.map_or(0, |cel| cel.z_index);
                stack.push((!layer.background, layer.order + z_index, z_index, index));
            }
        }
        stack.sort_unstable();

        let mut image = blank(self.size.x as usize, self.size.y as usize);
        let pixels = image.bytes.as_chunks_mut().0;
        // Over a background, the transparent index is a colour like the others.
        if let (Colors::Indexed { transparent }, None) = (self.colors, group)
            && self
                .layers
                .iter()
                .any(|layer| layer.background && layer.shown)
        {
            pixels.fill(frame.palette[usize::from(transparent)]);
        }
        for (.., index) in stack {
            let (layer, cel) = (&self.layers[index], frame.cels.get(&index));
            let mut brush = Brush {
                pixels,
                size: self.size,
                colors: self.colors,
                palette: &frame.palette,
                mode: layer.mode,
                opacity: multiply(
                    layer.opacity.into(),
                    cel.map_or(255, |cel| cel.opacity).into(),
                ),
            };
            if self.colors == Colors::Gray && matches!(layer.mode, Mode::Whole(_)) {
                brush.mode = Mode::Normal;
            }
            match cel {
                Some(cel) => brush.cel(cel, layer.tileset.and_then(|id| self.tilesets.get(&id)))?,
                None => brush.group(&self.flatten(frame, Some(index))?),
            }
        }
        Ok(image)
    }
}

/// Paints one layer over what is below it.
struct Brush<'a> {
    pixels: &'a mut [Pixel],
    size: IVec2,
    colors: Colors,
    palette: &'a [Pixel; 256],
    mode: Mode,
    opacity: i32,
}

impl Brush<'_> {
    fn group(&mut self, group: &Image) {
        for (index, &pixel) in group.bytes.as_chunks().0.iter().enumerate() {
            if pixel[3] > 0 {
                self.paint(index, pixel);
            }
        }
    }

    fn cel(&mut self, cel: &Cel, tileset: Option<&Tileset>) -> Result<()> {
        let count = area(cel.size) as usize;
        let length = count * self.colors.bytes_per_pixel();
        match (cel.content, tileset) {
            (Content::Raw, _) => self.picture(
                Bytes(cel.data).take(length)?,
                cel.position,
                cel.size,
                [false; 3],
            ),
            (Content::Compressed, _) => self.picture(
                &inflate(cel.data, length)?,
                cel.position,
                cel.size,
                [false; 3],
            ),
            (Content::Tiles(bits), Some(tileset)) => {
                self.tiles(&inflate(cel.data, count * 4)?, cel, bits, tileset)
            }
            (Content::Tiles(_), None) => {}
        }
        Ok(())
    }

    fn tiles(&mut self, cells: &[u8], cel: &Cel, bits: TileBits, tileset: &Tileset) {
        let size = tileset.tile_size;
        let length = (area(size) as usize).saturating_mul(self.colors.bytes_per_pixel());
        for (index, &cell) in (0..).zip(cells.as_chunks().0) {
            let cell = u32::from_le_bytes(cell);
            if cell == 0 && tileset.zero_is_empty {
                continue;
            }
            let id = (cell & bits.id).unbounded_shr(bits.id.trailing_zeros());
            let place = ivec2(index % cel.size.x, index / cel.size.x).saturating_mul(size);
            let corner = cel.position.saturating_add(place).min(self.size);
            let flips = [bits.flip_x, bits.flip_y, bits.transpose].map(|bit| cell & bit != 0);
            if let Some(tile) = tileset.pixels.chunks_exact(length).nth(id as usize) {
                self.picture(tile, corner, size, flips);
            }
        }
    }

    /// Paints the part of a picture that is on the canvas. `data` is in the file's colours.
    fn picture(&mut self, data: &[u8], corner: IVec2, size: IVec2, flips: [bool; 3]) {
        let [flip_x, flip_y, transpose] = flips;
        let (start, end) = (corner.max(IVec2::ZERO), (corner + size).min(self.size));
        for y in start.y..end.y {
            for x in start.x..end.x {
                let (across, down) = (x - corner.x, y - corner.y);
                let across = if flip_x { size.x - 1 - across } else { across };
                let down = if flip_y { size.y - 1 - down } else { down };
                let (column, row) = if transpose {
                    (down, across)
                } else {
                    (across, down)
                };
                // A transposed tile that is not square has no pixel for some places.
                if column < size.x
                    && row < size.y
                    && let Some(pixel) = self.color(data, (row * size.x + column) as usize)
                {
                    self.paint((y * self.size.x + x) as usize, pixel);
                }
            }
        }
    }

    fn color(&self, data: &[u8], index: usize) -> Option<Pixel> {
        let pixel = match self.colors {
            Colors::Rgba => {
                let at = index * 4;
                [data[at], data[at + 1], data[at + 2], data[at + 3]]
            }
            Colors::Gray => {
                let level = data[index * 2];
                [level, level, level, data[index * 2 + 1]]
            }
            Colors::Indexed { transparent } if data[index] == transparent => return None,
            Colors::Indexed { .. } => return Some(self.palette[data[index] as usize]),
        };
        if pixel[3] > 0 { Some(pixel) } else { None }
    }

    fn paint(&mut self, index: usize, pixel: Pixel) {
        let below = &mut self.pixels[index];
        *below = match (self.colors, self.mode, pixel[3], self.opacity) {
            // An indexed export has no colours to blend into: the upper index wins.
            (Colors::Indexed { .. }, ..) | (_, Mode::Normal, 255, 255) => pixel,
            _ => blend(self.mode, *below, pixel, self.opacity),
        };
    }
}
