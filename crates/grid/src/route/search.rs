//! The search behind paths and flows: A*, which with no target is Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use macroquad::prelude::{IVec2, ivec2};

use super::steps::Steps;
use crate::grid::Area;

pub const UNREACHED: u32 = u32::MAX;

/// The memory of a search, which a map keeps for the next one.
#[doc(hidden)]
#[derive(Default)]
pub struct Search {
    window: Area,
    nodes: Vec<Node>,
    /// Counts the searches, so that the nodes need no clearing between them.
    round: u32,
    /// Each holds the estimate of the whole way, that of the rest, and the node. No two are equal,
    /// so the order owes nothing to how the heap is written.
    open: BinaryHeap<Reverse<u128>>,
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    round: u32,
    /// What the best known way between here and a source costs, and the next node on it.
    pub total: u32,
    pub parent: u32,
    /// What entering costs, or 0 if nothing can.
    toll: u8,
    is_done: bool,
}

impl Search {
    /// Spreads from the sources, and returns the node of `target` or of the nearest cell to it.
    /// With no target it reaches all that it can, and counts the costs of walking back.
    pub(super) fn run(
        &mut self,
        window: Area,
        steps: Steps,
        toll: &dyn Fn(IVec2) -> u8,
        sources: &[IVec2],
        target: Option<IVec2>,
    ) -> Option<usize> {
        self.begin(window);
        let rest = |cell| target.map_or(0, |target| steps.distance(cell, target));
        for &cell in sources {
            if let Some(index) = self.meet(cell, toll) {
                self.reach(index, index, 0, rest(cell));
            }
        }
        let mut nearest = None;
        while let Some(Reverse(key)) = self.open.pop() {
            let index = key as u32 as usize;
            let (here, cell) = (self.nodes[index], self.cell(index));
            if here.is_done {
                continue;
            }
            self.nodes[index].is_done = true;
            if let Some(target) = target {
                let this = (steps.miss(cell, target), here.total, index);
                nearest = Some(nearest.map_or(this, |best| this.min(best)));
                if cell == target {
                    break;
                }
            }
            let mut open_ways = 0;
            for way in 0..steps.count {
                let (length, between) = steps.length_and_between(way);
                if open_ways & between != between {
                    continue;
                }
                let next = steps.after(cell, way);
                let Some(other) = self.meet(next, toll) else {
                    continue;
                };
                let there = self.nodes[other];
                open_ways |= u8::from(there.toll != 0) << way;
                let paid = if target.is_some() { there } else { here };
                let total = (here.total).saturating_add(length * u32::from(paid.toll.max(1)));
                if there.toll != 0 && total < there.total {
                    self.reach(other, index, total, rest(next));
                }
            }
        }
        nearest.map(|(_, _, index)| index)
    }

    /// A node that the last search reached.
    pub(super) fn reached(&self, index: usize) -> Option<Node> {
        Some(self.nodes[index]).filter(|node| node.round == self.round && node.is_done)
    }

    #[inline(always)]
    pub(super) fn cell(&self, index: usize) -> IVec2 {
        let (start, width) = (self.window.start, self.window.end.x - self.window.start.x);
        ivec2(
            start.x + index as i32 % width,
            start.y + index as i32 / width,
        )
    }

    fn begin(&mut self, window: Area) {
        if self.round == u32::MAX {
            *self = Self::default();
        }
        let count = self.nodes.len().max(window.count() as usize);
        self.nodes.resize(count, Node::default());
        self.open.clear();
        (self.window, self.round) = (window, self.round + 1);
    }

    /// A cell's node. Its toll is asked for once in a search.
    #[inline(always)]
    fn meet(&mut self, cell: IVec2, toll: &dyn Fn(IVec2) -> u8) -> Option<usize> {
        let index = self.window.index(cell)?;
        let node = &mut self.nodes[index];
        if node.round != self.round {
            (node.round, node.total) = (self.round, UNREACHED);
            (node.toll, node.is_done) = (toll(cell), false);
        }
        Some(index)
    }

    #[inline(always)]
    fn reach(&mut self, index: usize, parent: usize, total: u32, rest: u32) {
        (self.nodes[index].total, self.nodes[index].parent) = (total, parent as u32);
        let whole = u128::from(total) + u128::from(rest);
        let key = whole << 64 | u128::from(rest) << 32 | index as u128;
        self.open.push(Reverse(key));
    }
}
