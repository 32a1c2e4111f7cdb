//! Sprites and text, by their pixels. A process can open only one window, so each test runs
//! again as a child, which opens one.
#![cfg(target_os = "linux")]

use crate::aseprite::writer::Ase;
use crate::images::{assets, png};
use crate::text_font;
use macroquad::prelude::*;
use std::{env, fs, process::Command};
use tickquad::{Asset, Assets, Canvas, Font, Pose, Sheet, Texture};

pub const SIDE: f32 = 240.0;
pub const PRIMARIES: [[u8; 4]; 4] = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255; 4],
];

/// Runs `check` in a window, and returns what it wrote to standard error.
pub fn in_window(check: fn()) -> String {
    if env::var_os("IN_WINDOW").is_some() {
        macroquad::Window::new("sprite test", async move {
            set_default_filter_mode(FilterMode::Nearest);
            check();
            println!("checked");
            std::process::exit(0);
        });
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let mut child = Command::new(env::current_exe().unwrap());
    child.args([&test, "--exact", "--ignored", "--nocapture"]);
    let output = child.env("IN_WINDOW", "1").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.stdout.ends_with(b"checked\n"), "{errors}");
    errors.into()
}

/// What `draw` puts on a black square of the window, at `scale` pixels to one, top row first.
pub fn render(scale: f32, draw: impl FnOnce()) -> Vec<[u8; 4]> {
    clear_background(BLACK);
    Canvas::fit(Vec2::splat(SIDE / scale), Vec2::splat(SIDE)).reset();
    draw();
    let screen = get_screen_data();
    // That bound a texture behind miniquad's back, which only the end of a frame puts right.
    // SAFETY: the reference ends with this call.
    unsafe { get_internal_gl() }.quad_context.commit_frame();
    let rows = screen
        .get_image_data()
        .chunks(screen.width())
        .take(SIDE as usize);
    let opaque = |&[r, g, b, _]: &[u8; 4]| [r, g, b, 255];
    rows.rev()
        .flat_map(|row| row[..SIDE as usize].iter().map(opaque))
        .collect()
}

/// The box around the pixels of `color`, which must fill it.
#[track_caller]
pub fn patch(pixels: &[[u8; 4]], color: [u8; 4]) -> [usize; 4] {
    let found = Vec::from_iter((0..pixels.len()).filter(|&at| pixels[at] == color));
    let [first, last] =
        [found[0], found[found.len() - 1]].map(|at| (at % SIDE as usize, at / SIDE as usize));
    let (width, height) = (last.0 + 1 - first.0, last.1 + 1 - first.1);
    assert_eq!(found.len(), width * height);
    [first.0, first.1, width, height]
}

pub fn texture(width: u16, height: u16, pixels: &[[u8; 4]]) -> Texture {
    let bytes = pixels.concat();
    Texture::from_image(Image {
        bytes,
        width,
        height,
    })
}

fn font() -> Font {
    let files = vec![("font.ttf", &*text_font::bytes().leak())];
    Font::load(&Assets::embedded(files.leak()), "font.ttf")
        .unwrap()
        .with_size(8.0)
}

fn megabytes_reserved() -> u64 {
    let pages = fs::read_to_string("/proc/self/statm").unwrap();
    pages.split(' ').next().unwrap().parse::<u64>().unwrap() / 256
}

#[test]
#[ignore = "needs a display"]
fn a_pose_places_turns_flips_and_tints() {
    in_window(|| {
        let [red, green, blue, white] = PRIMARIES;
        let texture = texture(2, 2, &PRIMARIES);
        let pose = Pose::at(vec2(20.0, 30.0)).stretch(vec2(2.0, 5.0));
        let drawn = |pose| render(2.0, || texture.draw_posed(pose));
        assert_eq!(patch(&drawn(pose), red), [36, 50, 4, 10]);
        assert_eq!(patch(&drawn(pose.flip_x(true)), red), [40, 50, 4, 10]);
        assert_eq!(
            patch(&drawn(pose.origin(Vec2::ZERO)), white),
            [44, 70, 4, 10]
        );
        assert_eq!(
            patch(&drawn(pose.rotation(90_f32.to_radians())), green),
            [40, 60, 10, 4]
        );
        assert_eq!(patch(&drawn(pose.tint(blue.into())), blue), [36, 60, 8, 10]);
    });
}

#[test]
#[ignore = "needs a display"]
fn a_trimmed_frame_draws_as_the_whole_one_does() {
    in_window(|| {
        let folder = tempfile::tempdir().unwrap();
        let json = r#"{ "frames": [{ "frame": { "w": 2, "h": 2 },
            "spriteSourceSize": { "x": 1, "y": 4 }, "sourceSize": { "w": 8, "h": 6 } }] }"#;
        fs::write(folder.path().join("a.json"), json).unwrap();
        let image = folder.path().join("a.png");
        texture(2, 2, &PRIMARIES)
            .image()
            .export_png(image.to_str().unwrap());
        let trimmed: Sheet = Asset::load(&Assets::folder(&folder), "a.json").unwrap();
        let whole = Sheet::from_texture(Texture::from_image(trimmed.image(0)), 8, 6).unwrap();
        let pictures = [trimmed, whole.looping("", [0], 1).unwrap()].map(|sheet| {
            let rotation = 90_f32.to_radians();
            let params = DrawTextureParams {
                dest_size: Some(vec2(16.0, 18.0)),
                flip_y: true,
                rotation,
                ..Default::default()
            };
            render(3.0, || {
                sheet.draw("", 0, vec2(0.0, 0.0));
                sheet.draw_flipped("", 0, vec2(10.0, 0.0), true);
                sheet.draw_posed(
                    "",
                    0,
                    Pose::at(vec2(30.0, 10.0)).flip_x(true).rotation(rotation),
                );
                sheet.draw_frame_ex(0, vec2(40.0, 40.0), WHITE, params);
            })
        });
        let reds = pictures[0].iter().filter(|&&pixel| pixel == PRIMARIES[0]);
        assert_eq!(reds.count(), 9 * (3 + 6));
        assert!(pictures[0] == pictures[1]);
    });
}

#[test]
#[ignore = "needs a display"]
fn thousands_of_textures_are_drawn_in_one_frame() {
    in_window(|| {
        let colors = Vec::from_iter((0..5000).map(|n| [n as u8, (n >> 8) as u8, 9, 255]));
        let textures = Vec::from_iter(colors.iter().map(|&color| texture(1, 1, &[color])));
        let place = |n: usize| vec2(n as f32 % SIDE, (n as f32 / SIDE).floor());
        render(1.0, || textures[0].draw(Vec2::ZERO));
        let before = megabytes_reserved();
        let ours = render(1.0, || {
            textures
                .iter()
                .enumerate()
                .for_each(|(n, texture)| texture.draw(place(n)));
        });
        let macroquads = render(1.0, || {
            for (n, texture) in textures.iter().enumerate() {
                draw_texture(texture.gpu(), place(n).x, place(n).y, WHITE);
            }
        });
        assert!(ours.starts_with(&colors) && macroquads.starts_with(&colors));
        // Buffers for 5,000 draw calls would take 2,200.
        let taken = megabytes_reserved().saturating_sub(before);
        assert!(taken < 600, "{taken} MB");
    });
}

#[test]
#[ignore = "needs a display"]
fn a_texture_larger_than_the_gpu_takes_is_drawn() {
    let errors = in_window(|| {
        // More than any GPU takes, in stripes of one pixel.
        const LONG: u16 = 40_000;
        let stripes = Vec::from_iter((0..LONG).map(|x| PRIMARIES[usize::from(x % 3)]));
        let (wide, tall) = (texture(LONG, 1, &stripes), texture(1, LONG, &stripes));
        for start in [0, 8100, 16_300, 32_700, 39_760] {
            let (wanted, shift) = (&stripes[start..][..SIDE as usize], -(start as f32));
            assert!(render(1.0, || wide.draw(vec2(shift, 0.0))).starts_with(wanted));
            let turned = Pose::at(vec2(shift, 1.0)).origin(Vec2::ZERO);
            let turned = turned.rotation(-std::f32::consts::FRAC_PI_2);
            assert!(render(1.0, || tall.draw_posed(turned)).starts_with(wanted));
        }

        let quarters = Vec::from_iter((0..LONG).map(|x| PRIMARIES[usize::from(x / 10_000)]));
        let quarters = texture(LONG, 1, &quarters);
        let pixels = render(1.0, || {
            draw_texture(quarters.gpu(), -29_900.0, 0.0, WHITE);
        });
        assert_eq!([pixels[90], pixels[110]], PRIMARIES[2..]);
    });
    assert_eq!(errors.matches("is 40000x1, and this GPU takes").count(), 1);
}

#[test]
#[ignore = "needs a display"]
fn two_tags_of_one_name_get_one_warning() {
    let errors = in_window(|| {
        let file = Ase::new(1, 1).frame(100).tag("run", [0, 0], 0, 0);
        let file = [1, 0, 0]
            .iter()
            .fold(file, |file, &frame| file.tag("idle", [frame, frame], 0, 0));
        let json = r#"{ "frames": [{ "frame": { "w": 1, "h": 1 } }], "meta": { "frameTags": [
            { "name": "idle", "from": 0, "to": 0 }, { "name": "idle", "from": 0, "to": 0 }] } }"#;
        let files = assets(&[
            ("a.ase", &file.bytes()),
            ("b.json", json.as_bytes()),
            ("b.png", &png(1, &[0; 4])),
        ]);
        let [sheet, _] =
            ["a.ase", "b.json"].map(|name| <Sheet as Asset>::load(&files, name).unwrap());
        assert_eq!(Vec::from_iter(sheet.animations()), ["run", "idle"]);
        assert_eq!(sheet.frame("idle", 0), 1);
    });
    for file in ["a.ase", "b.json"] {
        let warning = format!("warning: {file}: more than one tag is named `idle`");
        assert_eq!(errors.matches(&warning).count(), 1, "{errors}");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_pixel_font_is_exact_at_every_whole_scale() {
    in_window(|| {
        let font = font();
        for scale in 1..=12 {
            let pixels = render(scale as f32, || font.draw("e", vec2(2.0, 1.0), WHITE));
            assert_eq!(patch(&pixels, [255; 4]), [2, 4, 3, 4].map(|n| n * scale));
            assert!(pixels.iter().all(|pixel| matches!(pixel[0], 0 | 255)));
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn text_of_any_size_draws_from_a_bounded_cache() {
    in_window(|| {
        let font = font();
        let (before, outside) = (macroquad::telemetry::textures_count(), Vec2::splat(SIDE));
        let pixels = render(1.0, || {
            font.draw("e", Vec2::ZERO, PRIMARIES[0].into());
            // These fill the cache more than once while the first is waiting to be drawn.
            for size in (8..800).step_by(4) {
                font.with_size(size as f32).draw("eé", outside, WHITE);
            }
            font.draw("e", vec2(10.0, 0.0), PRIMARIES[1].into());
            assert_eq!(macroquad::telemetry::textures_count() - before, 8);
        });
        assert_eq!(patch(&pixels, PRIMARIES[0]), [0, 3, 3, 4]);
        assert_eq!(patch(&pixels, PRIMARIES[1]), [10, 3, 3, 4]);

        // Too wide for a page, and too large to rasterise: each has its corner in the middle.
        for (letter, size, width) in [('W', 160.0, 2400.0), ('é', 80_000.0, 30_000.0)] {
            let at = SIDE / 2.0 - vec2(width, size * 7.0 / 8.0);
            let pixels = render(1.0, || font.with_size(size).draw(letter, at, WHITE));
            let [x, y, w, h] = patch(&pixels, [255; 4]);
            assert!(
                (x, y) == (0, 0) && w.abs_diff(120) <= 3 && h.abs_diff(120) <= 3,
                "{w}x{h}"
            );
        }
        for size in [0.0, -5.0, f32::NAN, f32::INFINITY] {
            render(1.0, || font.with_size(size).draw("e", Vec2::ZERO, WHITE));
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn accents_compose_and_a_missing_letter_is_named_once() {
    let errors = in_window(|| {
        for (font, whole, apart) in [
            (font(), "ée", "e\u{301}e"),
            (Font::default(), "ïÅe", "i\u{308}A\u{30a}e"),
        ] {
            let drawn = |text| render(2.0, || font.draw_right(text, vec2(60.0, 0.0), WHITE));
            assert!(drawn(whole) == drawn(apart) && drawn(whole) != drawn("ee"));
            drawn("猫e猫\n");
            drawn("猫");
        }
    });
    let warnings = Vec::from_iter(errors.lines().filter(|line| line.contains("has no")));
    let expected = ["font.ttf", "the built-in font"]
        .map(|font| format!("warning: {font} has no `猫` (U+732B)"));
    assert_eq!(
        warnings,
        &expected[..if cfg!(debug_assertions) { 2 } else { 0 }]
    );
}
