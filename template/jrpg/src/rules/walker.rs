//! Walking from cell to cell.

use crate::data::place::TILE;
use macroquad::math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use tickquad::{Interpolated, Timer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Facing {
    #[default]
    Down,
    Left,
    Right,
    Up,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    pub fn step(self) -> IVec2 {
        match self {
            Self::Down => IVec2::Y,
            Self::Left => IVec2::NEG_X,
            Self::Right => IVec2::X,
            Self::Up => IVec2::NEG_Y,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Walker {
    /// Where it stands, or is stepping to.
    pub cell: IVec2,
    /// Where it is stepping from; the same as `cell` at rest.
    from: IVec2,
    step: Timer,
    pub facing: Facing,
    /// Its top left corner, in pixels.
    pub position: Interpolated<Vec2>,
    /// How many ticks it has walked without stopping.
    pub stride: u64,
}

impl Walker {
    pub fn new(cell: IVec2, facing: Facing) -> Self {
        Self {
            cell,
            from: cell,
            step: Timer::default(),
            facing,
            position: Interpolated::new(cell.as_vec2() * TILE),
            stride: 0,
        }
    }

    pub fn is_walking(&self) -> bool {
        self.step.is_running()
    }

    /// A walker holds both cells of its step, so that nobody passes through it.
    pub fn occupies(&self, cell: IVec2) -> bool {
        self.cell == cell || self.from == cell
    }

    pub fn ahead(&self) -> IVec2 {
        self.cell + self.facing.step()
    }

    /// Its middle, in pixels.
    pub fn centre(&self) -> Vec2 {
        self.position.get() + TILE / 2.0
    }

    /// Starts a step ahead that takes `ticks`.
    pub fn walk(&mut self, ticks: u32) {
        self.cell = self.ahead();
        self.step = Timer::new(ticks);
    }

    /// Returns whether a step ended in this tick.
    pub fn tick(&mut self) -> bool {
        self.stride = if self.is_walking() {
            self.stride + 1
        } else {
            0
        };
        let arrived = self.step.tick();
        if arrived {
            self.from = self.cell;
        }
        let at = self
            .from
            .as_vec2()
            .lerp(self.cell.as_vec2(), self.step.progress());
        self.position.set(at * TILE);
        arrived
    }
}
