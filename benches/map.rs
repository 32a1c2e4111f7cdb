//! Drawing and loading maps, beside `macroquad-tiled`: `cargo bench --bench map`. Needs a display.
//!
//! Contenders take turns within each frame, and medians are compared, so other work on the machine
//! affects them alike. The run fails if a target is missed.

#[path = "../tests/library/memory.rs"]
mod memory;

use std::hint::black_box;
use std::time::{Duration, Instant};

use macroquad::prelude::*;
use tempfile::TempDir;
use tickquad::{Asset, Assets, Map, Rng};

const VIEW: Vec2 = vec2(640.0, 360.0);
const TILE: f32 = 16.0;
/// Each layer's name, and the share of its cells that hold a tile.
const LAYERS: [(&str, f32); 3] = [("ground", 1.0), ("detail", 0.5), ("above", 0.15)];
/// All the maps repeat one square of this side, so their views can hold the same tiles.
const PATTERN: usize = 100;
const FRAMES: usize = 600;

fn main() {
    let folder = TempDir::new().unwrap();
    sheet().export_png(folder.path().join("sheet.png").to_str().unwrap());
    for side in [100, 316, 1000] {
        std::fs::write(folder.path().join(format!("{side}.tmx")), tmx(side)).unwrap();
    }
    let assets = Assets::folder(folder.path());
    let loading_met = loading(folder.path());
    macroquad::Window::new("map benchmark", async move {
        set_default_filter_mode(FilterMode::Nearest);
        let met = drawing(&assets) && loading_met;
        drop(folder);
        std::process::exit(i32::from(!met));
    });
}

/// 64 tiles, each of one colour.
fn sheet() -> Image {
    let mut image = Image::gen_image_color(128, 128, BLACK);
    for (i, pixel) in image.get_image_data_mut().iter_mut().enumerate() {
        *pixel = [
            (i % 128 / 16 * 32) as u8,
            (i / 128 / 16 * 32) as u8,
            99,
            255,
        ];
    }
    image
}

fn csv(side: usize, share: f32) -> String {
    let mut rng = Rng::new(share.to_bits().into());
    let id = |_| {
        if rng.chance(share) {
            rng.range(1..=64)
        } else {
            0
        }
    };
    let pattern: Vec<i32> = (0..PATTERN * PATTERN).map(id).collect();
    let id = |i: usize| pattern[i / side % PATTERN * PATTERN + i % side % PATTERN].to_string();
    (0..side * side).map(id).collect::<Vec<_>>().join(",")
}

fn tmx(side: usize) -> String {
    let size = format!(r#"width="{side}" height="{side}""#);
    let layers = LAYERS.map(|(name, share)| {
        let csv = csv(side, share);
        format!(r#"<layer name="{name}" {size}><data encoding="csv">{csv}</data></layer>"#)
    });
    let tile = r#"tilewidth="16" tileheight="16""#;
    let tileset = format!(r#"<tileset firstgid="1" {tile}><image source="sheet.png"/></tileset>"#);
    format!("<map {size} {tile}>{tileset}{}</map>", layers.concat())
}

/// The same map for `macroquad-tiled`, which reads only JSON.
fn json(side: usize) -> String {
    let size = format!(r#""width":{side},"height":{side}"#);
    let layers = LAYERS.map(|(name, share)| {
        let csv = csv(side, share);
        format!(r#"{{"type":"tilelayer","name":"{name}",{size},"data":[{csv}]}}"#)
    });
    let tile = r#""tilewidth":16,"tileheight":16"#;
    let sheet = r#""name":"sheet","image":"sheet.png","firstgid":1,"columns":8,"tilecount":64"#;
    let layers = layers.join(",");
    format!(r#"{{{size},{tile},"tilesets":[{{{sheet},{tile}}}],"layers":[{layers}]}}"#)
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn check(what: &str, value: f64, most: f64) -> bool {
    let verdict = if value <= most { "met" } else { "MISSED" };
    println!("{what}: {value:.3} (at most {most:.3}: {verdict})");
    value <= most
}

fn loading(folder: &std::path::Path) -> bool {
    let sides = [100, 316, 1000];
    // New assets each time, which have nothing cached.
    let load = |side| Map::load(&Assets::anywhere(folder), &format!("{side}.tmx")).unwrap();
    // A long load is sure to be interrupted on a busy machine, so each size gets as much work.
    let mut fastest = [f64::MAX; 3];
    for _ in 0..7 {
        for (side, fastest) in sides.into_iter().zip(&mut fastest) {
            let count = 1_000_000 / (side * side);
            let time = seconds(|| (0..count).for_each(|_| drop(black_box(load(side)))));
            *fastest = fastest.min(time / f64::from(count));
        }
    }
    println!("loading three CSV layers    ms   ns/cell   kept B/cell   peak B/cell");
    let costs = [0, 1, 2].map(|i| {
        let (side, usage) = (sides[i], memory::measure(|| load(sides[i])).1);
        let cells = f64::from(3 * side * side);
        let cost = [fastest[i] * 1e9, usage.kept as f64, usage.peak as f64].map(|all| all / cells);
        let (name, ms, [ns, kept, peak]) = (format!("{side}x{side}"), fastest[i] * 1e3, cost);
        println!("{name:<22}{ms:8.1}{ns:10.1}{kept:14.1}{peak:14.1}");
        cost
    });
    let growth = |i: usize| costs[2][i] / costs[0][i];
    check("load time a cell, 1000x1000 / 100x100", growth(0), 1.25)
        & check("peak memory a cell, 1000x1000 / 100x100", growth(2), 1.0)
}

fn drawing(assets: &Assets) -> bool {
    let [small, large] = ["100.tmx", "1000.tmx"].map(|name| Map::load(assets, name).unwrap());
    let texture = tickquad::Texture::load(assets, "sheet.png").unwrap();
    let textures = [("sheet.png", texture.gpu().clone())];
    let peer = macroquad_tiled::load_map(&json(100), &textures, &[]).unwrap();
    let draw_peer = |view: Rect| {
        // It is given just the cells in view.
        let first = (view.point() / TILE).floor();
        let count = ((view.point() + view.size()) / TILE).ceil() - first;
        let cells = |scale| {
            Rect::new(
                first.x * scale,
                first.y * scale,
                count.x * scale,
                count.y * scale,
            )
        };
        for (name, _) in LAYERS {
            peer.draw_tiles(name, cells(TILE), cells(1.0));
        }
    };
    // Each has a name, the place where its camera starts, and a way to draw.
    type Contender<'a> = (&'a str, f32, &'a dyn Fn(Rect));
    let contenders: [Contender; 3] = [
        ("macroquad-tiled 100x100", 0.0, &draw_peer),
        ("tickquad 100x100", 0.0, &|view| {
            small.draw(view, Duration::ZERO)
        }),
        ("tickquad 1000x1000", 500.0 * TILE, &|view| {
            large.draw(view, Duration::ZERO)
        }),
    ];

    let target = render_target(VIEW.x as u32, VIEW.y as u32);
    let mut samples = [(); 3].map(|()| (Vec::new(), Vec::new(), 0));
    let (mut rng, mut order) = (Rng::new(1), [0, 1, 2]);
    for frame in 0..FRAMES {
        let mut pictures = Vec::new();
        // What ran just before decides what is in the caches.
        rng.shuffle(&mut order);
        for index in order {
            let (_, start, draw) = contenders[index];
            let corner = vec2(frame as f32, (frame / 2) as f32) + start;
            let view = Rect::new(corner.x, corner.y, VIEW.x, VIEW.y);
            set_camera(&Camera2D {
                target: view.center(),
                zoom: 2.0 / VIEW,
                render_target: Some(target.clone()),
                ..Camera2D::default()
            });
            let (submit, usage) = memory::measure(|| seconds(|| draw(view)));
            // Changing the camera hands macroquad's queue to the driver.
            let driver = seconds(set_default_camera);
            // Reading the picture waits for the driver, which then cannot disturb the next turn.
            pictures.push(target.texture.get_texture_data().bytes);
            samples[index].0.push(submit);
            samples[index].1.push(driver);
            samples[index].2 = usage.allocations;
        }
        assert!(
            pictures[0] == pictures[1] && pictures[1] == pictures[2],
            "the views differ"
        );
    }

    println!(
        "\ndrawing {}x{}          submit µs   then the driver µs   allocations",
        VIEW.x, VIEW.y
    );
    let results = samples.map(|(submit, driver, count)| (median(submit), median(driver), count));
    for ((name, ..), (submit, driver, allocations)) in contenders.iter().zip(results) {
        println!(
            "{name:<25}{:9.1}{:21.1}{allocations:14}",
            submit * 1e6,
            driver * 1e6
        );
    }
    let [peer, small, large] = results;
    check(
        "submit, tickquad / macroquad-tiled",
        small.0 / peer.0,
        1.0 / 3.0,
    ) & check("submit, 1000x1000 / 100x100", large.0 / small.0, 1.1)
        & check("allocations in a steady frame", large.2 as f64, 0.0)
}
