//! Rectangles of cells, and the numbers in them.

use std::rc::Rc;

use macroquad::prelude::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

/// The cells from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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

    /// The part that is in `other`, which may be empty.
    pub fn within(self, other: Self) -> Self {
        let start = self.start.max(other.start);
        let end = self.end.min(other.end).max(start);
        Self { start, end }
    }

    /// A cell's number, counted row by row.
    #[inline(always)]
    pub fn index(self, cell: IVec2) -> Option<usize> {
        // A cell before the start wraps round to far past the end.
        let x = cell.x.wrapping_sub(self.start.x) as u32 as usize;
        let y = cell.y.wrapping_sub(self.start.y) as u32 as usize;
        let (width, height) = (self.end.x - self.start.x, self.end.y - self.start.y);
        (x < width as usize && y < height as usize).then(|| y * width as usize + x)
    }

    pub fn of_size(size: IVec2) -> Self {
        Self {
            start: IVec2::ZERO,
            end: size,
        }
    }

    pub fn count(self) -> u64 {
        self.size().x as u64 * self.size().y as u64
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let row = move |y| (self.start.x..self.end.x).map(move |x| ivec2(x, y));
        (self.start.y..self.end.y).flat_map(row)
    }
}

/// Numbers in cells, with 0 for an empty one. Each row is stored from its first tile to its last,
/// so the empty space of an infinite map costs little. A clone shares the rows that it leaves alone.
#[derive(Clone, Default)]
pub struct Grid {
    top: i32,
    rows: Rc<Vec<Row>>,
}

#[derive(Clone, Default)]
struct Row {
    left: i32,
    cells: Rc<Vec<u32>>,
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

    /// Whether nothing was ever written.
    pub fn is_blank(&self) -> bool {
        self.rows.is_empty()
    }

    /// The stored parts of the rows within `area`, each with the cell where it starts.
    pub fn rows(&self, area: Area) -> impl DoubleEndedIterator<Item = (IVec2, &[u32])> {
        let (first, rows) = clip(&self.rows, self.top, area.start.y, area.end.y);
        rows.iter().enumerate().map(move |(index, row)| {
            let (left, cells) = clip(&row.cells[..], row.left, area.start.x, area.end.x);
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

    /// Each cell that is not empty, with its number.
    pub fn filled(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let rows = self.rows.iter().zip(self.top..);
        rows.flat_map(|(row, y)| {
            let cells = row.cells.iter().zip(row.left..);
            cells.filter_map(move |(&number, x)| (number != 0).then_some((ivec2(x, y), number)))
        })
    }

    /// Like [`write`](Self::write), for one cell.
    pub fn set(&mut self, cell: IVec2, number: u32) -> u64 {
        if self.get(cell) == number {
            return 0;
        }
        self.write(cell, &[number])
    }

    /// Puts numbers in a row, from a cell rightwards. Returns the memory that the gaps took which
    /// this had to fill, in cells.
    pub fn write(&mut self, from: IVec2, numbers: &[u32]) -> u64 {
        let rows = Rc::make_mut(&mut self.rows);
        let new_rows = grow(rows, &mut self.top, from.y, 1);
        let row = &mut rows[(from.y - self.top) as usize];
        let cells = Rc::make_mut(&mut row.cells);
        let new_cells = grow(cells, &mut row.left, from.x, numbers.len());
        cells[(from.x - row.left) as usize..][..numbers.len()].copy_from_slice(numbers);
        new_rows as u64 * ROW_COST + new_cells.saturating_sub(numbers.len()) as u64
    }
}

/// Makes `items`, numbered from `base`, include `count` from `first`. Returns how many it added.
fn grow<T: Clone + Default>(items: &mut Vec<T>, base: &mut i32, first: i32, count: usize) -> usize {
    let before = items.len();
    if items.is_empty() {
        *base = first;
    } else if first < *base {
        let missing = (*base - first) as usize;
        items.resize(before + missing, T::default());
        items.rotate_right(missing);
        *base = first;
    }
    let end = (first - *base) as usize + count;
    if end > items.len() {
        items.resize(end, T::default());
    }
    items.len() - before
}

/// The `items`, numbered from `base`, that lie in `from..to`, and the number of the first.
fn clip<T>(items: &[T], base: i32, from: i32, to: i32) -> (i32, &[T]) {
    let from = from.saturating_sub(base).clamp(0, items.len() as i32);
    let to = to.saturating_sub(base).clamp(from, items.len() as i32);
    (base + from, &items[from as usize..to as usize])
}
