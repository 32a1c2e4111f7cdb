//! Cells and points on grids that are not orthogonal.

use macroquad::prelude::{IVec2, Rect, Vec2, ivec2, vec2};
use tickquad::{Map, Rng};

use super::object;
use crate::maps::{fixture, load, text_of};

fn grid(name: &str) -> Map {
    fixture(&format!("grids/{name}.tmx"))
}

fn oblique() -> Map {
    let text = text_of("grids/isometric.tmx").replace("../", "");
    load(&text.replace("\"isometric\"", r#""oblique" skewx="4" skewy="-2""#)).unwrap()
}

#[test]
fn cells_have_their_centres() {
    for (map, expected) in [
        (grid("isometric"), [(48, 4), (56, 8), (40, 8)]),
        (grid("staggered-x"), [(8, 4), (16, 8), (8, 12)]),
        (grid("staggered-y"), [(16, 4), (32, 4), (8, 8)]),
        (grid("hexagonal-x"), [(7, 12), (17, 6), (7, 24)]),
        (grid("hexagonal-y"), [(7, 6), (21, 6), (14, 14)]),
        (oblique(), [(10, 3), (26, 1), (14, 11)]),
    ] {
        let centres = [IVec2::ZERO, IVec2::X, IVec2::Y].map(|cell| map.cell_center(cell).ceil());
        assert_eq!(
            centres,
            expected.map(|at| IVec2::from(at).as_vec2()),
            "{map:?}"
        );
        for cell in map.cells().map(|cell| cell - 3) {
            assert_eq!(map.cell_at(map.cell_center(cell)), cell, "{map:?}");
        }
        for odd in [f32::NAN, f32::INFINITY, f32::MIN] {
            assert!(
                !map.cells()
                    .skip(1)
                    .any(|cell| cell == map.cell_at(Vec2::splat(odd)))
            );
        }
    }
}

#[test]
fn a_point_is_within_the_outline_of_its_cell() {
    let mut rng = Rng::new(1);
    // How far a point is from a cell's centre, with 1 on its outline.
    let diamond: fn(Vec2) -> f32 = |d| d.x / 8.0 + d.y / 4.0;
    let hexagon: fn(Vec2) -> f32 = |d| (d.y / 6.0).max((d.x + d.y * 4.0 / 6.0) / 7.0);
    for (name, distance) in [
        ("isometric", diamond),
        ("staggered-x", diamond),
        ("staggered-y", diamond),
        ("hexagonal-x", hexagon),
    ] {
        let map = grid(name);
        for _ in 0..2000 {
            let point = vec2(rng.between(-99.0, 99.0), rng.between(-99.0, 99.0));
            let from_centre = (point - map.cell_center(map.cell_at(point))).abs();
            assert!(distance(from_centre) < 1.001, "{name}: {point}");
        }
    }
}

#[test]
fn objects_on_an_isometric_map_are_where_the_editor_shows_them() {
    let map = grid("isometric");
    assert_eq!(object(&map, 1).rect(), Rect::new(54.0, 6.0, 12.0, 20.0));
    let field = object(&map, 3);
    let corners = [
        vec2(56.0, 4.0),
        vec2(72.0, 12.0),
        vec2(64.0, 16.0),
        vec2(48.0, 8.0),
    ];
    assert_eq!(
        (field.points(), field.rect()),
        (&corners[..], Rect::new(48.0, 4.0, 24.0, 12.0))
    );
    assert_eq!(map.cell_at(vec2(56.0, 5.0)), ivec2(1, 0));
}
