//! Rays, circles, paths, flows and crowds, each beside a slow and obvious version.

use std::collections::HashMap;

use macroquad::prelude::{IVec2, Rect, Vec2, ivec2, vec2};
use tickquad::map::Flow;
use tickquad::{Camera, Crowd, Map, Rng};

use crate::{maps, memory};

const SIDE: i32 = 12;

/// An empty map of 16×16 tiles, in each orientation.
fn blanks() -> Vec<Map> {
    let hexagonal = r#"hexagonal" hexsidelength="8"#;
    let mut kinds = ["orthogonal", "isometric", r#"oblique" skewx="5"#]
        .map(String::from)
        .to_vec();
    for kind in ["staggered", hexagonal] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            kinds.push(format!(
                r#"{kind}" staggeraxis="{axis}" staggerindex="{index}"#
            ));
        }
    }
    let blank = |kind: &String| {
        let text = maps::map(SIDE as usize, SIDE as usize, "").replace("orthogonal", kind);
        let text = text.replace(
            r#"width="8" tileheight="8""#,
            r#"width="16" tileheight="16""#,
        );
        let mut map = maps::load(&text).unwrap();
        map.add_layer("walls", &[("solid", "true")]);
        map
    };
    kinds.iter().map(blank).collect()
}

fn set(map: &mut Map, cell: IVec2, is_wall: bool) {
    map.set_tile("walls", cell, map.tile_id("", 0).filter(|_| is_wall));
}

/// Each orientation with walls at random, which are then moved between checks.
fn on_changing_maps(rounds: u32, mut check: impl FnMut(&Map, &mut Rng)) {
    let rng = &mut Rng::new(1);
    for mut map in blanks() {
        for _ in 0..rounds {
            for cell in map.cells() {
                set(&mut map, cell, rng.chance(0.25));
            }
            check(&map, rng);
        }
    }
}

fn any_cell(rng: &mut Rng) -> IVec2 {
    ivec2(rng.range(0..SIDE), rng.range(0..SIDE))
}

fn in_wall(map: &Map, point: Vec2) -> bool {
    let cell = map.cell_at(point);
    map.tile("walls", cell).is_some()
}

#[test]
fn a_ray_stops_where_tiny_steps_first_meet_a_wall() {
    let mut hits = 0;
    on_changing_maps(2, |map, rng| {
        for _ in 0..30 {
            let from = map.bounds().center() + rng.direction() * rng.between(0.0, 160.0);
            let (way, reach) = (rng.direction(), rng.between(1.0, 150.0));
            let hit = map.ray(from, way * 3.0, reach);
            let clear = hit.map_or(reach, |hit| hit.distance) - 0.02;
            let mut steps = (0..)
                .map(|i| 0.02 + i as f32 / 4.0)
                .take_while(|&at| at < clear);
            assert!(
                !steps.any(|at| in_wall(map, from + way * at)),
                "{from} {way}"
            );
            assert_eq!(map.sees(from, from + way * reach), hit.is_none());
            assert_eq!(map.sees(from + way * reach, from), hit.is_none());
            if let Some(hit) = hit.filter(|hit| hit.distance > 0.0) {
                hits += 1;
                assert!(hit.point.distance(from + way * hit.distance) < 0.01);
                assert!(map.is_solid(hit.cell) && hit.normal.dot(way) < 0.0);
                assert_eq!(map.cell_at(hit.point - hit.normal * 0.002), hit.cell);
                let bounced = map.ray(hit.point, hit.normal, 0.1);
                assert_eq!(bounced, None);
            }
        }
    });
    assert!(hits > 100);
}

#[test]
fn sight_passes_one_corner_but_not_two_and_any_ray_ends() {
    for wall in [ivec2(1, 0), ivec2(0, 1)] {
        let mut map = blanks().remove(0);
        set(&mut map, wall, true);
        assert!(map.sees(vec2(8.0, 8.0), vec2(24.0, 24.0)));
        set(&mut map, IVec2::ONE - wall, true);
        assert!(!map.sees(vec2(8.0, 8.0), vec2(24.0, 24.0)));

        let far = map.ray(vec2(-1e7, 8.0), Vec2::X, f32::INFINITY).unwrap();
        assert_eq!((far.point, far.normal), (vec2(16.0, 8.0), -Vec2::X));
        let odd = [Vec2::NAN, Vec2::INFINITY, Vec2::ZERO, Vec2::MAX];
        for (from, way) in odd.iter().flat_map(|&a| odd.map(|b| (a, b))) {
            assert!(
                map.ray(from, -way, f32::INFINITY)
                    .is_none_or(|hit| hit.point.is_finite())
            );
            let moved = map.slide_circle(from, 4.0, way);
            assert!(moved.center.is_finite() || !from.is_finite());
        }
    }
}

#[test]
fn rays_and_circles_meet_a_slope_on_its_face() {
    let slope = r#"<properties><property name="slope" value="up"/></properties>"#;
    let tileset = format!(
        r#"<tileset firstgid="90" tilewidth="8" tileheight="8"><image source="tiles.png"/>
        <tile id="0">{slope}</tile></tileset>{}"#,
        maps::layer("ground", 1, &[90], "")
    );
    let map = maps::load(&maps::map(1, 1, &tileset)).unwrap();
    let (face, up) = (vec2(2.0, 6.0), -Vec2::ONE.normalize());
    let hit = map.ray(vec2(2.0, -20.0), Vec2::Y, 99.0).unwrap();
    assert!(hit.point.distance(face) < 0.01 && hit.normal.distance(up) < 0.01);
    assert_eq!(
        map.ray(vec2(20.0, 6.0), -Vec2::X, 99.0).unwrap().normal,
        Vec2::X
    );
    assert!(map.sees(vec2(-1.0, 7.0), vec2(7.0, -1.0)));
    let moved = map.slide_circle(face + up * 9.0, 2.0, -up * 30.0);
    assert!(moved.center.distance(face + up * 2.0) < 0.05);
}

#[test]
fn a_circle_never_enters_a_wall_and_is_stopped_by_nothing_else() {
    let touches = |map: &Map, center: Vec2, radius: f32| {
        let rim = (0..48).map(|i| Vec2::from_angle(i as f32 * 0.131) * radius);
        rim.chain([Vec2::ZERO]).any(|at| in_wall(map, center + at))
    };
    let mut stops = 0;
    on_changing_maps(2, |map, rng| {
        let start = map.cells().skip(50).find(|&cell| !map.is_solid(cell));
        let (mut center, radius) = (map.cell_center(start.unwrap()), rng.between(1.0, 5.0));
        for _ in 0..40 {
            let motion = rng.direction() * rng.between(0.0, 12.0);
            let moved = map.slide_circle(center, radius, motion);
            assert!(!touches(map, moved.center, radius - 0.05));
            let along = |i: u8| center + motion * f32::from(i) / 8.0;
            if !(0..=8).any(|i| touches(map, along(i), radius + 1.0)) {
                assert_eq!(moved.normal, None);
            }
            assert!(moved.normal.is_some() || moved.center.distance(center + motion) < 0.01);
            stops += u32::from(moved.normal.is_some());
            center = moved.center;
        }
    });
    assert!(stops > 100);

    let mut map = blanks().remove(0);
    (0..SIDE).for_each(|x| set(&mut map, ivec2(x, 5), true));
    let moved = map.slide_circle(vec2(20.0, 20.0), 4.0, vec2(100.0, 9000.0));
    assert!(moved.center.distance(vec2(120.0, 76.0)) < 0.1);
    assert!(moved.normal.unwrap().distance(-Vec2::Y) < 0.001);
}

/// The length of the step from one cell to another, going by how they look on the screen.
fn step(map: &Map, from: IVec2, to: IVec2, open: &dyn Fn(IVec2) -> bool) -> Option<u32> {
    let (a, b) = (map.cell_center(from), map.cell_center(to));
    let beside = [1.0, -1.0]
        .map(|side| map.cell_at(a.midpoint(b) + (b - a).perp() * side / 50.0 + (b - a) / 500.0));
    let touch = map.cell_at(a.lerp(b, 0.49)) == from && map.cell_at(a.lerp(b, 0.51)) == to;
    match beside.map(|cell| cell == from || cell == to) {
        _ if from == to || !touch => None,
        [true, true] => Some(12),
        _ => beside.into_iter().all(open).then_some(17),
    }
}

#[test]
fn paths_and_flows_cost_what_relaxing_every_step_gives() {
    let (mut path, mut flow, mut found) = (Vec::new(), Flow::default(), [0, 0]);
    on_changing_maps(2, |map, rng| {
        let tolls: HashMap<_, _> = map.cells().map(|at| (at, rng.range(1..4) as u8)).collect();
        let (diagonals, cost) = (rng.chance(0.6), |cell| tolls.get(&cell).copied());
        let open = |cell| tolls.contains_key(&cell) && !map.is_solid(cell);
        let price = |from, to| {
            let length = step(map, from, to, &open).filter(|&length| diagonals || length == 12)?;
            (open(from) && open(to)).then(|| length * u32::from(tolls[&to]))
        };
        let around = |from: IVec2| (0..25).map(move |i| (from, from + ivec2(i % 5, i / 5) - 2));
        let pairs = map.cells().flat_map(around);
        let steps = Vec::from_iter(pairs.filter_map(|(a, b)| Some((a, b, price(a, b)?))));
        let solve = |goals: &[IVec2]| {
            let mut best: HashMap<_, _> = goals.iter().map(|&goal| (goal, 0)).collect();
            loop {
                let before = best.clone();
                for (from, to, price) in &steps {
                    if let Some(total) = best.get(to).map(|rest| rest + price) {
                        let known = best.entry(*from).or_insert(total);
                        *known = total.min(*known);
                    }
                }
                if best == before {
                    return best;
                }
            }
        };
        let routes = map.routes().costs(&cost);
        let routes = if diagonals {
            routes
        } else {
            routes.without_diagonals()
        };
        let goals = Vec::from_iter((0..).map(|_| any_cell(rng)).filter(|&at| open(at)).take(3));

        let best = solve(&goals);
        routes.flow(&goals, &mut flow);
        for cell in map.cells() {
            assert_eq!(
                flow.distance(cell),
                best.get(&cell).map(|&n| n as f32 / 12.0)
            );
            let rest = flow
                .next(cell)
                .map(|next| price(cell, next).unwrap() + best[&next]);
            assert_eq!(rest, best.get(&cell).copied().filter(|&total| total > 0));
        }
        let best = solve(&goals[..1]);
        for from in map.cells().filter(|&cell| open(cell)).step_by(3) {
            let arrives = routes.path(from, goals[0], &mut path);
            let walked = [from].into_iter().chain(path.clone()).zip(&path);
            let total: u32 = walked.map(|(a, &b)| price(a, b).unwrap()).sum();
            assert_eq!(arrives.then_some(total), best.get(&from).copied());
            found[usize::from(arrives)] += 1;
        }
    });
    assert!(found[0] > 5 && found[1] > 200, "{found:?}");
}

#[test]
fn a_blocked_way_leads_as_near_as_it_can_and_a_flow_sees_each_change() {
    let (mut map, mut path, mut flow) = (blanks().remove(0), Vec::new(), Flow::default());
    let (from, to) = (ivec2(1, 1), ivec2(9, 1));
    (0..SIDE).for_each(|y| set(&mut map, ivec2(4, y), true));
    assert!(!map.path(from, to, &mut path));
    assert_eq!(path, [ivec2(2, 1), ivec2(3, 1)]);
    assert!(map.routes().through_walls().path(from, to, &mut path));
    assert!(!map.path(IVec2::MIN, IVec2::MAX, &mut path) && path.is_empty());

    let shut = map.clone();
    shut.flow(&[to], &mut flow);
    set(&mut map, ivec2(4, 9), false);
    assert!(!map.routes().within(7).path(from, to, &mut path));
    assert!(map.routes().within(8).path(from, to, &mut path));
    for (map, goal, leads) in [
        (&map, to, true),
        (&shut, to, false),
        (&shut, ivec2(0, 0), true),
    ] {
        map.flow(&[goal], &mut flow);
        assert_eq!(flow.next(from).is_some(), leads);
    }

    map.flow(&[to], &mut flow);
    let flow: Flow = serde_json::from_str(&serde_json::to_string(&flow).unwrap()).unwrap();
    let mut at = map.cell_center(from);
    for _ in 0..400 {
        at = (map.slide_circle(at, 7.0, flow.direction(at).unwrap_or_default())).center;
    }
    assert_eq!(map.cell_at(at), to);
}

#[test]
fn a_crowd_finds_what_looking_at_everyone_finds() {
    let (mut crowd, rng) = (Crowd::default(), &mut Rng::new(2));
    assert_eq!(crowd.nearest(Vec2::ZERO, f32::INFINITY), None);
    for (count, spread, usual) in [
        (0, 1.0, 8.0),
        (5, 9.0, 0.0),
        (600, 99.0, 8.0),
        (600, 9e3, 3.0),
    ] {
        let mut points =
            Vec::from_iter((0..count).map(|_| rng.direction() * rng.between(0.0, spread)));
        points.extend([Vec2::NAN, Vec2::splat(1e18)]);
        crowd.fill(usual, points.iter().copied());
        for (index, &center) in points.iter().enumerate().take(count.min(60)) {
            let radius = [0.0, 8.0, 30.0, 700.0, f32::INFINITY][index % 5];
            let distance = |&i: &usize| points[i].distance_squared(center + 1.0);
            let slow = Vec::from_iter((0..points.len()).filter(|i| distance(i) <= radius * radius));
            let mut near = Vec::from_iter(crowd.near(center + 1.0, radius));
            near.sort();
            assert_eq!(near, slow);
            let nearest = slow
                .into_iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(crowd.nearest(center + 1.0, radius), nearest);

            let ways = points.iter().map(|&other| center - other);
            let push = |way: Vec2| way.normalize_or_zero() * (1.0 - way.length() / 12.0).max(0.0);
            assert!(crowd.push(index, 12.0).distance(ways.map(push).sum()) < 0.001);
        }
    }
    crowd.fill(8.0, [Vec2::ONE; 2]);
    assert_eq!(crowd.push(0, 8.0), -crowd.push(1, 8.0));
    assert!(crowd.push(0, 8.0).is_normalized());
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (mut path, mut flow, mut crowd) = (Vec::new(), Flow::default(), Crowd::default());
    on_changing_maps(1, |map, _| {
        let mut tick = || {
            let (from, to) = (map.cell_center(IVec2::ONE), map.cell_center(ivec2(9, 9)));
            crowd.fill(16.0, map.cells().map(|cell| map.cell_center(cell)));
            map.path(IVec2::ONE, ivec2(9, 9), &mut path);
            map.flow(&[IVec2::ONE], &mut flow);
            map.flow(&[ivec2(9, 9)], &mut flow);
            let moved = map.slide_circle(from, 4.0, to);
            (
                moved,
                map.sees(from, to),
                crowd.near(to, 50.0).count(),
                crowd.push(0, 20.0),
            )
        };
        let first = tick();
        let (second, usage) = memory::measure(tick);
        assert_eq!((second, usage.allocations), (first, 0));
    });
}

#[test]
fn a_camera_frames_every_target_as_closely_as_it_may() {
    let rng = &mut Rng::new(3);
    for round in 0..40 {
        let mut camera = Camera::new(vec2(320.0, 180.0));
        (camera.zoom, camera.lag, camera.angle) = (2.0, (round % 2 * 4) as f32, (round % 3) as f32);
        let targets = [(); 4].map(|()| rng.direction() * rng.between(0.0, 20.0 * round as f32));
        (0..100).for_each(|_| camera.follow_all(targets, 10.0));
        let zoom = camera.at(1.0).zoom;
        let room = |point| {
            (vec2(160.0, 90.0) - (camera.to_canvas(point) - vec2(160.0, 90.0)).abs()).min_element()
                / zoom
        };
        let least = targets.map(room).into_iter().fold(f32::MAX, f32::min);
        assert!(least > 9.9 && zoom <= 2.0 && (zoom == 2.0 || least < 10.1));
        let view: Rect = camera.view();
        camera.follow_all([], 10.0);
        assert_eq!(camera.view(), view);
    }
}

#[test]
fn directions_are_even_all_round() {
    let (mut rng, mut slices) = (Rng::new(4), [0; 16]);
    for way in (0..16_000).map(|_| rng.direction()) {
        assert!(way.is_normalized());
        slices[((way.to_angle() / std::f32::consts::TAU + 1.0) * 16.0 + 0.5) as usize % 16] += 1;
    }
    assert!(slices.iter().all(|count| (900..1100).contains(count)));
}
