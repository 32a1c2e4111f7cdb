//! Which cells are next to each other, and how far apart any two are.

use macroquad::prelude::{IVec2, ivec2};

use crate::lattice::{Kind, Lattice, Stagger};

/// The lengths of steps. Whole numbers add up the same in any order, and 17 / 12 is nearly √2.
pub const STRAIGHT: u32 = 12;
const DIAGONAL: u32 = 17;

/// Four across sides, and then four across corners. The first two corners are a hexagon's sides.
const WAYS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(-1, 1),
    ivec2(1, -1),
    ivec2(1, 1),
    ivec2(-1, -1),
];
/// For each step across a corner, the two steps that it passes between, as bits.
const BETWEEN: [u8; 8] = [0, 0, 0, 0, 0b0110, 0b1001, 0b0011, 0b1100];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steps {
    /// 4, 6 or 8.
    pub count: usize,
    stagger: Option<Stagger>,
}

impl Steps {
    pub fn new(lattice: &Lattice, diagonals: bool) -> Self {
        let stagger = match lattice.kind {
            Kind::Staggered(stagger) => Some(stagger),
            _ => None,
        };
        let count = match stagger {
            Some(stagger) if stagger.side > 0.0 => 6,
            _ if diagonals => 8,
            _ => 4,
        };
        Self { count, stagger }
    }

    #[inline(always)]
    pub fn after(self, cell: IVec2, way: usize) -> IVec2 {
        match self.stagger {
            None => ivec2(cell.x + WAYS[way].x, cell.y + WAYS[way].y),
            Some(stagger) => stagger.cell_of(stagger.skewed(cell) + WAYS[way]),
        }
    }

    /// A step's length, and the steps that must be open for it not to cut a wall's corner.
    #[inline(always)]
    pub fn length_and_between(self, way: usize) -> (u32, u8) {
        if way < 4 || self.count == 6 {
            return (STRAIGHT, 0);
        }
        (DIAGONAL, BETWEEN[way])
    }

    /// How far a cell is from a target, for choosing the nearest. In a straight line, squared.
    #[inline(always)]
    pub fn miss(self, cell: IVec2, target: IVec2) -> i64 {
        let (x, y) = (i64::from(target.x - cell.x), i64::from(target.y - cell.y));
        match self.stagger {
            None => x * x + y * y,
            Some(_) => i64::from(self.distance(cell, target)).pow(2),
        }
    }

    /// The length of the shortest way if nothing is in it.
    #[inline(always)]
    pub fn distance(self, from: IVec2, to: IVec2) -> u32 {
        let way = match self.stagger {
            None => ivec2(to.x - from.x, to.y - from.y),
            Some(stagger) => stagger.skewed(to) - stagger.skewed(from),
        };
        let (x, y) = (way.x.unsigned_abs(), way.y.unsigned_abs());
        match self.count {
            8 => STRAIGHT * x.abs_diff(y) + DIAGONAL * x.min(y),
            6 if (way.x < 0) != (way.y < 0) => STRAIGHT * x.max(y),
            _ => STRAIGHT * (x + y),
        }
    }
}

impl Stagger {
    /// A cell's place along the two slanted axes, on which its neighbours are the same in any row.
    fn skewed(self, cell: IVec2) -> IVec2 {
        let cell = self.turn(cell);
        let x = cell.x + ((cell.y + i32::from(!self.even)) >> 1);
        ivec2(x, cell.y - x)
    }

    /// The opposite of `skewed`.
    fn cell_of(self, place: IVec2) -> IVec2 {
        let y = place.x + place.y;
        self.turn(ivec2(place.x - ((y + i32::from(!self.even)) >> 1), y))
    }
}
