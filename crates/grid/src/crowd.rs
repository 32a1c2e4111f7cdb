//! Finding what is near a point, among thousands of things.

use macroquad::prelude::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

/// A far outlier must not make the cells huge, so those past the side of the grid wrap round.
const MOST_SIDE: i32 = 256;

/// Many points, sorted so that those near a place are found quickly.
///
/// Fill it once in each tick, after things have moved. It answers with their indices.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Crowd {
    points: Vec<Vec2>,
    /// Each point with its index, cell after cell, and where each cell starts in that.
    sorted: Vec<(Vec2, u32)>,
    starts: Vec<u32>,
    /// Cells along a side of the grid, which is a power of two, and cells in a pixel.
    side: i32,
    scale: f32,
}

impl Crowd {
    /// Replaces the points. `radius` is the one that you ask about most. Any other works too.
    pub fn fill(&mut self, radius: f32, points: impl IntoIterator<Item = Vec2>) {
        self.points.clear();
        self.points.extend(points);
        self.sort(radius);
    }

    /// The index of each point within `radius` of `center`. The same points give the same order.
    pub fn near(&self, center: Vec2, radius: f32) -> Near<'_> {
        let first = self.cell(center - radius);
        let last = self.cell(center + radius);
        let count = last.saturating_sub(first).saturating_add(IVec2::ONE);
        let is_empty = radius < 0.0 || self.sorted.is_empty();
        Near {
            crowd: self,
            center,
            reach: radius * radius,
            first,
            count: count.min(IVec2::splat(if is_empty { 0 } else { self.side })),
            next: IVec2::ZERO,
            run: &[],
        }
    }

    /// The index of the nearest point within `radius` of `center`. Of equals, it is the lowest.
    pub fn nearest(&self, center: Vec2, radius: f32) -> Option<usize> {
        let (mut near, mut best) = (self.near(center, radius), None);
        while let Some((point, index)) = near.next_point() {
            let this = (point.distance_squared(center), index as usize);
            if best.is_none_or(|best| this < best) {
                best = Some(this);
            }
        }
        best.map(|(_, index)| index)
    }

    /// How the others within `radius` push the point at `index` away: each by 1 when it is on top
    /// of it, down to 0 at that distance. Add it to a velocity, and a crowd does not bunch up.
    ///
    /// # Panics
    /// If there is no such point.
    #[track_caller]
    pub fn push(&self, index: usize, radius: f32) -> Vec2 {
        let center = self.points[index];
        let (mut near, mut push) = (self.near(center, radius), Vec2::ZERO);
        while let Some((point, other)) = near.next_point() {
            let (away, other) = (center - point, other as usize);
            let distance = away.length();
            if distance > 0.0 {
                push += away * (1.0 / distance - 1.0 / radius);
            } else if other != index {
                // Two on one spot part in opposite directions.
                let way = Vec2::from_angle((index + other) as f32);
                push += if index < other { way } else { -way };
            }
        }
        push
    }

    /// A counting sort.
    fn sort(&mut self, radius: f32) {
        let side = (self.points.len() * 4).isqrt().next_power_of_two();
        self.side = side.min(MOST_SIDE as usize) as i32;
        self.scale = if radius > 0.0 { 1.0 / radius } else { 1.0 };
        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 1, 0);
        for &point in &self.points {
            let slot = self.slot(self.cell(point));
            self.starts[slot] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.sorted.resize(self.points.len(), (Vec2::ZERO, 0));
        for (index, &point) in self.points.iter().enumerate().rev() {
            let slot = self.slot(self.cell(point));
            self.starts[slot] -= 1;
            self.sorted[self.starts[slot] as usize] = (point, index as u32);
        }
    }

    /// Rounding towards zero makes the cells on the axes wider, which does no harm.
    #[inline(always)]
    fn cell(&self, point: Vec2) -> IVec2 {
        ivec2((point.x * self.scale) as i32, (point.y * self.scale) as i32)
    }

    #[inline(always)]
    fn slot(&self, cell: IVec2) -> usize {
        ((cell.y & (self.side - 1)) * self.side + (cell.x & (self.side - 1))) as usize
    }
}

/// The indices that [`Crowd::near`] finds.
pub struct Near<'a> {
    crowd: &'a Crowd,
    center: Vec2,
    /// The square of the radius.
    reach: f32,
    /// The cells to look in, and the next of them, counted from the first.
    first: IVec2,
    count: IVec2,
    next: IVec2,
    /// What is left of the cells in hand.
    run: &'a [(Vec2, u32)],
}

impl Near<'_> {
    #[inline(always)]
    fn next_point(&mut self) -> Option<(Vec2, u32)> {
        loop {
            while let [found, rest @ ..] = self.run {
                self.run = rest;
                let (x, y) = (found.0.x - self.center.x, found.0.y - self.center.y);
                if x * x + y * y <= self.reach {
                    return Some(*found);
                }
            }
            if self.next.y >= self.count.y || self.count.x <= 0 {
                return None;
            }
            // The cells of a row lie together, up to where the grid wraps.
            let (crowd, cell) = (self.crowd, self.first.wrapping_add(self.next));
            let to_edge = crowd.side - (cell.x & (crowd.side - 1));
            let (slot, cells) = (crowd.slot(cell), to_edge.min(self.count.x - self.next.x));
            let (start, end) = (crowd.starts[slot], crowd.starts[slot + cells as usize]);
            self.run = &crowd.sorted[start as usize..end as usize];
            self.next.x += cells;
            if self.next.x == self.count.x {
                self.next = ivec2(0, self.next.y + 1);
            }
        }
    }
}

impl Iterator for Near<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        Some(self.next_point()?.1 as usize)
    }
}
