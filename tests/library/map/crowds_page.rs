//! The code of `docs/crowds.md`.

use macroquad::prelude::*;
use tickquad::map::Flow;
use tickquad::{Crowd, Map};

use crate::maps;

#[derive(Default)]
struct State {
    ball: Vec2,
    velocity: Vec2,
    hero: Vec2,
    guard: Vec2,
    laser_end: Vec2,
    is_spotted: bool,
    path: Vec<IVec2>,
    bugs: Vec<Vec2>,
    bites: usize,
    flow: Flow,
    crowd: Crowd,
}

impl State {
    fn update(&mut self, map: &Map, aim: Vec2) {
        let moved = map.slide_circle(self.ball, 4.0, self.velocity);
        self.ball = moved.center;
        if let Some(normal) = moved.normal {
            self.velocity -= 2.0 * normal * self.velocity.dot(normal).min(0.0);
        }

        let hit = map.ray(self.hero, aim, 200.0);
        self.laser_end = hit.map_or(self.hero + aim * 200.0, |hit| hit.point);
        self.is_spotted = map.sees(self.guard, self.hero);

        let (from, to) = (map.cell_at(self.guard), map.cell_at(self.hero));
        map.path(from, to, &mut self.path);
        if let Some(&next) = self.path.first() {
            self.guard = self.guard.move_towards(map.cell_center(next), 1.0);
        }

        let is_mud = |cell| map.tiles_at(cell).any(|tile| tile.kind() == "mud");
        let cost = |cell| Some(if is_mud(cell) { 5 } else { 1 });
        let routes = map.routes().costs(&cost).without_diagonals();
        routes.path(from, to, &mut self.path);

        map.flow(&[map.cell_at(self.hero)], &mut self.flow);
        self.crowd.fill(10.0, self.bugs.iter().copied());
        for (index, bug) in self.bugs.iter_mut().enumerate() {
            let straight = (self.hero - *bug).normalize_or_zero();
            let way = self.flow.direction(*bug).unwrap_or(straight);
            let apart = self.crowd.push(index, 10.0);
            *bug = map.slide_circle(*bug, 4.0, way + apart).center;
        }
        self.bites += self.crowd.near(self.hero, 8.0).count();
    }
}

#[test]
fn all_the_code_on_the_page_is_here() {
    let trimmed = |code: &str| Vec::from_iter(code.lines().map(str::trim)).join("\n");
    let known = trimmed(include_str!("crowds_page.rs"));
    let page = include_str!("../../../docs/crowds.md");
    for block in page.split("```rust\n").skip(1) {
        let code = block.split_once("```").unwrap().0;
        assert!(known.contains(&trimmed(code)), "not compiled:\n{code}");
    }
}

#[test]
fn the_guard_and_the_bugs_come_round_a_wall() {
    let id = |i| if i % 12 == 6 && i < 96 { 2 } else { 1 };
    let ids = Vec::from_iter((0..144).map(id));
    let map = maps::load(&maps::map(12, 12, &maps::layer("walls", 12, &ids, ""))).unwrap();
    let start = vec2(20.0, 20.0);
    let mut state = State {
        hero: vec2(84.0, 20.0),
        ..State::default()
    };
    (state.guard, state.bugs) = (start, vec![start; 5]);
    (state.ball, state.velocity) = (start, Vec2::X);
    state.update(&map, -Vec2::X);
    assert!(!state.is_spotted && state.laser_end == vec2(56.0, 20.0));
    (0..200).for_each(|_| state.update(&map, -Vec2::X));
    assert!(state.is_spotted && state.path.is_empty() && state.bites > 0);
    assert!(state.velocity.distance(-Vec2::X) < 0.001);
}
