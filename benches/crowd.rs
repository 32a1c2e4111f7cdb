//! Paths beside the `pathfinding` crate, and what a crowd costs: `cargo bench --bench crowd`.
//!
//! Contenders take turns, and the least of several times counts. The run fails if a path or a flow
//! is slower than the crate's. Add `--profile dev` for the times in a development build.

use std::hint::black_box;
use std::time::Instant;

use macroquad::prelude::*;
use pathfinding::prelude::{astar, dijkstra_all};
use tickquad::map::Flow;
use tickquad::{Asset, Assets, Crowd, Map, Rng, Texture};

const SIDE: i32 = 128;

/// The least milliseconds that each piece of work takes.
fn race<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut least = [f64::MAX; N];
    for _ in 0..7 {
        for (work, least) in works.iter_mut().zip(&mut least) {
            let start = Instant::now();
            work();
            *least = least.min(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    least
}

fn main() {
    let assets = Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/maps"));
    let tiles = Texture::load(&assets, "tiles.png").unwrap();
    let (mut map, mut rng) = (
        Map::new(IVec2::splat(SIDE), ivec2(8, 8), &tiles),
        Rng::new(1),
    );
    map.add_layer("walls", &[("solid", "true")]);
    for cell in map.cells() {
        map.set_tile(
            "walls",
            cell,
            map.tile_id("", 0).filter(|_| rng.chance(0.2)),
        );
    }
    let open = Vec::from_iter(map.cells().filter(|&cell| !map.is_solid(cell)));
    let cells = Vec::from_iter((0..3000).map(|_| *rng.pick(&open).unwrap()));
    let met = paths(&map, &cells[..100]);
    crowd(&map, &cells, &mut rng);
    std::process::exit(i32::from(!met));
}

fn paths(map: &Map, ends: &[IVec2]) -> bool {
    // The crate gets the same rules, and the walls as a plain array.
    let walls = Vec::from_iter(map.cells().map(|cell| map.is_solid(cell)));
    let is_open =
        |x, y| (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && !walls[(y * SIDE + x) as usize];
    let steps = |&(x, y): &(i32, i32)| {
        let ways = [
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (1, -1),
            (-1, 1),
            (-1, -1),
        ];
        ways.into_iter().filter_map(move |(i, j)| {
            let is_straight = i == 0 || j == 0;
            let fits = is_straight || is_open(x + i, y) && is_open(x, y + j);
            (fits && is_open(x + i, y + j))
                .then_some(((x + i, y + j), if is_straight { 12 } else { 17 }))
        })
    };
    let length = |way: IVec2| 12 * way.abs().max_element() + 5 * way.abs().min_element();
    let (mut ours, mut theirs, mut path) = (0, 0, Vec::new());
    let paths = race([
        &mut || {
            for pair in ends.chunks(2) {
                if map.path(pair[0], pair[1], &mut path) {
                    ours += length(path[0] - pair[0]);
                    ours += path
                        .windows(2)
                        .map(|two| length(two[1] - two[0]))
                        .sum::<i32>();
                }
            }
        },
        &mut || {
            for pair in ends.chunks(2) {
                let rest = |&cell: &(i32, i32)| length(pair[1] - IVec2::from(cell));
                let found = astar(&pair[0].into(), steps, rest, |&at| at == pair[1].into());
                theirs += found.map_or(0, |(_, cost)| cost);
            }
        },
    ]);
    assert_eq!(ours, theirs, "the paths differ in length");

    let mut flow = Flow::default();
    let flows = race([
        &mut || (ends[..5].iter()).for_each(|&goal| map.flow(&[goal], &mut flow)),
        &mut || {
            for &goal in &ends[..5] {
                black_box(dijkstra_all(&goal.into(), steps));
            }
        },
    ]);
    println!("on {SIDE}x{SIDE} cells   tickquad ms   pathfinding ms   ratio (at most 1)");
    for (name, [ours, theirs]) in [("50 paths", paths), ("5 flows", flows)] {
        println!("{name:<18}{ours:13.2}{theirs:17.2}{:8.2}", ours / theirs);
    }
    paths[0] <= paths[1] && flows[0] <= flows[1]
}

fn crowd(map: &Map, cells: &[IVec2], rng: &mut Rng) {
    let body = |&cell| {
        let at = map.cell_center(cell) + rng.direction();
        (
            at,
            Rect::new(at.x - 3.0, at.y - 3.0, 6.0, 6.0),
            rng.direction() * 2.0,
        )
    };
    let (bodies, mut crowd) = (Vec::from_iter(cells.iter().map(body)), Crowd::default());
    let times = race([
        &mut || {
            for &(_, rect, motion) in &bodies {
                let _ = black_box(map.slide(rect, motion));
            }
        },
        &mut || {
            for &(at, _, motion) in &bodies {
                let _ = black_box(map.slide_circle(at, 3.0, motion));
            }
        },
        &mut || {
            for &(at, _, motion) in &bodies {
                black_box(map.ray(at, motion, 100.0));
            }
        },
        &mut || {
            crowd.fill(16.0, bodies.iter().map(|body| body.0));
            for index in 0..bodies.len() {
                black_box(crowd.push(index, 16.0));
            }
        },
    ]);
    println!("\n{} of each                  ms", bodies.len());
    for (name, time) in ["slide", "slide_circle", "ray", "Crowd::fill and push"]
        .iter()
        .zip(times)
    {
        println!("{name:<24}{time:8.2}");
    }
}
