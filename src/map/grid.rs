//! The cells of a tile layer, and the five ways that Tiled encodes them.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use macroquad::prelude::{IVec2, ivec2};

use super::limits::{Budget, CELL_RANGE};
use super::order::sorted;
use super::xml::Element;
use crate::error::Result;

/// The cells from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub start: IVec2,
    pub end: IVec2,
}

impl Area {
    pub fn size(self) -> IVec2 {
        self.end - self.start
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.start).all() && cell.cmplt(self.end).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// Reads the place and size of a `<map>`, `<layer>` or `<chunk>`.
    pub fn read(element: Element) -> Result<Self> {
        let place = |name| element.int(name, -CELL_RANGE..=CELL_RANGE, Some(0));
        let side = |name, start: i32| element.int(name, 0..=CELL_RANGE - start, None);
        let start = ivec2(place("x")?, place("y")?);
        let end = start + ivec2(side("width", start.x)?, side("height", start.y)?);
        Ok(Self { start, end })
    }

    fn count(self) -> u64 {
        self.size().x as u64 * self.size().y as u64
    }
}

/// Numbers in cells, with 0 for an empty one. Each row is stored from its first tile to its last,
/// so the empty space of an infinite map costs little.
#[derive(Clone, Default)]
pub struct Grid {
    top: i32,
    rows: Vec<Row>,
}

#[derive(Clone, Default)]
struct Row {
    left: i32,
    cells: Vec<u32>,
}

/// The memory of a row with nothing in it, in cells.
const ROW_COST: u64 = 8;

impl Grid {
    pub fn get(&self, cell: IVec2) -> u32 {
        // A cell before the start wraps round to an index far past the end.
        let row = self.rows.get(cell.y.wrapping_sub(self.top) as usize);
        let value = row.and_then(|row| row.cells.get(cell.x.wrapping_sub(row.left) as usize));
        value.copied().unwrap_or(0)
    }

    /// The stored parts of the rows within `area`, each with the cell where it starts.
    pub fn rows(&self, area: Area) -> impl DoubleEndedIterator<Item = (IVec2, &[u32])> {
        let (first, rows) = clip(&self.rows, self.top, area.start.y, area.end.y);
        rows.iter().enumerate().map(move |(index, row)| {
            let (left, cells) = clip(&row.cells, row.left, area.start.x, area.end.x);
            (ivec2(left, first + index as i32), cells)
        })
    }

    /// Brings `area` into the CPU's cache. The rows of a wide map lie far apart, and here the
    /// waits for them overlap, which they cannot while each row is being drawn.
    pub fn prefetch(&self, area: Area) {
        let mut seen = 0;
        for (_, cells) in self.rows(area) {
            if let [first, .., last] = cells {
                seen |= first | cells[cells.len() / 2] | last;
            }
        }
        std::hint::black_box(seen);
    }

    /// The smallest area that holds every tile.
    pub fn used(&self) -> Option<Area> {
        let rows = self.rows.iter().zip(self.top..);
        rows.filter(|(row, _)| !row.cells.is_empty())
            .map(|(row, y)| Area {
                start: ivec2(row.left, y),
                end: ivec2(row.left + row.cells.len() as i32, y + 1),
            })
            .reduce(Area::union)
    }

    /// Replaces the number in each cell that is not empty.
    pub fn convert(&mut self, mut new: impl FnMut(u32, IVec2) -> Result<u32>) -> Result<()> {
        for (row, y) in self.rows.iter_mut().zip(self.top..) {
            for (value, x) in row.cells.iter_mut().zip(row.left..) {
                if *value != 0 {
                    *value = new(*value, ivec2(x, y))?;
                }
            }
        }
        Ok(())
    }

    /// Reads the global tile ids of a `<layer>`.
    pub fn read(layer: Element, infinite: bool, budget: &mut Budget) -> Result<Self> {
        let Some(data) = layer.child("data") else {
            return Ok(Self::default());
        };
        let mut blocks = Vec::new();
        for chunk in data.all("chunk") {
            blocks.push((Area::read(chunk)?, chunk));
        }
        // An empty layer of an infinite map has neither chunks nor cells.
        let has_cells = || data.child("tile").is_some() || !data.content().trim().is_empty();
        if blocks.is_empty() && (!infinite || has_cells()) {
            blocks.push((Area::read(layer)?, data));
        }
        let Some(whole) = blocks.iter().map(|block| block.0).reduce(Area::union) else {
            return Ok(Self::default());
        };
        budget.spend(whole.size().y as u64 * ROW_COST, layer)?;
        for (area, block) in &blocks {
            budget.spend(area.count(), *block)?;
        }

        let mut grid = Self {
            top: whole.start.y,
            rows: vec![Row::default(); whole.size().y as usize],
        };
        // From left to right, a row only ever grows at its end.
        let blocks = sorted(&blocks, |(area, _)| area.start.x.into());
        for (area, block) in blocks.into_iter().filter(|(area, _)| area.count() > 0) {
            let ids = decode(data, block, area.count() as usize)?;
            let rows = &mut grid.rows[(area.start.y - grid.top) as usize..];
            for (row, ids) in rows.iter_mut().zip(ids.chunks(area.size().x as usize)) {
                row.append(area.start.x, ids, budget, block)?;
            }
        }
        Ok(grid)
    }
}

impl Row {
    fn append(&mut self, x: i32, ids: &[u32], budget: &mut Budget, at: Element) -> Result<()> {
        let first = ids.iter().position(|&id| id != 0);
        let Some((first, last)) = first.zip(ids.iter().rposition(|&id| id != 0)) else {
            return Ok(());
        };
        let x = x + first as i32;
        if self.cells.is_empty() {
            self.left = x;
        }
        let gap = u64::try_from(x - self.left - self.cells.len() as i32);
        budget.spend(gap.map_err(|_| at.error("two chunks overlap"))?, at)?;
        self.cells.resize((x - self.left) as usize, 0);
        self.cells.extend_from_slice(&ids[first..=last]);
        Ok(())
    }
}

/// The `items`, numbered from `base`, that lie in `from..to`, and the number of the first.
fn clip<T>(items: &[T], base: i32, from: i32, to: i32) -> (i32, &[T]) {
    let from = from.saturating_sub(base).clamp(0, items.len() as i32);
    let to = to.saturating_sub(base).clamp(from, items.len() as i32);
    (base + from, &items[from as usize..to as usize])
}

const CHANGE_FORMAT: &str =
    "in Tiled's Map Properties, set Tile Layer Format to CSV or Base64 (zlib compressed)";

/// The `count` ids in `block`, which is `data` itself or one of its chunks.
fn decode(data: Element, block: Element, count: usize) -> Result<Vec<u32>> {
    let ids = match data.text("encoding") {
        None => {
            let ids = block.all("tile").map(|t| Ok(t.id("gid")?.unwrap_or(0)));
            ids.collect::<Result<_>>()?
        }
        Some("csv") => decode_csv(block)?,
        Some("base64") => decode_base64(data, block, count)?,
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
            let wrong = |_| block.error_below(line, format!("\"{id:.60}\" is not a tile id"));
            ids.push(id.parse().map_err(wrong)?);
        }
    }
    Ok(ids)
}

fn decode_base64(data: Element, block: Element, count: usize) -> Result<Vec<u32>> {
    let damaged = |cause: String| block.error(format!("the layer's data is damaged: {cause}"));
    let mut text = block.content().into_bytes();
    text.retain(|byte| !byte.is_ascii_whitespace());
    let packed = STANDARD.decode(text).map_err(|e| damaged(e.to_string()))?;
    let reader: Box<dyn Read> = match data.text("compression") {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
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
