//! Makes a map from a seed.

use macroquad::prelude::*;
use tickquad::{Map, Rng, Texture, map::Flow};

const SIZE: IVec2 = ivec2(60, 44);
/// Where each kind starts in `tiles.png`. There are sixteen walls, and eight of the others.
const WALL: u32 = 0;
const GRASS: u32 = 16;
const PAVING: u32 = 24;
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

pub fn generate(seed: u64, tiles: &Texture) -> Map {
    let (mut map, mut rng) = (Map::new(SIZE, ivec2(16, 16), tiles), Rng::new(seed));
    map.add_layer("floor", &[]);
    map.add_layer("walls", &[("solid", "true")]);

    // Each ruin is two walls that meet in a corner. The middle stays clear, for the start.
    let (middle, mut corners) = (SIZE / 2, Vec::<IVec2>::new());
    for _ in 0..70 {
        let corner = ivec2(rng.range(5..SIZE.x - 5), rng.range(5..SIZE.y - 5));
        let is_far = |other: &IVec2| other.distance_squared(corner) > 70;
        if corners.iter().all(is_far) && is_far(&middle) {
            corners.push(corner);
            let turn = rng.range(0..4) as usize;
            for side in [SIDES[turn], SIDES[(turn + 1) % 4]] {
                for along in 0..rng.range(2..=5) {
                    map.set_tile("walls", corner + side * along, map.tile_id("", WALL));
                }
            }
        }
    }

    // The border is a wall, and so is any place that cannot be reached.
    let mut flow = Flow::default();
    map.flow(&[middle], &mut flow);
    let is_inside = |cell: IVec2| cell == cell.clamp(IVec2::ONE, SIZE - 2);
    let is_wall = |cell| !is_inside(cell) || flow.distance(cell).is_none();
    corners.push(middle);
    for cell in map.cells() {
        if is_wall(cell) {
            // Its picture depends on which sides have a wall too.
            let joins = (0..4).map(|i| u32::from(is_wall(cell + SIDES[i])) << i);
            map.set_tile("walls", cell, map.tile_id("", WALL + joins.sum::<u32>()));
            continue;
        }
        let reach = rng.range(3..14);
        let is_paved = corners.iter().any(|at| at.distance_squared(cell) < reach);
        let first = if is_paved { PAVING } else { GRASS };
        let variety = rng.range(0..8).min(rng.range(0..8)) as u32;
        map.set_tile("floor", cell, map.tile_id("", first + variety));
    }
    map
}
