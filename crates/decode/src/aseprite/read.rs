//! From a file's chunks to its layers, cels, tags and slices.

use super::blend::{Mode, Pixel};
use super::bytes::{Bytes, damaged, inflate};
use super::file::{Cel, Colors, Content, File, Frame, Layer, TileBits, Tileset};
use crate::picture::{Result, Slice, SliceKey, Tag, Timeline, area, check_size};
use macroquad::math::{Rect, ivec2, vec2};
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_LAYERS: usize = 4096;
const MAX_DEPTH: usize = 64;
/// In one cel, and in all the tilesets.
const MAX_PIXELS: u64 = 1 << 26;

struct Reader<'a> {
    file: File<'a>,
    timeline: Timeline,
    has_opacity: bool,
    has_new_palette: bool,
    palette: Rc<[Pixel; 256]>,
    cels: BTreeMap<usize, Cel<'a>>,
    tileset_pixels: u64,
}

pub fn read(bytes: &[u8]) -> Result<(File<'_>, Timeline)> {
    let mut bytes = Bytes(bytes);
    let mut header = Bytes(&bytes.take(128)?[6..]);
    let (frames, size) = (header.u16()?, header.size()?);
    let (depth, flags, default_time) = (header.u16()?, header.u32()?, header.u16()?);
    header.take(8)?;
    let transparent = header.u8()?;
    check_size(size.x as u32, size.y as u32)?;
    if frames == 0 {
        return Err(damaged("it has no frames"));
    }
    let colors = match depth {
        32 => Colors::Rgba,
        16 => Colors::Gray,
        8 => Colors::Indexed { transparent },
        _ => return Err(damaged("its colour mode is unknown")),
    };
    let mut reader = Reader {
        timeline: Timeline::default(),
        file: File {
            size,
            frames: Vec::new(),
            colors,
            blends_groups: flags & 2 != 0,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
        },
        has_opacity: flags & 1 != 0,
        has_new_palette: false,
        palette: Rc::new([[0, 0, 0, 255]; 256]),
        cels: BTreeMap::new(),
        tileset_pixels: 0,
    };
    for number in 1..=frames {
        let frame = bytes
            .block()
            .and_then(|frame| reader.frame(frame, default_time));
        frame.map_err(|why| format!("frame {number}: {why}"))?;
    }
    // Aseprite opens a file whose tags run past its frames.
    for tag in &mut reader.timeline.tags {
        tag.last = tag.last.min(u32::from(frames) - 1);
        tag.first = tag.first.min(tag.last);
    }
    Ok((reader.file, reader.timeline))
}

impl<'a> Reader<'a> {
    fn frame(&mut self, mut frame: Bytes<'a>, default_time: u16) -> Result<()> {
        if frame.u16()? != 0xf1fa {
            return Err(damaged("there is no frame here"));
        }
        let (few_chunks, time) = (frame.u16()?, frame.u16()?);
        frame.take(2)?;
        let many_chunks = frame.u32()?;
        for _ in 0..if many_chunks == 0 {
            few_chunks.into()
        } else {
            many_chunks
        } {
            let chunk = &mut frame.block()?;
            match chunk.u16()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, |level| level)?,
                0x0011 if !self.has_new_palette => {
                    self.old_palette(chunk, |level| level << 2 | level >> 4)?
                }
                0x2004 => self.layer(chunk)?,
                0x2005 => self.cel(chunk)?,
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(chunk)?,
                0x2021 => self.old_slices(chunk)?,
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {} // user data, colour profiles, and whatever comes next
            }
        }
        let time = if time == 0 { default_time } else { time };
        self.timeline.milliseconds.push(time.into());
        self.file.frames.push(Frame {
            palette: self.palette.clone(),
            cels: std::mem::take(&mut self.cels),
        });
        Ok(())
    }

    fn set_color(&mut self, index: u32, color: Pixel) {
        if let Some(entry) = Rc::make_mut(&mut self.palette).get_mut(index as usize) {
            *entry = color;
        }
    }

    fn old_palette(&mut self, chunk: &mut Bytes, widen: fn(u8) -> u8) -> Result<()> {
        let mut first = 0;
        for _ in 0..chunk.u16()? {
            first += u32::from(chunk.u8()?);
            // A count of 0 means 256.
            let last = first + u32::from(chunk.u8()?.wrapping_sub(1));
            for index in first..=last {
                let rgb = chunk.take(3)?;
                self.set_color(index, [widen(rgb[0]), widen(rgb[1]), widen(rgb[2]), 255]);
            }
        }
        Ok(())
    }

    fn palette(&mut self, chunk: &mut Bytes) -> Result<()> {
        self.has_new_palette = true;
        let (_size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.take(8)?;
        for index in first..=last {
            let named = chunk.u16()? & 1 != 0;
            self.set_color(index, chunk.u32()?.to_le_bytes());
            if named {
                chunk.text()?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, chunk: &mut Bytes) -> Result<()> {
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.take(4)?;
        let (mode, opacity) = (Mode::numbered(chunk.u16()?), chunk.u8()?);
        chunk.take(3)?;
        let name = chunk.text()?;
        let tileset = if kind == 2 { Some(chunk.u32()?) } else { None };
        if tileset.is_some_and(|id| !self.file.tilesets.contains_key(&id)) {
            return Err(format!(
                "the tileset of the layer `{name}` is not in this file"
            ));
        }
        let layers = &mut self.file.layers;
        if layers.len() == MAX_LAYERS || depth > MAX_DEPTH {
            return Err(format!(
                "the limit is {MAX_LAYERS} layers, in groups {MAX_DEPTH} deep"
            ));
        }
        let parent = layers.iter().rposition(|other| other.depth < depth);
        let order = if self.file.blends_groups {
            layers.iter().filter(|other| other.parent == parent).count()
        } else {
            layers.len()
        };
        let (visible, background, reference) = (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);
        layers.push(Layer {
            shown: visible && !reference && parent.is_none_or(|parent| layers[parent].shown),
            background,
            group: kind == 1,
            parent,
            depth,
            order: order as i32,
            mode: if background { Mode::Normal } else { mode },
            opacity: if self.has_opacity && !background {
                opacity
            } else {
                255
            },
            tileset,
        });
        Ok(())
    }

    fn cel(&mut self, chunk: &mut Bytes<'a>) -> Result<()> {
        let layer = usize::from(chunk.u16()?);
        let position = ivec2(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?.into());
        chunk.take(5)?;
        if !self
            .file
            .layers
            .get(layer)
            .is_some_and(|layer| layer.shown && !layer.group)
        {
            return Ok(());
        }
        let (size, content, data) = match kind {
            0 => (chunk.size()?, Content::Raw, chunk.0),
            1 => {
                let linked = self.file.frames.get(usize::from(chunk.u16()?));
                let Some(linked) = linked.and_then(|frame| frame.cels.get(&layer)) else {
                    return Ok(());
                };
                (linked.size, linked.content, linked.data)
            }
            2 => (chunk.size()?, Content::Compressed, chunk.0),
            3 => (chunk.size()?, Content::Tiles(tile_bits(chunk)?), chunk.0),
            _ => {
                return Err(
                    "a kind of cel is unknown; export the sprite as a sheet with JSON".into(),
                );
            }
        };
        if area(size) > MAX_PIXELS {
            return Err(format!(
                "a cel is {}x{}; the limit is {MAX_PIXELS} pixels",
                size.x, size.y
            ));
        }
        if area(size) > 0 {
            self.cels.insert(
                layer,
                Cel {
                    position,
                    opacity,
                    z_index,
                    size,
                    content,
                    data,
                },
            );
        }
        Ok(())
    }

    fn tileset(&mut self, chunk: &mut Bytes) -> Result<()> {
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size = chunk.size()?;
        chunk.take(16)?;
        chunk.text()?;
        let (external, embedded) = (flags & 1 != 0, flags & 2 != 0);
        if !embedded || area(tile_size) == 0 {
            return Ok(());
        }
        let pixels = area(tile_size) * u64::from(count);
        self.tileset_pixels = self.tileset_pixels.saturating_add(pixels);
        if self.tileset_pixels > MAX_PIXELS {
            return Err(format!(
                "the tilesets are too large; the limit is {MAX_PIXELS} pixels"
            ));
        }
        let length = pixels as usize * self.file.colors.bytes_per_pixel();
        let mut pixels = Vec::new();
        if count > 0 {
            chunk.take(if external { 12 } else { 4 })?;
            pixels = inflate(chunk.0, length)?;
        }
        let zero_is_empty = flags & 4 != 0;
        self.file.tilesets.insert(
            id,
            Tileset {
                tile_size,
                zero_is_empty,
                pixels,
            },
        );
        Ok(())
    }

    fn tags(&mut self, chunk: &mut Bytes) -> Result<()> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (first, last) = (chunk.u16()?.into(), chunk.u16()?.into());
            let (direction, repeats) = (chunk.u8()?, chunk.u16()?.into());
            chunk.take(10)?;
            self.timeline.tags.push(Tag {
                name: chunk.text()?,
                first,
                last,
                reverse: matches!(direction, 1 | 3),
                ping_pong: matches!(direction, 2 | 3),
                repeats,
            });
        }
        Ok(())
    }

    fn old_slices(&mut self, chunk: &mut Bytes) -> Result<()> {
        let count = chunk.u32()?;
        chunk.take(8)?;
        (0..count).try_for_each(|_| self.slice(chunk))
    }

    fn slice(&mut self, chunk: &mut Bytes) -> Result<()> {
        let (count, flags, _reserved) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let (nine_patch, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
        let name = chunk.text()?;
        let point = |chunk: &mut Bytes| Result::Ok(vec2(chunk.i32()? as f32, chunk.i32()? as f32));
        let rect = |chunk: &mut Bytes| {
            let (corner, size) = (point(chunk)?, point(chunk)?);
            Result::Ok(Rect::new(corner.x, corner.y, size.x, size.y))
        };
        let mut keys = Vec::new();
        for _ in 0..count {
            keys.push(SliceKey {
                frame: chunk.u32()?,
                bounds: rect(chunk)?,
                center: if nine_patch { Some(rect(chunk)?) } else { None },
                pivot: if has_pivot { Some(point(chunk)?) } else { None },
            });
        }
        self.timeline.slices.push(Slice { name, keys });
        Ok(())
    }
}

fn tile_bits(chunk: &mut Bytes) -> Result<TileBits> {
    if chunk.u16()? != 32 {
        return Err(damaged("a tilemap's cells are not 32 bits"));
    }
    let bits = TileBits {
        id: chunk.u32()?,
        flip_x: chunk.u32()?,
        flip_y: chunk.u32()?,
        transpose: chunk.u32()?,
    };
    chunk.take(10)?;
    Ok(bits)
}
