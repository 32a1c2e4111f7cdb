//! Moves a box against the solid cells of an orthogonal map.
//!
//! The box follows its true path, from one grid line to the next. Each time its leading edge is
//! about to cross a line, the cells beyond decide whether that axis stops.

use std::ops::RangeInclusive;

use macroquad::prelude::{Rect, Vec2, ivec2};

use super::{Slide, skin};
use crate::terrain::Terrain;

impl Terrain {
    pub(super) fn slide_by_walls(&self, rect: Rect, motion: Vec2) -> Slide {
        let mut axes = [0, 1].map(|axis| Axis::new(self, axis, rect, motion));
        self.back_out(&mut axes);
        self.sweep(&mut axes);
        self.settle(&mut axes);
        let mut moved = rect;
        moved.move_to(Vec2::new(axes[0].start, axes[1].start));
        Slide::new(moved, axes.map(|axis| axis.stopped))
    }

    /// Stops a box whose front is already in a wall, like one placed a little into the floor.
    fn back_out(&self, axes: &mut [Axis; 2]) {
        for axis in [1, 0] {
            let across = axes[1 - axis].covered(axes[1 - axis].skin);
            let this = &mut axes[axis];
            let behind = this.lead - this.motion.signum() as i32;
            if this.motion != 0.0
                && this.covered(this.skin).contains(&behind)
                && self.any_solid(axis, this.lead, across.clone())
                && !self.any_solid(axis, behind, across)
            {
                this.stop_before(this.lead);
            }
        }
    }

    fn sweep(&self, axes: &mut [Axis; 2]) {
        loop {
            let (axis, (time, line)) = match [axes[0].next_line(), axes[1].next_line()] {
                [Some(x), Some(y)] if y.0 < x.0 => (1, y),
                [Some(x), _] => (0, x),
                [None, Some(y)] => (1, y),
                [None, None] => break,
            };
            if self.any_solid(axis, line, axes[1 - axis].lines_at(time.max(0.0))) {
                axes[axis].stop_before(line);
            } else {
                axes[axis].lead = line;
            }
        }
        for axis in axes {
            let end = (f64::from(axis.start) + axis.motion) as f32;
            axis.start = end.clamp(f32::MIN, f32::MAX);
            axis.motion = 0.0;
        }
    }

    /// Takes the box out of any wall that it overlaps by no more than its skin.
    fn settle(&self, axes: &mut [Axis; 2]) {
        for axis in 0..2 {
            // The second axis also sees the cells that only a corner touches.
            let across = axes[1 - axis].covered(if axis == 0 { axes[1].skin } else { 0.0 });
            let this = &mut axes[axis];
            let (outer, inner) = (this.covered(0.0), this.covered(this.skin));
            for (line, side) in [(*outer.start(), -1), (*outer.end(), 1)] {
                if !inner.contains(&line) && self.any_solid(axis, line, across.clone()) {
                    this.touch(line, side);
                }
            }
        }
    }

    /// Whether part of a column (for axis 0) or of a row (for axis 1) has a solid cell.
    fn any_solid(&self, axis: usize, line: i32, mut across: RangeInclusive<i32>) -> bool {
        across.any(|at| self.is_solid([ivec2(line, at), ivec2(at, line)][axis]))
    }
}

/// The box along one axis. A *line* is a column or a row of cells.
struct Axis {
    start: f32,
    size: f32,
    motion: f64,
    tile: f64,
    /// Where line 0 starts.
    origin: f64,
    skin: f64,
    /// The map's first and last lines.
    first: i32,
    last: i32,
    /// The farthest line that the box has entered.
    lead: i32,
    /// The direction in which it met a wall, or 0.
    stopped: i32,
}

impl Axis {
    fn new(map: &Terrain, axis: usize, rect: Rect, motion: Vec2) -> Self {
        let tile = f64::from(map.lattice.size[axis]);
        let (first, last) = (map.area.start[axis], map.area.end[axis] - 1);
        let (skin, motion) = (skin(map, axis), motion[axis]);
        let mut this = Self {
            start: rect.point()[axis],
            size: rect.size()[axis].max(4.0 * skin as f32),
            motion: motion.into(),
            tile,
            origin: map.lattice.origin[axis].into(),
            skin,
            first,
            last,
            lead: 0,
            stopped: 0,
        };
        let (low, high) = this.covered(skin).into_inner();
        this.lead = if motion > 0.0 { high } else { low };
        this
    }

    /// The lines between two positions. All that is off the map counts as one line on each side.
    fn lines(&self, from: f64, to: f64) -> RangeInclusive<i32> {
        let limit = |line: f64| (line as i32).clamp(self.first - 1, self.last + 1);
        let (from, to) = (from - self.origin, to - self.origin);
        limit((from / self.tile).floor())..=limit((to / self.tile).ceil() - 1.0)
    }

    /// Where a line starts.
    fn edge(&self, line: i32) -> f64 {
        f64::from(line) * self.tile + self.origin
    }

    /// The far edge, rounded as `Rect::right` and `Rect::bottom` round it.
    fn end(&self) -> f64 {
        f64::from(self.start + self.size)
    }

    /// The lines under the box before it moves, leaving out a margin.
    fn covered(&self, margin: f64) -> RangeInclusive<i32> {
        self.lines(f64::from(self.start) + margin, self.end() - margin)
    }

    /// The lines under the box at a time from 0 to 1. The leading one is remembered rather than
    /// computed, so that crossing a corner exactly cannot miss the cell behind it.
    fn lines_at(&self, time: f64) -> RangeInclusive<i32> {
        let moved = self.motion * time;
        let (from, to) = (f64::from(self.start) + moved, self.end() + moved);
        let (low, high) = self.lines(from + self.skin, to - self.skin).into_inner();
        if self.motion > 0.0 {
            low.min(self.lead)..=self.lead
        } else if self.motion < 0.0 {
            self.lead..=high.max(self.lead)
        } else {
            low..=high
        }
    }

    /// When the box enters its next line of the map, and which that is.
    fn next_line(&self) -> Option<(f64, i32)> {
        let (line, distance) = if self.motion > 0.0 && self.lead < self.last {
            (self.lead + 1, self.edge(self.lead + 1) - self.end())
        } else if self.motion < 0.0 && self.lead > self.first {
            (self.lead - 1, self.edge(self.lead) - f64::from(self.start))
        } else {
            return None;
        };
        let time = distance / self.motion;
        (time < 1.0).then_some((time, line))
    }

    fn stop_before(&mut self, line: i32) {
        self.stopped = if self.motion > 0.0 { 1 } else { -1 };
        self.motion = 0.0;
        self.touch(line, self.stopped);
    }

    /// Puts one side of the box against a line, never into it.
    fn touch(&mut self, line: i32, side: i32) {
        if side < 0 {
            self.start = self.edge(line + 1) as f32;
            return;
        }
        let wall = self.edge(line) as f32;
        self.start = wall - self.size;
        if self.start + self.size > wall {
            self.start = self.start.next_down();
        }
    }
}
