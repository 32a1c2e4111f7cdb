//! Drawing through a game's camera.

use std::panic::{catch_unwind, resume_unwind};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use macroquad::prelude::*;
use tickquad::map::Levels;
use tickquad::{Asset, Map, Rng, Texture};

use crate::aseprite::writer::{Ase, LAYER, on};
use crate::{maps, memory};

const SIDE: f32 = 128.0;
const START: Duration = Duration::ZERO;

/// Runs a test on the thread of the one window that a process can open.
fn in_window(test: fn()) {
    type Job = (fn(), mpsc::Sender<std::thread::Result<()>>);
    static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(|| {
            macroquad::Window::new("map test", async move {
                for (test, outcome) in jobs {
                    set_default_filter_mode(FilterMode::Nearest);
                    outcome.send(catch_unwind(test)).unwrap();
                }
            });
        });
        sender
    });
    let (sender, outcome) = mpsc::channel();
    JOBS.send((test, sender)).expect("no window");
    if let Err(panic) = outcome.recv().expect("no window") {
        // The window's thread prints into the output of whichever test started it.
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        println!("{:?}", formatted.or(panic.downcast_ref().copied()));
        resume_unwind(panic);
    }
}

/// What `draw` puts on a black screen that looks from `corner`, magnified by `scale`.
fn render(corner: Vec2, scale: f32, draw: impl FnOnce(Rect)) -> Image {
    let view = Rect::new(corner.x, corner.y, SIDE / scale, SIDE / scale);
    let target = render_target(SIDE as u32, SIDE as u32);
    set_camera(&Camera2D {
        target: view.center(),
        zoom: 2.0 / view.size(),
        render_target: Some(target.clone()),
        ..Camera2D::default()
    });
    clear_background(BLACK);
    draw(view);
    set_default_camera();
    target.texture.get_texture_data()
}

fn picture(map: &Map, corner: Vec2) -> Vec<u8> {
    render(corner, 1.0, |view| map.draw(view, START)).bytes
}

/// Loads a map that can use `made.png`.
fn load_with_image(text: &str, size: UVec2, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Map {
    let pixels = (0..size.x * size.y).flat_map(|i| pixel(i % size.x, i / size.x));
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = pixels.collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    let assets = maps::assets_with(&[("made.png", &png), ("test.tmx", text.as_bytes())]);
    Map::load(&assets, "test.tmx").unwrap()
}

fn made_tileset(side: u32) -> String {
    let size = format!(r#"tilewidth="{side}" tileheight="{side}""#);
    format!(r#"<tileset firstgid="9" {size}><image source="made.png"/></tileset>"#)
}

fn assert_no_seams(filter: FilterMode) {
    set_default_filter_mode(filter);
    const GREEN: [u8; 4] = [0, 255, 0, 255];
    // A green tile, in all its flips, from the middle of a red sheet that is all in use.
    let ids: Vec<u32> = (0..3000 * 48).map(|i| 13 | (i % 7) << 29).collect();
    let body = made_tileset(8)
        + &maps::layer("red", 9, &Vec::from_iter(9..18), "")
        + &maps::layer("green", 3000, &ids, "");
    let pixel = |x, y| {
        if (x / 8, y / 8) == (1, 1) {
            GREEN
        } else {
            [255, 0, 0, 255]
        }
    };
    let map = load_with_image(&maps::map(3000, 48, &body), uvec2(24, 24), pixel);
    let mut rng = Rng::new(1);
    for scale in [0.4, 0.5, 1.0, 1.25, 1.5, 2.0, 2.37, 3.0, 4.5, 7.77] {
        for _ in 0..8 {
            let corner = vec2(rng.between(0.0, 23000.0), rng.range(0..60) as f32 / 2.0);
            let image = render(corner, scale, |view| map.draw(view, START));
            let stray = image.get_image_data().iter().find(|&&pixel| pixel != GREEN);
            assert_eq!(stray, None, "at scale {scale} from {corner}");
        }
    }
}

#[test]
#[ignore = "needs a display"]
fn no_scale_shows_a_seam_or_a_neighbour() {
    in_window(|| {
        assert_no_seams(FilterMode::Nearest);
        assert_no_seams(FilterMode::Linear);
    });
}

#[test]
#[ignore = "needs a display"]
fn scrolling_by_a_screen_pixel_only_shifts_the_picture() {
    in_window(|| {
        let map = maps::fixture("infinite.tmx");
        for scale in [1.0, 1.5, 2.5, 3.0] {
            let seen = |step: i32| {
                let corner = vec2((step as f32) / scale, -120.0);
                let image = render(corner, scale, |view| map.draw(view, START));
                image
                    .sub_image(Rect::new((40 - step) as f32, 0.0, 80.0, SIDE))
                    .bytes
            };
            let first = seen(0);
            assert!((1..40).all(|step| seen(step) == first), "at scale {scale}");
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn nothing_in_view_is_left_out() {
    in_window(|| {
        let mut rng = Rng::new(2);
        let everything = Rect::new(-300.0, -300.0, 900.0, 900.0);
        for name in [
            "flips",
            "order-left-up",
            "objects",
            "images",
            "layers",
            "infinite",
            "grids/isometric",
            "grids/staggered-x",
            "grids/staggered-y",
            "grids/hexagonal-x",
            "grids/hexagonal-y",
        ] {
            let map = maps::fixture(&format!("{name}.tmx")).without_parallax();
            for _ in 0..25 {
                let corner = vec2(rng.between(-20.0, 90.0), rng.between(-20.0, 60.0));
                let culled = render(corner, 8.0, |view| map.draw(view, START));
                let whole = render(corner, 8.0, |_| map.draw(everything, START));
                assert!(culled.bytes == whole.bytes, "{name} from {corner}");
            }
            for odd in [f32::NAN, f32::INFINITY, f32::MIN, -1.0] {
                render(Vec2::ZERO, 1.0, |_| {
                    map.draw(Rect::new(odd, odd, odd, odd), Duration::MAX)
                });
            }
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn parallax_follows_the_centre_of_the_view() {
    in_window(|| {
        let objects = r#"<objectgroup><object gid="4" x="30" y="30"/></objectgroup>"#;
        let image = r#"<imagelayer><image source="tall.png"/></imagelayer>"#;
        let layers = maps::layer("tiles", 4, &[0, 0, 0, 2], "") + objects + image;
        // The centre is at (84, 54). The origin moves that to 88, or in Tiled 1.8 to 80.
        let corner = vec2(20.0, -10.0);
        for (version, offset) in [("1.11.2", 66), ("1.8.2", 60)] {
            let grouped = |attributes: &str| {
                let text = maps::map(4, 1, &format!("<group {attributes}>{layers}</group>"));
                let root = format!(r#"<map tiledversion="{version}" parallaxoriginx="4""#);
                maps::load(&text.replace("<map", &root)).unwrap()
            };
            let far = grouped(r#"parallaxx="0.25" parallaxy="0.5""#);
            let near = grouped(&format!(r#"offsetx="{offset}" offsety="27""#));
            assert!(picture(&far, corner) == picture(&near, corner), "{version}");
            assert!(picture(&far.without_parallax(), corner) == picture(&grouped(""), corner));
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_game_can_draw_an_object_itself() {
    in_window(|| {
        let map = maps::fixture("objects.tmx");
        let shift = vec2(5.0, 3.0);
        let theirs = |view| map.draw_layers(view, START, |layer| layer.name() == "by index");
        let own = |_| {
            for object in map.objects().iter().filter(|o| o.layer() != "by height") {
                map.draw_object(object, object.rect().point() + shift, START);
            }
        };
        let expected = render(-shift, 1.0, theirs).bytes;
        assert!(expected != render(Vec2::ZERO, 1.0, |_| ()).bytes);
        assert!(expected == render(Vec2::ZERO, 1.0, own).bytes);
    });
}

/// These came after the Tiled that the reference tests run.
#[test]
#[ignore = "needs a display"]
fn newer_tileset_options_are_followed() {
    in_window(|| {
        let drawn = |options: &str, part: &str, body: &str| {
            let tile = format!(r#"<tile id="0" {part}><image source="tiles.png"/></tile>"#);
            let tileset = format!(r#"<tileset firstgid="9" {options}>{tile}</tileset>"#);
            picture(
                &maps::load(&maps::map(1, 1, &(tileset + body))).unwrap(),
                Vec2::ZERO,
            )
        };
        let cell = |id| maps::layer("a", 1, &[id], "");
        let object =
            |place| format!(r#"<objectgroup><object gid="9" width="8" {place}/></objectgroup>"#);
        assert!(
            drawn("", r#"x="8" y="8" width="8" height="8""#, &cell(9)) == drawn("", "", &cell(6))
        );
        let fit = r#"tilerendersize="grid""#;
        assert!(drawn(fit, "", &cell(9)) == drawn("", "", &object(r#"y="8" height="8""#)));
        let fit = r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#;
        assert!(drawn(fit, "", &cell(9)) == drawn("", "", &object(r#"y="6" height="4""#)));
    });
}

#[test]
#[ignore = "needs a display"]
fn pictures_may_need_several_pages() {
    in_window(|| {
        // Four of these tiles fill a page, and the whole image needs one to itself.
        let image =
            r#"<imagelayer offsetx="0" offsety="700"><image source="made.png"/></imagelayer>"#;
        let body = made_tileset(700) + &maps::layer("a", 6, &[9, 10, 11, 12, 13, 14], "") + image;
        let text = maps::map(6, 1, &body).replace("\"8\"", "\"700\"");
        let pixel = |x, y| [(x / 700 + y / 700 * 3) as u8, x as u8, y as u8, 255];
        let map = load_with_image(&text, uvec2(2100, 1400), pixel);
        for i in 0..6 {
            let (x, y) = (i % 3 * 700 + 600, i / 3 * 700 + 600);
            for corner in [uvec2(i * 700 + 600, 600), uvec2(x, y + 700)] {
                assert_eq!(picture(&map, corner.as_vec2())[..4], pixel(x, y));
            }
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_tiny_image_repeats_across_a_wide_view() {
    in_window(|| {
        let body = r#"<imagelayer repeatx="1" repeaty="1"><image source="made.png"/></imagelayer>"#;
        let map = load_with_image(&maps::map(1, 1, body), UVec2::ONE, |_, _| [255; 4]);
        let image = render(vec2(-999.0, 0.0), SIDE / 4000.0, |view| {
            map.draw(view, START)
        });
        assert!(image.bytes.iter().all(|&byte| byte == 255));
    });
}

#[test]
#[ignore = "needs a display"]
fn a_steady_frame_allocates_nothing() {
    in_window(|| {
        for name in ["infinite.tmx", "objects.tmx", "images.tmx", "animated.tmx"] {
            let map = maps::fixture(name);
            let frame = || {
                let mut allocations = 0;
                render(vec2(-64.0, -64.0), 0.5, |view| {
                    allocations = memory::measure(|| map.draw(view, START)).1.allocations;
                });
                allocations
            };
            frame();
            assert_eq!(frame(), 0, "{name}");
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_tile_placed_in_code_is_drawn_like_a_loaded_one() {
    in_window(|| {
        let row =
            |ids: &[u32]| maps::load(&maps::map(3, 1, &maps::layer("a", 3, ids, ""))).unwrap();
        let original = row(&[1, 1, 0]);
        let mut map = original.clone();
        // Each step needs a picture that was not there when the map was last drawn.
        for (x, id, expected) in [
            (2, Some(6), [1, 1, 7]),
            (0, Some(4), [5, 1, 7]),
            (1, None, [5, 0, 7]),
        ] {
            map.set_tile("a", ivec2(x, 0), id.and_then(|id| map.tile_id("tiles", id)));
            assert!(picture(&map, Vec2::ZERO) == picture(&row(&expected), Vec2::ZERO));
        }
        assert!(picture(&original, Vec2::ZERO) == picture(&row(&[1, 1, 0]), Vec2::ZERO));
    });
}

#[test]
#[ignore = "needs a display"]
fn layers_add_and_multiply() {
    in_window(|| {
        let blended = |mode: &str| {
            let top =
                maps::layer("b", 1, &[9], "").replace("<layer", &format!("<layer mode='{mode}'"));
            let body = made_tileset(8) + &maps::layer("a", 1, &[9], "") + &top;
            let map = load_with_image(&maps::map(1, 1, &body), uvec2(8, 8), |_, _| {
                [51, 255, 0, 255]
            });
            picture(&map, Vec2::ZERO)[0]
        };
        assert_eq!(["normal", "add", "multiply"].map(blended), [51, 102, 10]);
    });
}

/// Draws tiles of `tiles.png` by their id, place, flips and opacity, as LDtk lists them.
fn draw_listed(tiles: &[(u32, Vec2, u32, f32)]) {
    let sheet = Texture::load(&maps::assets_with(&[]), "tiles.png").unwrap();
    for &(id, at, flips, alpha) in tiles {
        let params = DrawTextureParams {
            source: Some(Rect::new(
                (id % 4 * 8) as f32,
                (id / 4 * 8) as f32,
                8.0,
                8.0,
            )),
            flip_x: flips & 1 != 0,
            flip_y: flips & 2 != 0,
            ..DrawTextureParams::default()
        };
        draw_texture_ex(sheet.gpu(), at.x, at.y, WHITE.with_alpha(alpha), params);
    }
}

/// The meadow of `world.ldtk`, with some of the project's text replaced.
fn meadow(edits: &[(&str, &str)]) -> Map {
    let mut text = maps::text_of("ldtk/world.ldtk");
    for (from, to) in edits {
        assert!(text.contains(from), "{from}");
        text = text.replacen(from, to, 1);
    }
    let assets = maps::assets_with(&[("ldtk/world.ldtk", text.as_bytes())]);
    Levels::load(&assets, "ldtk/world.ldtk").unwrap()[0].clone()
}

fn only(map: &Map, layer: &str, corner: Vec2) -> Vec<u8> {
    render(corner, 1.0, |view| {
        map.draw_layers(view, START, |l| l.name() == layer)
    })
    .bytes
}

#[track_caller]
fn assert_alike(ours: &[u8], draw: impl FnOnce()) {
    let expected = render(Vec2::ZERO, 1.0, |_| draw()).bytes;
    let (ours, expected) = (ours.as_chunks::<4>().0, expected.as_chunks::<4>().0);
    assert!(ours.iter().any(|pixel| pixel[..3] != [0; 3]));
    let close = |(a, b): (&[u8; 4], &[u8; 4])| (0..3).all(|i| a[i].abs_diff(b[i]) <= 3);
    assert_eq!(
        ours.iter().zip(expected).position(|pair| !close(pair)),
        None
    );
}

#[test]
#[ignore = "needs a display"]
fn ldtk_tiles_are_drawn_in_the_order_listed() {
    in_window(|| {
        let mut rng = Rng::new(3);
        let (mut tiles, mut listed) = (Vec::new(), Vec::new());
        for _ in 0..150 {
            let at = ivec2(rng.range(0..=10), rng.range(0..=6)) * 4;
            let (id, flips) = (rng.range(0..8) as u32, rng.range(0..4) as u32);
            let (src, alpha) = (
                [id % 4 * 8, id / 4 * 8],
                *rng.pick(&[1.0, 1.0, 0.6]).unwrap(),
            );
            listed.push(format!(
                r#"{{"px":{at},"src":{src:?},"f":{flips},"a":{alpha}}}"#
            ));
            tiles.push((id, at.as_vec2(), flips, alpha));
        }
        let list = format!(r#""autoLayerTiles": [{}], "was": ["#, listed.join(","));
        let map = meadow(&[(r#""autoLayerTiles": ["#, &list)]);
        assert_alike(&only(&map, "Walls", Vec2::ZERO), || draw_listed(&tiles));
        let decor = [
            (0, vec2(32.0, 0.0), 0, 0.5),
            (3, vec2(32.0, 0.0), 1, 0.5),
            (1, vec2(40.0, 0.0), 2, 0.5),
        ];
        assert_alike(&only(&map, "Decor", Vec2::ZERO), || draw_listed(&decor));
    });
}

#[test]
#[ignore = "needs a display"]
fn ldtk_parallax_is_about_the_levels_middle_or_shrinks_the_layer() {
    in_window(|| {
        let shown = (r#""visible": false"#, r#""visible": true"#);
        // The view's centre is at (64, 64), and the level's at (24, 16).
        let far = only(&meadow(&[shown]), "Far", Vec2::ZERO);
        assert_alike(&far, || {
            draw_listed(&[(6, vec2(16.0 + 20.0, 24.0), 0, 1.0)])
        });

        let map = meadow(&[
            shown,
            (r#""parallaxScaling": false"#, r#""parallaxScaling": true"#),
        ]);
        let magnified = render(Vec2::ZERO, 2.0, |view| {
            map.draw_layers(view, START, |layer| layer.name() == "Far")
        });
        assert_alike(&magnified.bytes, || {
            draw_listed(&[(6, vec2(16.0 + 32.0, 32.0), 0, 1.0)])
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn an_ldtk_background_fills_its_level_and_no_more() {
    in_window(|| {
        let image = Texture::load(&maps::assets_with(&[]), "tiles.png").unwrap();
        let draw = |source: Rect, x, y, size| {
            let (source, dest_size) = (Some(source), Some(size));
            let params = DrawTextureParams {
                source,
                dest_size,
                ..DrawTextureParams::default()
            };
            draw_texture_ex(image.gpu(), x, y, WHITE, params);
        };
        let level = |mode| meadow(&[("tall.png", "tiles.png"), ("Cover", mode)]);
        let background = |map: Map| only(&map, "Background", Vec2::ZERO);
        let (whole, middle) = (
            Rect::new(0.0, 0.0, 32.0, 16.0),
            Rect::new(4.0, 0.0, 24.0, 16.0),
        );
        assert_alike(&background(level("Cover")), || {
            draw(middle, 0.0, 0.0, vec2(48.0, 32.0))
        });
        assert_alike(&background(level("Unscaled")), || {
            draw(whole, 8.0, 8.0, whole.size())
        });
        let exported = background(level("Cover").as_exported());
        assert_alike(&exported, || draw(middle, 0.0, 0.0, middle.size()));
        assert_alike(&background(level("Repeat")), || {
            for i in 0..9 {
                draw(
                    whole,
                    (i % 3 * 32 - 24) as f32,
                    (i / 3 * 16 - 8) as f32,
                    whole.size(),
                );
            }
            draw_rectangle(48.0, 0.0, SIDE, SIDE, BLACK);
            draw_rectangle(0.0, 32.0, SIDE, SIDE, BLACK);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn entities_are_the_games_to_draw_and_values_stand_in_for_art() {
    in_window(|| {
        let levels = maps::levels("ldtk/world.ldtk");
        let (meadow, hero) = (&levels[0], &levels[0].objects()[0]);
        let nothing = render(Vec2::ZERO, 1.0, |_| ()).bytes;
        assert!(
            only(meadow, "Things", Vec2::ZERO) == nothing
                && only(meadow, "Zones", Vec2::ZERO) == nothing
        );
        let drawn = render(Vec2::ZERO, 1.0, |_| {
            meadow.draw_object(hero, vec2(3.0, 0.0), START)
        });
        assert_alike(&drawn.bytes, || draw_listed(&[(1, vec2(3.0, 8.0), 0, 1.0)]));
        assert_alike(&picture(&levels[1], Vec2::ZERO), || {
            draw_rectangle(0.0, 8.0, 8.0, 8.0, Color::from_hex(0xff0000));
            draw_rectangle(8.0, 8.0, 8.0, 8.0, Color::from_hex(0x00ff00));
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn ldtk_tiles_come_from_every_frame_of_an_aseprite_file() {
    in_window(|| {
        // Five frames lie in a grid of three by three.
        let color = |frame: u8| [50 * frame + 50, 0, 0, 255];
        let mut file = Ase::new(16, 8).layer(LAYER);
        for frame in 0..5 {
            file = if frame == 0 { file } else { file.frame(100) };
            file = file.cel(on(0), [16, 8], &color(frame).repeat(16 * 8));
        }
        let (name, file) = ("ldtk/old.ldtk", file.bytes());
        for (source, frame) in [
            ("8, 0", Some(0)),
            ("40, 0", Some(2)),
            ("16, 8", Some(4)),
            ("0, 16", None),
        ] {
            let text = maps::text_of(name).replace("\"pxWid\": 32", "\"pxWid\": 48");
            let text = text.replace("\"src\": [8, 0]", &format!("\"src\": [{source}]"));
            let assets = maps::assets_with(&[(name, text.as_bytes()), ("tiles.png", &file)]);
            let map = &Levels::load(&assets, name).unwrap()[0];
            assert_eq!(map.warnings(), []);
            let drawn = picture(map, vec2(0.0, 8.0));
            assert_eq!(drawn[..3], frame.map_or([0; 4], color)[..3], "{source}");
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_picture_made_with_no_window_is_what_a_window_shows() {
    in_window(|| {
        for name in [
            "flips.tmx",
            "layers.tmx",
            "images.tmx",
            "flipped-objects.tmx",
            "grids/isometric.tmx",
        ] {
            let map = maps::fixture(name).without_parallax();
            let (ours, drawn) = (map.image(2.0), map.bounds().point());
            let drawn = render(drawn, 2.0, |view| map.draw(view, START));
            let [width, height] = [ours.width, ours.height].map(|side| u32::from(side.min(128)));
            let wrong = (0..width * height).filter(|index| {
                let [a, b] = [&ours, &drawn].map(|it| it.get_pixel(index % width, index / width));
                (a.to_vec() * a.a - b.to_vec())
                    .truncate()
                    .abs()
                    .max_element()
                    > 0.02
            });
            // Only along a turned edge may the two choose differently.
            assert!(wrong.count() <= 20, "{name}");
            assert!(ours.bytes.iter().any(|&byte| byte > 0), "{name}");
        }
    });
}
