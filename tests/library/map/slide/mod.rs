//! Moving a box against solid tiles.

mod floors;

use macroquad::prelude::{IVec2, Rect, Vec2, ivec2, vec2};
use tickquad::map::Slide;
use tickquad::{Map, Rng};

use crate::maps;

const SIDE: i32 = 24;

/// A square map of 8×8 cells.
fn walls(mut solid: impl FnMut(i32, i32) -> bool) -> Map {
    maps::load(&walls_text(&mut solid)).unwrap()
}

fn walls_text(solid: &mut dyn FnMut(i32, i32) -> bool) -> String {
    let id = |i| if solid(i % SIDE, i / SIDE) { 2 } else { 1 };
    let ids: Vec<u32> = (0..SIDE * SIDE).map(id).collect();
    let side = SIDE as usize;
    maps::map(side, side, &maps::layer("walls", side, &ids, ""))
}

fn is_border(x: i32, y: i32) -> bool {
    x.min(y) == 0 || x.max(y) == SIDE - 1
}

fn sides(slide: Slide) -> [bool; 4] {
    [slide.left, slide.right, slide.top, slide.bottom]
}

/// Whether a box overlaps a wall by more than `margin`.
fn in_wall(map: &Map, rect: Rect, margin: f32) -> bool {
    let first = map.cell_at(rect.point() + margin);
    let end = ((rect.point() + rect.size() - margin) / map.tile_size())
        .ceil()
        .as_ivec2();
    (first.y..end.y).any(|y| (first.x..end.x).any(|x| map.is_solid(ivec2(x, y))))
}

#[test]
fn a_box_stops_flush_and_slides_on() {
    let (map, start) = (walls(is_border), Rect::new(20.0, 20.0, 6.0, 10.0));
    for (motion, end, hit) in [
        (vec2(1.5, -2.0), vec2(21.5, 18.0), [false; 4]),
        (vec2(-12.0, 0.0), vec2(8.0, 20.0), [false; 4]),
        (
            vec2(-30.0, 7.0),
            vec2(8.0, 27.0),
            [true, false, false, false],
        ),
        (
            vec2(900.0, 7.0),
            vec2(178.0, 27.0),
            [false, true, false, false],
        ),
        (
            vec2(50.0, -90.0),
            vec2(70.0, 8.0),
            [false, false, true, false],
        ),
        (
            Vec2::INFINITY,
            vec2(178.0, 174.0),
            [false, true, false, true],
        ),
        (Vec2::MIN, vec2(8.0, 8.0), [true, false, true, false]),
        (
            vec2(f32::NAN, 1e30),
            vec2(20.0, 174.0),
            [false, false, false, true],
        ),
    ] {
        let slide = map.slide(start, motion);
        assert_eq!((slide.rect.point(), sides(slide)), (end, hit), "{motion}");
        assert_eq!(slide.rect.size(), start.size());
    }
}

#[test]
fn a_diagonal_move_follows_its_path() {
    let start = Rect::new(8.0, 8.0, 8.0, 8.0);
    // Moving one axis after the other would hit a block beside the path, and miss one on it.
    let beside = walls(|x, y| (x, y) == (10, 1) || (x, y) == (1, 10));
    assert_eq!(
        beside.slide(start, vec2(96.0, 96.0)).rect.point(),
        vec2(104.0, 104.0)
    );
    let ahead = walls(|x, y| (x, y) == (6, 6));
    assert_eq!(
        ahead.slide(start, vec2(96.0, 96.0)).rect.point(),
        vec2(104.0, 40.0)
    );
}

#[test]
fn odd_boxes_do_no_harm() {
    let map = walls(is_border);
    let inside = map.slide(Rect::new(2.0, 18.0, 4.0, 4.0), vec2(20.0, 0.0));
    assert_eq!(inside.rect.x, 22.0, "it can leave a wall");
    let afar = map.slide(Rect::new(-1e30, 20.0, 4.0, 4.0), vec2(f32::INFINITY, 0.0));
    assert_eq!(afar.rect.right(), 0.0);
    let away = map.slide(Rect::new(3e38, 0.0, 4.0, 4.0), Vec2::INFINITY);
    assert!(away.rect.point().is_finite());
    let vast = map.slide(Rect::new(-1e9, -2e9, 2e9, 1e9), vec2(0.0, 1e20));
    assert!(vast.bottom && vast.rect.bottom() <= 0.0);
    let lost = map.slide(Rect::new(f32::NAN, 0.0, 4.0, 4.0), Vec2::ONE);
    assert_eq!(sides(lost), [false; 4]);
}

#[test]
fn walking_along_a_wall_never_catches() {
    let (map, mut rng) = (walls(is_border), Rng::new(1));
    for _ in 0..200 {
        let size = vec2(rng.between(0.1, 30.0), rng.between(0.1, 30.0));
        // As a game might place it: on the floor, give or take a rounding error.
        let y = 184.0 - size.y + rng.between(-0.001, 0.001);
        let mut rect = Rect::new(8.0, y, size.x, size.y);
        let motion = vec2(
            rng.between(0.1, 1.3),
            *rng.pick(&[0.0, 0.01, 0.7, 40.0]).unwrap(),
        );
        for _ in 0..100 {
            let slide = map.slide(rect, motion);
            assert_eq!(slide.rect.x, rect.x + motion.x);
            assert_eq!(sides(slide), [false, false, false, motion.y > 0.0]);
            assert!(slide.rect.bottom() <= 184.0);
            rect = slide.rect;
        }
    }
}

#[test]
fn a_box_fits_a_gap_of_its_own_width() {
    let map = walls(|x, y| y > 4 && x != 10);
    let mut rect = Rect::new(0.0, 32.0, 8.0, 8.0);
    for _ in 0..800 {
        rect = map.slide(rect, vec2(0.1, 0.0)).rect;
    }
    assert_ne!(rect.x, 80.0, "the steps should have drifted");
    assert_eq!(
        map.slide(rect, vec2(0.0, 50.0)).rect.point(),
        vec2(80.0, 82.0)
    );
}

/// Any speed from a crawl to infinity, often along an axis or exactly diagonal.
fn any_motion(rng: &mut Rng) -> Vec2 {
    let speed = *rng
        .pick(&[0.001, 1.0, 8.0, 20.0, 300.0, 1e9, f32::MAX])
        .unwrap();
    let mut part = || match rng.range(0..8) {
        0..3 => rng.range(-1..=1) as f32,
        3 => *rng
            .pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY])
            .unwrap(),
        _ => rng.between(-1.0, 1.0),
    };
    vec2(part(), part()) * speed
}

#[test]
fn no_box_gets_into_a_wall_or_through_one() {
    let mut rng = Rng::new(2);
    for round in 0..120 {
        // The room is a triangle, whose long wall is cells that touch only at their corners.
        let mut solid = |x, y| is_border(x, y) || x + y == SIDE || (x + y > 8 && rng.chance(0.1));
        let tile = [8.0, 13.0, 1000.0][round % 3];
        let text = walls_text(&mut solid).replace("\"8\"", &format!("\"{tile}\""));
        let map = maps::load(&text).unwrap();
        let mut side = || [0.0, tile, rng.between(0.0, 2.0 * tile)][rng.range(0..3) as usize];
        let mut rect = Rect::new(tile, tile, side(), side());
        for _ in 0..500 {
            let motion = any_motion(&mut rng) * tile / 8.0;
            let moved = map.slide(rect, motion).rect;
            let cell = map.cell_at(moved.point());
            let in_room = cell.min_element() > 0 && cell.x + cell.y < SIDE;
            assert!(
                in_room && !in_wall(&map, moved, 0.0),
                "{rect:?} by {motion}: {moved:?}"
            );
            rect = moved;
        }
    }
}

#[test]
fn a_box_stops_only_when_its_path_meets_a_wall() {
    let mut rng = Rng::new(3);
    let map = walls(|_, _| rng.chance(0.06));
    let (mut free, mut stopped) = (0, 0);
    for _ in 0..2000 {
        let mut pair = |low, high| vec2(rng.between(low, high), rng.between(low, high));
        let (at, size, motion) = (pair(-20.0, 200.0), pair(1.0, 14.0), pair(-50.0, 50.0));
        let rect = Rect::new(at.x, at.y, size.x, size.y);
        if in_wall(&map, rect, -0.1) {
            continue;
        }
        let path = || (0..=500).map(|step| rect.offset(motion * step as f32 / 500.0));
        let slide = map.slide(rect, motion);
        if sides(slide) == [false; 4] {
            assert!(!path().any(|rect| in_wall(&map, rect, 0.01)));
            assert!(slide.rect.point().distance(at + motion) < 0.01);
            free += 1;
        } else {
            assert!(path().any(|rect| in_wall(&map, rect, -0.1)));
            stopped += 1;
        }
    }
    assert!(free > 200 && stopped > 200);
}

#[test]
fn a_box_placed_a_little_into_the_floor_stands_on_it() {
    let map = walls(|_, y| y == 10);
    let moved = map.slide(Rect::new(20.0, 72.0, 6.0, 10.0), vec2(3.0, 30.0));
    assert_eq!(moved.rect.point(), vec2(23.0, 70.0));
    assert_eq!(sides(moved), [false, false, false, true]);
}

#[test]
fn diamonds_and_hexagons_stop_a_box_too() {
    let mut rng = Rng::new(4);
    for name in [
        "isometric",
        "staggered-x",
        "staggered-y",
        "hexagonal-x",
        "hexagonal-y",
    ] {
        let mut map = maps::fixture(&format!("grids/{name}.tmx")).emptied(ivec2(12, 12));
        // On a staggered grid, a wall that is closed is two cells thick.
        let in_room = |cell: IVec2| cell.min_element() >= 2 && cell.max_element() < 10;
        for cell in map.cells().filter(|&cell| !in_room(cell)) {
            map.set_tile("ground", cell, map.tile_id_of("wall"));
        }
        let start = map.cell_center(ivec2(6, 6));
        let (mut rect, mut stopped) = (Rect::new(start.x, start.y, 5.0, 3.0), 0);
        for _ in 0..150 {
            let motion = vec2(rng.between(-40.0, 40.0), rng.between(-40.0, 40.0));
            let slide = map.slide(rect, motion);
            if sides(slide) == [false; 4] {
                assert!(
                    slide.rect.point().distance(rect.point() + motion) < 0.01,
                    "{name}"
                );
            }
            stopped += u32::from(sides(slide) != [false; 4]);
            rect = slide.rect;
            for corner in [
                vec2(0.1, 0.1),
                vec2(4.9, 0.1),
                vec2(0.1, 2.9),
                vec2(4.9, 2.9),
            ] {
                assert!(
                    in_room(map.cell_at(rect.point() + corner)),
                    "{name}: {rect:?}"
                );
            }
        }
        assert!((20..140).contains(&stopped), "{name}: {stopped}");
        assert!(
            map.bounds()
                .contains(map.slide(rect, Vec2::INFINITY).rect.center())
        );
    }
}
