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

const ONE_WAY: &str = r#"<property name="one_way" type="bool" value="true"/>"#;

/// A map of 8×8 cells, drawn in text. `flags` flip every tile, and slopes get the properties `more`.
fn flipped(rows: &[&str], flags: u32, more: &str) -> Map {
    let mut body = r#"<tileset firstgid="9" tilewidth="8" tileheight="8">"#.to_owned();
    body += r#"<image source="tiles.png"/>"#;
    for (id, (_, name, value, _)) in LEGEND.iter().enumerate() {
        let more = if *name == "slope" { more } else { "" };
        let property = format!(r#"<property name="{name}" value="{value}"/>{more}"#);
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
    flipped(rows, 0, "")
}

fn one_way(rows: &[&str]) -> Map {
    flipped(rows, 0, ONE_WAY)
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
    let (maps, mut rng) = ([drawn(&rows), one_way(&rows)], Rng::new(1));
    for round in 0..200 {
        let map = &maps[round / 4 % 2];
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
    let grounds = |slope, more| {
        let drop = |flags| {
            flipped(&[slope], flags, more).slide(Rect::new(2.0, -9.0, 0.0, 1.0), Vec2::Y * 99.0)
        };
        Vec::from_iter((0..8).map(|flags| drop(flags << 29).rect.bottom().round()))
    };
    assert_eq!(grounds("/", ""), [6.0, 6.0, 0.0, 0.0, 2.0, 2.0, 0.0, 0.0]);
    assert_eq!(grounds("\\", ""), [2.0, 0.0, 0.0, 6.0, 6.0, 0.0, 0.0, 2.0]);
    assert_eq!(grounds("/", ONE_WAY), grounds("/", ""));
    let upside_down = flipped(&["/"], 1 << 30, ONE_WAY);
    assert!(
        !upside_down
            .slide(Rect::new(2.0, 9.0, 1.0, 1.0), Vec2::Y * -20.0)
            .top
    );
}

#[test]
fn no_box_gets_into_the_ground_or_out_of_a_room() {
    let mut rng = Rng::new(2);
    for round in 0..30 {
        let mut cell = |x: i32, y: i32| match (x, y) {
            (0 | 11, _) | (_, 0 | 11) => '#',
            (..4, ..4) => ' ',
            _ if rng.chance(0.25) => rng.pick(&LEGEND).unwrap().0,
            _ => ' ',
        };
        let rows = Vec::from_iter((0..12).map(|y| String::from_iter((0..12).map(|x| cell(x, y)))));
        let rows = Vec::from_iter(rows.iter().map(String::as_str));
        let is_one_way = round % 3 == 0;
        let map = [drawn, one_way][usize::from(is_one_way)](&rows);
        let hard = |row: &&str| row.replace(|c| is_one_way && c != '#', " ");
        let hard = Vec::from_iter(rows.iter().map(hard));
        let hard = Vec::from_iter(hard.iter().map(String::as_str));
        let mut side = || [8.0, rng.between(0.1, 16.0)][rng.range(0..2) as usize];
        let mut rect = Rect::new(8.0, 8.0, side(), side());
        for _ in 0..400 {
            let motion = any_motion(&mut rng);
            let moved = map.slide(rect, motion).rect;
            assert!(
                map.bounds().contains(moved.center()) && depth(&hard, moved) < 0.03,
                "{rect:?} by {motion}: {moved:?} in {rows:#?}"
            );
            rect = moved;
        }
    }
}

/// Steep and gentle stairs, with nothing under them.
const STAIRS: [&str; 9] = [
    r"                              ",
    r"                              ",
    r"          ab--cd              ",
    r"        ab      cd            ",
    r"       /          \           ",
    r"      /            \          ",
    r"     /              \         ",
    r"                              ",
    r"##############################",
];

/// Moves a box under gravity until it lands.
fn fly(map: &Map, mut rect: Rect, mut speed: Vec2) -> Rect {
    loop {
        speed.y += 0.3;
        let moved = map.slide(rect, speed);
        assert!(!moved.top && !moved.left && !moved.right, "{rect:?}");
        assert!(moved.rect.y < 99.0, "{rect:?}");
        rect = moved.rect;
        if moved.bottom {
            return rect;
        }
    }
}

/// Boxes of any size, each where it would rest on the stairs if they were solid.
fn on_the_stairs() -> impl Iterator<Item = Rect> {
    let (solid, mut rng) = (drawn(&STAIRS), Rng::new(3));
    (0..100).map(move |round| {
        let (width, height) = (rng.between(0.5, 20.0), rng.between(0.5, 7.0));
        let corner = [rng.between(41.0, 96.0), 8.0 * rng.range(6..12) as f32][round % 4 / 3];
        let x = [corner - width, 208.0 - corner][round % 2];
        fly(&solid, Rect::new(x, -20.0, width, height), Vec2::ZERO)
    })
}

#[test]
fn a_box_jumps_through_a_one_way_slope_and_lands_only_if_its_feet_clear_it() {
    let map = one_way(&STAIRS);
    for rest in on_the_stairs() {
        let below = Rect {
            y: 64.0 - rest.h,
            ..rest
        };
        for (spare, end) in [(0.5, rest), (-0.5, below), (-3.0, below)] {
            let risen = map.slide(below, vec2(0.0, rest.y - below.y - spare));
            assert_eq!(sides(risen), [false; 4]);
            let landed = fly(&map, risen.rect, Vec2::ZERO);
            assert!(
                (landed.y - end.y).abs() < 0.01,
                "{rest:?} {spare}: {landed:?}"
            );
        }
    }
}

#[test]
fn a_box_drops_through_a_one_way_slope_at_any_speed() {
    let map = one_way(&STAIRS);
    // Higher up, a box that runs uphill would come down on the far side.
    for rest in on_the_stairs().filter(|rest| (26.0..52.0).contains(&rest.bottom())) {
        for speed in [-3.0, -2.0, -0.7, 0.0, 0.7, 2.0, 3.0] {
            let landed = fly(&map, rest.offset(Vec2::Y), vec2(speed, 0.0));
            assert!(
                (landed.bottom() - 64.0).abs() < 0.01,
                "{rest:?} at {speed}: {landed:?}"
            );
        }
    }
}

#[test]
fn a_one_way_slope_is_walked_up_from_its_foot_and_through_from_behind() {
    let map = one_way(&["     ", "  /- ", " /   ", "#####"]);
    let walk = |mut rect: Rect, speed| {
        for _ in 0..30 {
            let moved = map.slide(rect, vec2(speed, 0.3));
            assert_eq!(sides(moved), [false, false, false, true], "{rect:?}");
            rect = moved.rect;
        }
        rect.point()
    };
    assert_eq!(walk(Rect::new(0.0, 14.0, 4.0, 10.0), 1.0), vec2(30.0, -2.0));
    assert_eq!(
        walk(Rect::new(30.0, 14.0, 4.0, 10.0), -1.0),
        vec2(0.0, 14.0)
    );
}

#[test]
fn the_slopes_of_a_one_way_layer_are_one_way() {
    let tileset = r#"<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="tiles.png"/>
        <tile id="0"><properties><property name="slope" value="up"/></properties></tile></tileset>"#;
    let layer = maps::layer("a", 1, &[9], &format!("<properties>{ONE_WAY}</properties>"));
    let map = maps::load(&maps::map(1, 1, &(tileset.to_owned() + &layer))).unwrap();
    let landed = fly(&map, Rect::new(1.0, 9.0, 2.0, 2.0), vec2(0.0, -4.0));
    assert_eq!(landed.bottom(), 5.0);
}
