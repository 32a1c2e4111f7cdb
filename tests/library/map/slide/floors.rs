//! Slopes and one-way platforms.

use macroquad::prelude::{Rect, Vec2, vec2};
use tickquad::{Map, Rng};

use super::{any_motion, sides};
use crate::maps;

/// Each character's property, and the height of its ground at the left and right of its cell.
const LEGEND: [(char, &str, &str, [f32; 2]); 8] = [
    ('#', "solid", "true", [8.0, 8.0]),
    ('-', "one_way", "true", [0.0, 0.0]),
    ('/', "slope", "up", [0.0, 8.0]),
    ('\\', "slope", "Down", [8.0, 0.0]),
    ('a', "slope", "0 50", [0.0, 4.0]),
    ('b', "slope", "50, 100", [4.0, 8.0]),
    ('c', "slope", "100 50", [8.0, 4.0]),
    ('d', "slope", "50 0", [4.0, 0.0]),
];

/// A map of 8×8 cells, drawn in text. `flags` flip every tile.
fn flipped(rows: &[&str], flags: u32) -> Map {
    let mut body = r#"<tileset firstgid="9" tilewidth="8" tileheight="8">"#.to_owned();
    body += r#"<image source="tiles.png"/>"#;
    for (id, (_, name, value, _)) in LEGEND.iter().enumerate() {
        let property = format!(r#"<property name="{name}" value="{value}"/>"#);
        body += &format!(r#"<tile id="{id}"><properties>{property}</properties></tile>"#);
    }
    let id = |c| {
        LEGEND
            .iter()
            .position(|entry| entry.0 == c)
            .map_or(0, |id| (9 + id as u32) | flags)
    };
    let ids = Vec::from_iter(rows.concat().chars().map(id));
    body = body + "</tileset>" + &maps::layer("ground", rows[0].len(), &ids, "");
    maps::load(&maps::map(rows[0].len(), rows.len(), &body)).unwrap()
}

fn drawn(rows: &[&str]) -> Map {
    flipped(rows, 0)
}

/// How far a box reaches into the ground of any cell.
fn depth(rows: &[&str], rect: Rect) -> f32 {
    let mut deepest = 0.0_f32;
    for (y, row) in rows.iter().enumerate() {
        for (x, c) in row.chars().enumerate() {
            let Some(&(_, _, _, [left, right])) = LEGEND.iter().find(|e| e.0 == c && c != '-')
            else {
                continue;
            };
            let (start, base) = (x as f32 * 8.0, y as f32 * 8.0 + 8.0);
            let (from, to) = (rect.x.max(start), rect.right().min(start + 8.0));
            let height = |x: f32| left + (right - left) * (x - start) / 8.0;
            let below = rect.bottom() - (base - height(from).max(height(to)));
            let across = (rect.right() - start).min(start + 8.0 - rect.x);
            deepest = deepest.max(below.min(base - rect.y).min(across));
        }
    }
    deepest
}

#[test]
fn a_one_way_platform_stops_only_what_comes_down_on_it() {
    let map = drawn(&["   ", "   ", " - ", "   ", "###"]);
    for (start, motion, end, bottom) in [
        (vec2(10.0, 0.0), vec2(0.0, 1e9), vec2(10.0, 12.0), true),
        (vec2(10.0, 12.0), vec2(1.0, 0.1), vec2(11.0, 12.0), true),
        (vec2(10.0, 28.0), vec2(0.0, -25.0), vec2(10.0, 3.0), false),
        (vec2(0.0, 16.0), vec2(20.0, 0.0), vec2(20.0, 16.0), false),
        (vec2(10.0, 13.0), vec2(0.0, 99.0), vec2(10.0, 28.0), true),
    ] {
        let moved = map.slide(Rect::new(start.x, start.y, 4.0, 4.0), motion);
        assert_eq!(
            (moved.rect.point(), sides(moved)),
            (end, [false, false, false, bottom])
        );
    }
}

#[test]
fn a_walk_over_hills_keeps_its_speed_and_its_feet_on_the_ground() {
    let rows = [
        r"                            ",
        r"                            ",
        r"     /##\    /\             ",
        r"    /####\ab####cd /--\     ",
        r"############################",
    ];
    let (map, mut rng) = (drawn(&rows), Rng::new(1));
    for round in 0..200 {
        let size = vec2(rng.between(0.5, 14.0), rng.between(0.5, 15.0));
        let speed = [rng.between(0.2, 9.0), 1.0][round / 2 % 2];
        let gravity = *rng.pick(&[0.001, 0.3, 6.0]).unwrap();
        let (x, direction) = [(1.0, 1.0), (205.0, -1.0)][round % 2];
        let mut rect = Rect::new(x, 32.0 - size.y, size.x, size.y);
        for _ in 0..(200.0 / speed) as u32 {
            let moved = map.slide(rect, vec2(direction * speed, gravity));
            let story = format!("{rect:?} at {speed} with {gravity}: {moved:?}");
            assert_eq!(sides(moved), [false, false, false, true], "{story}");
            assert!(
                (moved.rect.x - rect.x - direction * speed).abs() < 0.001,
                "{story}"
            );
            assert!(depth(&rows, moved.rect) < 0.02, "{story}");
            rect = moved.rect;
        }
    }
}

#[test]
fn a_box_rests_on_a_slope_and_can_jump_off_it() {
    let map = drawn(&["   ", " / ", "###"]);
    let landed = map.slide(Rect::new(9.0, -20.0, 3.0, 4.0), vec2(0.0, 99.0));
    assert_eq!((landed.rect.bottom(), landed.bottom), (12.0, true));
    assert_eq!(
        map.slide(landed.rect, vec2(0.0, 5.0)),
        landed,
        "it does not creep"
    );
    let jumped = map.slide(landed.rect, vec2(1.0, -3.0));
    assert_eq!((jumped.rect.bottom(), sides(jumped)), (9.0, [false; 4]));
    let placed = map.slide(Rect::new(9.0, 12.0, 3.0, 4.0), vec2(0.0, 0.1));
    assert_eq!(placed, landed, "one placed on the cell's floor is lifted");
}

#[test]
fn a_slopes_back_is_a_wall_and_a_low_ceiling_wedges() {
    let back = drawn(&[" / ", "###"]).slide(Rect::new(20.0, 4.0, 4.0, 4.0), vec2(-9.0, 1.0));
    assert_eq!((back.rect.x, back.left), (16.0, true));
    let tunnel = drawn(&["###", " /#", "###"]);
    let wedged = tunnel.slide(Rect::new(0.0, 10.0, 4.0, 6.0), vec2(30.0, 1.0));
    assert_eq!((wedged.rect.point(), wedged.right), (vec2(6.0, 8.0), true));
}

#[test]
fn a_flipped_slope_goes_the_other_way_or_is_a_wall() {
    // The ground at x = 2, for each of Tiled's eight flips.
    let grounds = |slope| {
        let drop =
            |flags| flipped(&[slope], flags).slide(Rect::new(2.0, -9.0, 0.0, 1.0), Vec2::Y * 99.0);
        Vec::from_iter((0..8).map(|flags| drop(flags << 29).rect.bottom().round()))
    };
    assert_eq!(grounds("/"), [6.0, 6.0, 0.0, 0.0, 2.0, 2.0, 0.0, 0.0]);
    assert_eq!(grounds("\\"), [2.0, 0.0, 0.0, 6.0, 6.0, 0.0, 0.0, 2.0]);
}

#[test]
fn no_box_gets_into_the_ground_or_out_of_a_room() {
    let mut rng = Rng::new(2);
    for _ in 0..30 {
        let mut cell = |x: i32, y: i32| match (x, y) {
            (0 | 11, _) | (_, 0 | 11) => '#',
            (..4, ..4) => ' ',
            _ if rng.chance(0.25) => rng.pick(&LEGEND).unwrap().0,
            _ => ' ',
        };
        let rows = Vec::from_iter((0..12).map(|y| String::from_iter((0..12).map(|x| cell(x, y)))));
        let rows = Vec::from_iter(rows.iter().map(String::as_str));
        let map = drawn(&rows);
        let mut side = || [8.0, rng.between(0.1, 16.0)][rng.range(0..2) as usize];
        let mut rect = Rect::new(8.0, 8.0, side(), side());
        for _ in 0..400 {
            let motion = any_motion(&mut rng);
            let moved = map.slide(rect, motion).rect;
            assert!(
                map.bounds().contains(moved.center()) && depth(&rows, moved) < 0.03,
                "{rect:?} by {motion}: {moved:?} in {rows:#?}"
            );
            rect = moved;
        }
    }
}
