//! What the game has traced and graphed, by tick.

use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tickquad_record::trace::Traced;

const MOST_LINES: usize = 24;
/// An hour, at the usual rate. Later ticks take the places of earlier ones.
const TICKS_KEPT: u64 = 216_000;

#[derive(Default)]
pub struct Traces {
    pub lines: Vec<Line>,
    /// The looped stretch as it went before the last edit.
    pub before: Rc<Vec<Line>>,
}

/// A trail of points, or a graph of their `y`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    pub is_graph: bool,
    /// Which of a tick's calls with this name it follows.
    pub nth: usize,
    first: u64,
    /// Each value with its tick. No value has tick 0, which marks a free place.
    slots: Vec<(u32, Vec2)>,
}

impl Line {
    /// What the tick that brought the count to `tick` traced.
    pub fn at(&self, tick: u64) -> Option<Vec2> {
        let slot = tick.checked_sub(self.first)? % TICKS_KEPT;
        let &(at, value) = self.slots.get(slot as usize)?;
        (at != 0 && u64::from(at) == tick).then_some(value)
    }

    fn set(&mut self, tick: u64, value: Vec2) {
        let slot = ((tick - self.first) % TICKS_KEPT) as usize;
        if slot >= self.slots.len() {
            self.slots.resize(slot + 1, (0, Vec2::ZERO));
        }
        self.slots[slot] = (tick as u32, value);
    }

    fn follows(&self, name: &str, is_graph: bool, nth: usize) -> bool {
        self.nth == nth && self.is_graph == is_graph && self.name == name
    }

    fn empty(name: &str, is_graph: bool, nth: usize, first: u64) -> Self {
        Self {
            name: name.into(),
            is_graph,
            nth,
            first,
            slots: Vec::new(),
        }
    }
}

impl Traces {
    pub fn record(&mut self, tick: u64, traced: &[Traced]) {
        let traced = &traced[..traced.len().min(MOST_LINES)];
        for (index, new) in traced.iter().enumerate() {
            let is_alike = |old: &&Traced| old.is_graph == new.is_graph && old.name == new.name;
            let nth = traced[..index].iter().filter(is_alike).count();
            let is_its = |line: &Line| line.follows(&new.name, new.is_graph, nth);
            let found = self.lines.iter().position(is_its);
            if found.is_none() && self.lines.len() < MOST_LINES {
                (self.lines).push(Line::empty(&new.name, new.is_graph, nth, 0));
            }
            let line = self.lines.iter_mut().find(|line| is_its(line));
            if let Some(line) = line.filter(|_| new.value.is_finite()) {
                line.set(tick, new.value);
            }
        }
    }

    pub fn forget_after(&mut self, tick: u64) {
        for slot in self.lines.iter_mut().flat_map(|line| &mut line.slots) {
            if u64::from(slot.0) > tick {
                slot.0 = 0;
            }
        }
    }

    /// Keeps these ticks, to show beside what an edit makes of them.
    pub fn keep_as_before(&mut self, from: u64, to: u64) {
        let part = |line: &Line| {
            let mut part = Line::empty(&line.name, line.is_graph, line.nth, from);
            for tick in from..=to {
                line.at(tick).inspect(|&value| part.set(tick, value));
            }
            part
        };
        self.before = Rc::new(self.lines.iter().map(part).collect());
    }

    /// What `line` was before the last edit.
    pub fn before(&self, line: &Line) -> Option<&Line> {
        let mut before = self.before.iter();
        before.find(|old| old.follows(&line.name, line.is_graph, line.nth))
    }
}
