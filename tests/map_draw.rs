//! Drawing through a game's camera. A process can open only one window, so this is one test.

mod maps;
#[path = "maps/memory.rs"]
mod memory;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use macroquad::prelude::*;
use tickquad::{Asset, Map, Rng};

const SIDE: f32 = 128.0;
const START: Duration = Duration::ZERO;

#[test]
#[ignore = "needs a display"]
fn drawing() {
    static FINISHED: AtomicBool = AtomicBool::new(false);
    macroquad::Window::new("map test", async {
        for filter in [FilterMode::Linear, FilterMode::Nearest] {
            set_default_filter_mode(filter);
            no_scale_shows_a_seam_or_a_neighbour();
        }
        scrolling_by_a_screen_pixel_only_shifts_the_picture();
        nothing_in_view_is_left_out();
        parallax_follows_the_centre_of_the_view();
        a_game_can_draw_an_object_itself();
        newer_tileset_options_are_followed();
        pictures_may_need_several_pages();
        a_tiny_image_repeats_across_a_wide_view();
        a_steady_frame_allocates_nothing();
        FINISHED.store(true, Ordering::Relaxed);
    });
    assert!(FINISHED.load(Ordering::Relaxed));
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

fn no_scale_shows_a_seam_or_a_neighbour() {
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

fn scrolling_by_a_screen_pixel_only_shifts_the_picture() {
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
}

fn nothing_in_view_is_left_out() {
    let mut rng = Rng::new(2);
    let everything = Rect::new(-300.0, -300.0, 900.0, 900.0);
    for name in [
        "flips",
        "order-left-up",
        "objects",
        "images",
        "layers",
        "infinite",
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
}

fn parallax_follows_the_centre_of_the_view() {
    let objects = r#"<objectgroup><object gid="4" x="30" y="30"/></objectgroup>"#;
    let image = r#"<imagelayer><image source="tall.png"/></imagelayer>"#;
    let layers = maps::layer("tiles", 4, &[0, 0, 0, 2], "") + objects + image;
    let grouped = |attributes: &str| {
        let text = maps::map(4, 1, &format!("<group {attributes}>{layers}</group>"));
        maps::load(&text.replace("<map", r#"<map parallaxoriginx="4""#)).unwrap()
    };
    // The centre is at (84, 54), which is (80, 54) from the origin of parallax.
    let corner = vec2(20.0, -10.0);
    let far = grouped(r#"parallaxx="0.25" parallaxy="0.5""#);
    assert!(picture(&far, corner) == picture(&grouped(r#"offsetx="60" offsety="27""#), corner));
    assert!(picture(&far.without_parallax(), corner) == picture(&grouped(""), corner));
}

fn a_game_can_draw_an_object_itself() {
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
}

/// These came after the Tiled that the reference tests run.
fn newer_tileset_options_are_followed() {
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
    assert!(drawn("", r#"x="8" y="8" width="8" height="8""#, &cell(9)) == drawn("", "", &cell(6)));
    let fit = r#"tilerendersize="grid""#;
    assert!(drawn(fit, "", &cell(9)) == drawn("", "", &object(r#"y="8" height="8""#)));
    let fit = r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#;
    assert!(drawn(fit, "", &cell(9)) == drawn("", "", &object(r#"y="6" height="4""#)));
}

fn pictures_may_need_several_pages() {
    // Four of these tiles fill a page, and the whole image needs one to itself.
    let image = r#"<imagelayer offsetx="0" offsety="700"><image source="made.png"/></imagelayer>"#;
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
}

fn a_tiny_image_repeats_across_a_wide_view() {
    let body = r#"<imagelayer repeatx="1" repeaty="1"><image source="made.png"/></imagelayer>"#;
    let map = load_with_image(&maps::map(1, 1, body), UVec2::ONE, |_, _| [255; 4]);
    let image = render(vec2(-999.0, 0.0), SIDE / 4000.0, |view| {
        map.draw(view, START)
    });
    assert!(image.bytes.iter().all(|&byte| byte == 255));
}

fn a_steady_frame_allocates_nothing() {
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
}
