//! Smooth art and the atlas, by their pixels.
#![cfg(target_os = "linux")]

use crate::images::assets;
use crate::maps;
use crate::sprite_draw::{PRIMARIES, SIDE, in_window, patch, render, texture};
use macroquad::prelude::*;
use macroquad::telemetry::textures_count;
use std::time::Duration;
use tickquad::{Asset, Canvas, Map, Pose, Shader, Sheet, Texture};
use tickquad_graphics::gpu::set_smooth;

const RED_BLUE: &[u8] = include_bytes!("images/red-blue.png");
const STRIPES: &[u8] = include_bytes!("images/stripes.png");
const WHITE_SQUARE: &[u8] = include_bytes!("images/white-square.png");

fn load(file: &[u8]) -> Texture {
    Texture::load(&assets(&[("a.png", file)]), "a.png").unwrap()
}

fn shader(color: &str) -> Shader {
    let code = format!(
        "varying vec2 uv; varying vec4 color; uniform sampler2D Texture;
        void main() {{ gl_FragColor = {color}; }}"
    );
    Shader::load(&assets(&[("a.glsl", code.as_bytes())]), "a.glsl").unwrap()
}

/// What `draw` shows from the atlas, and then from textures of their own.
fn both_ways(draw: impl Fn()) -> [Vec<[u8; 4]>; 2] {
    let own = shader("texture2D(Texture, uv.xy) * color");
    [render(1.0, &draw), render(1.0, || own.draw(&draw))]
}

fn at(pixels: &[[u8; 4]], x: usize, y: usize) -> [u8; 4] {
    pixels[y * SIDE as usize + x]
}

fn corner(scale: f32) -> Pose {
    Pose::at(Vec2::ZERO).origin(Vec2::ZERO).scale(scale)
}

/// A map that is one row of `count` copies of the image's first tile.
fn tiled(file: &[u8], side: u32, count: usize) -> Map {
    let size = format!(r#"tilewidth="{side}" tileheight="{side}""#);
    let text = format!(
        r#"<map orientation="orthogonal" width="{count}" height="1" {size}>
        <tileset firstgid="1" {size}><image source="a.png"/></tileset>{}</map>"#,
        maps::layer("a", count, &vec![1; count], "")
    );
    Map::load(
        &assets(&[("a.png", file), ("a.tmx", text.as_bytes())]),
        "a.tmx",
    )
    .unwrap()
}

fn draw_map(map: &Map, pose: Pose) {
    let all = Rect::new(0.0, 0.0, 9999.0, 9999.0);
    pose.draw_group(Vec2::ZERO, || map.draw(all, Duration::ZERO));
}

#[test]
#[ignore = "needs a display"]
fn soft_edges_have_no_dark_fringe() {
    in_window(|| {
        set_smooth(true);
        let (square, lent) = (load(WHITE_SQUARE), load(WHITE_SQUARE));
        let map = tiled(WHITE_SQUARE, 16, 2);
        let canvas = Canvas::fit(Vec2::splat(SIDE), Vec2::splat(SIDE));
        let shifted = shader("texture2D(Texture, uv + 0.5 / 240.0)");
        for scale in [9.0, 1.3, 0.4, 0.125] {
            let draw = || {
                square.draw_posed(Pose::at(vec2(90.0, 90.0)).scale(scale).rotation(0.3));
                corner(scale).draw_group(Vec2::ZERO, || draw_texture(lent.gpu(), 0.0, 0.0, WHITE));
                draw_map(&map, corner(scale));
            };
            assert!(render(1.0, draw).iter().any(|pixel| pixel[0] > 30));
            let pictures = both_ways(|| {
                canvas.fill(WHITE);
                draw();
                let layer = canvas.offscreen(BLANK, draw);
                layer.draw();
                shifted.draw(|| layer.draw());
            });
            let darkest = pictures.iter().flatten().map(|pixel| pixel[0]).min();
            assert_eq!(darkest, Some(255), "at {scale}");
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn no_neighbour_bleeds_in_at_any_size() {
    in_window(|| {
        set_smooth(true);
        let sheet = Sheet::from_texture(load(RED_BLUE), 16, 16).unwrap();
        let mut map = tiled(RED_BLUE, 16, 4);
        // This puts the blue tile on the map's page too.
        for id in [1, 0] {
            map.set_tile("a", ivec2(0, 0), map.tile_id("", id));
        }
        for scale in [8.0, 1.0, 0.6, 0.5, 0.3, 0.2, 0.125] {
            for angle in [0.0, 0.4] {
                let pose = Pose::at(vec2(100.0, 100.0)).scale(scale).rotation(angle);
                let sprites = both_ways(|| sheet.draw_frame_posed(0, pose));
                for pixels in sprites.iter().chain(&both_ways(|| draw_map(&map, pose))) {
                    let is_red = |pixel: &[u8; 4]| {
                        pixel[2] == 0 && (angle > 0.0 || matches!(pixel[0], 0 | 255))
                    };
                    assert!(pixels.iter().all(is_red), "at {scale}, {angle}");
                    assert!(pixels.contains(&PRIMARIES[0]));
                }
            }
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn art_drawn_small_is_the_mean_of_its_pixels() {
    in_window(|| {
        set_smooth(true);
        let stripes = load(STRIPES);
        let row = &stripes.image().get_image_data()[..8];
        // One of an odd size, one too large for the atlas, and one too large for any GPU.
        let others = [(504, 301), (6000, 400), (40_000, 80)].map(|(width, height)| {
            texture(
                width,
                height,
                &row.repeat(usize::from(width / 8) * usize::from(height)),
            )
        });
        let map = tiled(STRIPES, 64, 8);
        for scale in [0.16, 0.125, 0.11] {
            let all = others.iter().chain([&stripes]);
            let sprites = all.flat_map(|art| both_ways(|| art.draw_posed(corner(scale))));
            for pixels in sprites.chain(both_ways(|| draw_map(&map, corner(scale)))) {
                let greys = Vec::from_iter((0..50).map(|x| at(&pixels, x, 3)[0]));
                assert!(
                    greys.iter().all(|grey| grey.abs_diff(32) <= 2),
                    "at {scale}: {greys:?}"
                );
            }
        }

        // A camera of the game's own counts too: through this one the art is at its full size.
        let pixels = render(1.0, || {
            let size = vec2(screen_width(), screen_height()) / 8.0;
            set_camera(&Camera2D::from_display_rect(Rect::new(
                0.0, 0.0, size.x, size.y,
            )));
            stripes.draw_posed(corner(0.125));
        });
        assert!(pixels.iter().any(|pixel| pixel[0] > 240));
    });
}

#[test]
#[ignore = "needs a display"]
fn turned_edges_are_antialiased_and_leave_no_seam() {
    in_window(|| {
        set_smooth(true);
        let square = texture(40, 40, &[[255; 4]; 1600]);
        let pose = Pose::at(vec2(120.0, 120.0)).rotation(0.2);
        let pair = || {
            [-40.0, 0.0]
                .into_iter()
                .for_each(|x| square.draw(vec2(x, -20.0)))
        };
        for pixels in both_ways(|| pose.draw_group(Vec2::ZERO, pair)) {
            let greys = pixels.iter().filter(|pixel| (30..226).contains(&pixel[0]));
            assert!((150..240).contains(&greys.count()));
            assert!((110..130).all(|y| (110..130).all(|x| at(&pixels, x, y) == [255; 4])));
        }
        let upright = render(1.0, || {
            square.draw_posed(pose.rotation(90_f32.to_radians()))
        });
        assert_eq!(patch(&upright, [255; 4]), [100, 100, 40, 40]);
        assert!(upright.iter().all(|pixel| matches!(pixel[0], 0 | 255)));
    });
}

#[test]
#[ignore = "needs a display"]
fn uv_and_gpu_keep_their_meaning() {
    in_window(|| {
        let sheet = Sheet::from_texture(load(RED_BLUE), 16, 16).unwrap();
        let place = shader("vec4(uv, 0.0, 1.0)");
        for is_smooth in [false, true] {
            set_smooth(is_smooth);
            let pixels = render(1.0, || {
                place.draw(|| sheet.draw_frame_posed(1, corner(10.0)))
            });
            let [u, v, ..] = at(&pixels, 80, 40);
            assert!(u.abs_diff(191) <= 1 && v.abs_diff(64) <= 1, "{u}, {v}");
        }
        let picture = load(RED_BLUE);
        render(1.0, || picture.draw(Vec2::ZERO));
        picture.gpu().update(&Image::gen_image_color(32, 16, WHITE));
        assert_eq!(
            patch(&render(1.0, || picture.draw(Vec2::ZERO)), [255; 4]),
            [0, 0, 32, 16]
        );
    });
}

#[test]
#[ignore = "needs a display"]
fn pictures_share_a_page_through_any_number_of_reloads() {
    in_window(|| {
        let kept = texture(1, 1, &[PRIMARIES[0]]);
        let before = textures_count();
        for round in 0..60 {
            let color = |n: u8| [round, n, 99, 255];
            let art = Vec::from_iter((0..8).map(|n| texture(200, 200, &[color(n); 40_000])));
            let pixels = render(1.0, || {
                for (n, art) in art.iter().enumerate() {
                    art.draw(vec2(n as f32, 0.0));
                }
                // Each of these takes the room of the one before.
                (0..3).for_each(|n| texture(1, 1, &[color(n)]).draw(vec2(8.0 + f32::from(n), 0.0)));
                kept.draw(vec2(11.0, 0.0));
            });
            assert_eq!(pixels[..11], [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2].map(color));
            assert_eq!(pixels[11], PRIMARIES[0]);
        }
        // Until the frame ends, macroquad counts each `render`, and each page that was replaced.
        let pages = textures_count() - before - 60;
        assert!(pages <= 20, "{pages} pages for 660 pictures");
    });
}
