//! The cells of a tile layer, and the ways that Tiled encodes them.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use macroquad::prelude::ivec2;

use super::element::Element;
use crate::grid::Area;
use crate::order::sorted;
use crate::read::limits::CELL_RANGE;
use tickquad_base::assets::decode::Decoders;
use tickquad_base::error::Result;

/// A rectangle of a layer's cells, not yet decoded.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub area: Area,
    /// The `<data>`, and either that again or one of its chunks.
    data: Element<'a>,
    pub element: Element<'a>,
}

/// Reads the place and size of a `<map>`, `<layer>` or `<chunk>`.
pub fn read_area(element: Element) -> Result<Area> {
    let number = |name| element.text(name).and_then(|text| text.trim().parse().ok());
    for (place, side) in [("x", "width"), ("y", "height")] {
        let [start, length]: [f64; 2] = [place, side].map(|name| number(name).unwrap_or(0.0));
        if start.abs().max(start + length) > CELL_RANGE.into() {
            return Err(element.error(format!(
                "the map is too large: the limit is {CELL_RANGE} cells from its origin"
            )));
        }
    }
    let place = |name| element.int(name, -CELL_RANGE..=CELL_RANGE, Some(0));
    let side = |name| element.int(name, 0..=2 * CELL_RANGE, None);
    let start = ivec2(place("x")?, place("y")?);
    let end = start + ivec2(side("width")?, side("height")?);
    Ok(Area { start, end })
}

/// The blocks of a `<layer>` that have cells.
pub fn blocks(layer: Element) -> Result<Vec<Block>> {
    let Some(data) = layer.child("data") else {
        return Ok(Vec::new());
    };
    let mut blocks = Vec::new();
    for element in data.all("chunk") {
        let area = read_area(element)?;
        blocks.push(Block {
            area,
            data,
            element,
        });
    }
    if blocks.is_empty() && (data.child("tile").is_some() || !data.content().trim().is_empty()) {
        let (area, element) = (read_area(layer)?, data);
        blocks.push(Block {
            area,
            data,
            element,
        });
    }
    blocks.retain(|block| block.area.count() > 0);
    // From left to right, a row only ever grows at its end.
    Ok(sorted(&blocks, |block| block.area.start.x.into()))
}

impl Block<'_> {
    /// Its global tile ids, row by row.
    pub fn decode(self, decoders: &Decoders) -> Result<Vec<u32>> {
        decode(
            self.data,
            self.element,
            self.area.count() as usize,
            decoders,
        )
    }
}

const CHANGE_FORMAT: &str =
    "in Tiled's Map Properties, set Tile Layer Format to CSV or Base64 (zlib compressed)";

/// The `count` ids in `block`, which is `data` itself or one of its chunks.
fn decode(data: Element, block: Element, count: usize, decoders: &Decoders) -> Result<Vec<u32>> {
    let ids = match data.text("encoding") {
        None => {
            let ids = block.all("tile").map(|t| Ok(t.id("gid")?.unwrap_or(0)));
            ids.collect::<Result<_>>()?
        }
        Some("csv") => decode_csv(block)?,
        Some("base64") => decode_base64(data, block, count, decoders)?,
        Some(other) => {
            let message = format!("{other:.60} layers are not supported: {CHANGE_FORMAT}");
            return Err(data.error(message));
        }
    };
    if ids.len() == count {
        return Ok(ids);
    }
    let found = if ids.len() > count { "more" } else { "fewer" };
    Err(block.error(format!(
        "the layer's data has {found} than the {count} cells that its size calls for"
    )))
}

fn decode_csv(block: Element) -> Result<Vec<u32>> {
    let mut ids = Vec::new();
    for (line, text) in block.content().lines().enumerate() {
        for id in text.split(',').map(str::trim).filter(|id| !id.is_empty()) {
            let wrong = |_| {
                let error = block.error(format!("\"{id:.60}\" is not a tile id"));
                error.at_line(block.place().line() + line)
            };
            ids.push(id.parse().map_err(wrong)?);
        }
    }
    Ok(ids)
}

fn decode_base64(
    data: Element,
    block: Element,
    count: usize,
    decoders: &Decoders,
) -> Result<Vec<u32>> {
    let damaged = |cause: String| block.error(format!("the layer's data is damaged: {cause}"));
    let packed = base64_content(block)?;
    let reader: Box<dyn Read> = match data.text("compression") {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => decoders.unzstd(&packed).map_err(damaged)?,
        Some(other) => {
            let message = format!("{other:.60} layers are not supported: {CHANGE_FORMAT}");
            return Err(data.error(message));
        }
    };
    // One cell too many is enough to tell that the data is too long.
    let mut bytes = Vec::new();
    let read = reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes);
    read.map_err(|error| damaged(error.to_string()))?;
    let (ids, _) = bytes.as_chunks();
    Ok(ids.iter().map(|&id| u32::from_le_bytes(id)).collect())
}

pub fn base64_content(element: Element) -> Result<Vec<u8>> {
    let mut text = element.content().into_bytes();
    text.retain(|byte| !byte.is_ascii_whitespace());
    let damaged = |cause| element.error(format!("the Base64 data is damaged: {cause}"));
    STANDARD.decode(text).map_err(damaged)
}
