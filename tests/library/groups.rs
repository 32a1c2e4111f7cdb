//! Groups, clips and nine-slices, by their pixels.
#![cfg(target_os = "linux")]

use crate::aseprite::writer::{Ase, Cel, LAYER, on};
use crate::images::{assets, png};
use crate::sprite_draw::{PRIMARIES, SIDE, in_window, patch, render, texture};
use macroquad::prelude::*;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use tickquad::{Asset, Assets, Canvas, Frame, NineSlice, Pose, Result, Sheet, Texture};

const R: [u8; 4] = PRIMARIES[0];
const G: [u8; 4] = PRIMARIES[1];
const B: [u8; 4] = PRIMARIES[2];
const W: [u8; 4] = PRIMARIES[3];

/// The one that `render` uses at a scale of 2.
fn canvas() -> Canvas {
    Canvas::fit(Vec2::splat(SIDE / 2.0), Vec2::splat(SIDE))
}

fn flood(color: [u8; 4]) {
    draw_rectangle(-500.0, -500.0, 1000.0, 1000.0, color.into());
}

#[test]
fn a_pose_finds_a_point_on_a_turned_card() {
    let pose = Pose::at(vec2(50.0, 50.0)).rotation(FRAC_PI_2).scale(2.0);
    let on_card = |pose: Pose| pose.to_local(vec2(10.0, 20.0), vec2(68.0, 42.0)).round();
    assert_eq!(on_card(pose), vec2(1.0, 1.0));
    assert_eq!(on_card(pose.flip_x(true)), vec2(9.0, 1.0));
}

#[test]
#[ignore = "needs a display"]
fn a_group_is_drawn_like_one_sprite() {
    in_window(|| {
        let (whole, green) = (texture(2, 2, &PRIMARIES), texture(1, 1, &[G]));
        let in_parts = || {
            draw_rectangle(0.0, 0.0, 1.0, 1.0, R.into());
            green.draw(vec2(1.0, 0.0));
            let inner = Pose::at(vec2(0.5, 1.5)).scale(0.25).tint(B.into());
            inner.draw_group(Vec2::splat(4.0), || {
                draw_rectangle(0.0, 0.0, 4.0, 4.0, WHITE)
            });
            draw_rectangle(1.0, 1.0, 1.0, 1.0, WHITE);
        };
        let pose = Pose::at(vec2(40.0, 30.0)).scale(10.0);
        for pose in [
            pose,
            pose.rotation(FRAC_PI_2).flip_x(true).origin(Vec2::ZERO),
            pose.stretch(vec2(1.0, 2.0))
                .tint(Color::new(1.0, 0.0, 1.0, 0.5)),
            pose.scale(0.0),
        ] {
            let after = || green.draw(vec2(100.0, 100.0));
            let sprite = render(2.0, || (whole.draw_posed(pose), after()).1);
            let group = render(2.0, || (pose.draw_group(whole.size(), in_parts), after()).1);
            let mut channels = sprite.as_flattened().iter().zip(group.as_flattened());
            assert!(channels.all(|(a, b)| a.abs_diff(*b) <= 1), "{pose:?}");
        }

        // A layer lies on the canvas, so the group moves what is in it only once.
        let layered = render(2.0, || {
            pose.draw_group(whole.size(), || canvas().offscreen(BLANK, in_parts).draw());
        });
        assert!(layered == render(2.0, || whole.draw_posed(pose)));
    });
}

#[test]
#[ignore = "needs a display"]
fn a_clip_follows_cameras_groups_layers_and_other_clips() {
    in_window(|| {
        let (canvas, area) = (canvas(), Rect::new(10.0, 20.0, 30.0, 40.0));
        let red = |draw: &dyn Fn()| patch(&render(2.0, draw), R);
        let clipped = || canvas.clip(area, || flood(R));
        assert_eq!(red(&clipped), [20, 40, 60, 80]);
        assert_eq!(
            red(&|| canvas.clip(area, || canvas.fill(R.into()))),
            [20, 40, 60, 80]
        );
        assert_eq!(
            red(&|| canvas.offscreen(BLANK, clipped).draw()),
            [20, 40, 60, 80]
        );
        let of_layer = || canvas.clip(area, || canvas.offscreen(R.into(), || ()).draw());
        assert_eq!(red(&of_layer), [20, 40, 60, 80]);
        let scrolled = || (canvas.look_from(vec2(5.0, -5.0)), clipped()).1;
        assert_eq!(red(&scrolled), [10, 50, 60, 80]);
        let turned = Pose::at(vec2(100.0, 0.0)).rotation(FRAC_PI_2);
        assert_eq!(
            red(&|| turned.draw_group(Vec2::ZERO, clipped)),
            [80, 20, 80, 60]
        );

        let nested = render(2.0, || {
            canvas.clip(Rect::new(30.0, 0.0, 50.0, 30.0), || {
                clipped();
                canvas.clip(Rect::new(0.0, 50.0, 9.0, 9.0), || flood(B));
                canvas.clip(Rect::new(70.0, 9.0, -20.0, 9.0), || flood(B));
                draw_rectangle(70.0, 0.0, 99.0, 99.0, G.into());
            });
            draw_rectangle(0.0, 0.0, 1.0, 1.0, WHITE);
        });
        assert_eq!(patch(&nested, R), [60, 40, 20, 20]);
        assert_eq!(patch(&nested, G), [140, 0, 20, 60]);
        assert!(nested[0] == W && !nested.contains(&B));

        let tilted = Pose::at(vec2(60.0, 10.0)).rotation(FRAC_PI_4 / 2.0);
        let tilted = tilted.tint(WHITE.with_alpha(0.5));
        let shape = || draw_rectangle(area.x, area.y, area.w, area.h, R.into());
        let [ours, wanted] = [&clipped as &dyn Fn(), &shape]
            .map(|draw| render(2.0, || tilted.draw_group(Vec2::ZERO, draw)));
        let wrong = (ours.iter().zip(&wanted)).filter(|(a, b)| a[0].abs_diff(b[0]) > 2);
        assert!(wrong.count() < 5 && ours.iter().any(|pixel| pixel[0] > 120));
    });
}

#[test]
#[ignore = "needs a display"]
fn a_nine_slice_keeps_its_corners_at_any_size() {
    in_window(|| {
        let pixels = [R, W, W, W, G, W, W, W, B];
        let panel = NineSlice::new(&texture(3, 3, &pixels), 1.0).scaled(4.0);
        // The test writer's slices have their centre at (7, 7), and 7 pixels wide.
        let mut large = vec![W; 20 * 20];
        large[7 * 20 + 7..]
            .chunks_mut(20)
            .take(7)
            .for_each(|row| row[..7].fill(G));
        let file = Ase::new(24, 24).layer(LAYER);
        let file = file.cel(
            Cel {
                at: [2, 3],
                ..on(0)
            },
            [20, 20],
            &large.concat(),
        );
        let file = file.slice("panel", &[(0, [2, 3, 20, 20], [0, 0])]).bytes();
        let sliced = NineSlice::load(&assets(&[("a.ase", &file)]), "a.ase").unwrap();

        let area = Rect::new(10.0, 20.0, 50.0, 30.0);
        for is_smooth in [false, true] {
            tickquad_graphics::gpu::set_smooth(is_smooth);
            let drawn = render(2.0, || panel.draw(area));
            assert_eq!(patch(&drawn, R), [20, 40, 8, 8]);
            assert_eq!(patch(&drawn, G), [28, 48, 84, 44]);
            assert_eq!(patch(&drawn, B), [112, 92, 8, 8]);
            let squeezed = render(2.0, || panel.draw(Rect::new(0.0, 0.0, 4.0, 30.0)));
            assert_eq!(patch(&squeezed, B), [4, 52, 4, 8]);
            assert_eq!(
                patch(&render(2.0, || sliced.draw(area)), G),
                [34, 54, 74, 34]
            );
        }
        assert_eq!(sliced.inside(area), Rect::new(17.0, 27.0, 37.0, 17.0));
    });
}

#[test]
fn an_exported_slice_is_a_panel_only_with_a_centre() {
    let json = r#"{ "frames": [{ "frame": { "w": 9, "h": 1 } }], "meta": { "slices": [
        { "name": "hit", "keys": [{ "frame": 0, "bounds": { "w": 2, "h": 1 } }] },
        { "name": "bar", "keys": [{ "frame": 0, "bounds": { "x": 1, "w": 8, "h": 1 },
            "center": { "x": 2, "w": 3, "h": 1 } }] }] } }"#;
    let files = assets(&[("ui.json", json.as_bytes()), ("ui.png", &png(9, &[9; 36]))]);
    let bar = NineSlice::load(&files, "ui.json").unwrap();
    assert_eq!(
        bar.inside(Rect::new(0.0, 0.0, 50.0, 9.0)),
        Rect::new(2.0, 0.0, 45.0, 9.0)
    );
    let sheet: Sheet = Asset::load(&files, "ui.json").unwrap();
    let error = |name| sheet.nine_slice(name, 0).unwrap_err().to_string();
    assert!(error("hit").starts_with("ui.json: the slice `hit` has no centre; tick"));
    assert!(error("box").ends_with(r#"no slice `box`; the file has ["hit", "bar"]"#));
}

#[allow(dead_code)] // it only has to compile
async fn from_the_manual(assets: &Assets, frame: &Frame<'_>, portrait: &Texture) -> Result<()> {
    let (position, scroll, window) = (Vec2::ZERO, Vec2::ZERO, Rect::default());
    let paper = NineSlice::new(&assets.load("paper.png").await?, 6.0);
    let size = vec2(60.0, 80.0);
    let pose = Pose::at(position).rotation(0.2);
    pose.draw_group(size, || {
        paper.draw(Rect::new(0.0, 0.0, size.x, size.y));
        frame.font.draw("Strike", vec2(6.0, 6.0), BLACK);
    });
    let corner = window.point() - scroll;
    frame.canvas.clip(window, || portrait.draw(corner));
    Ok(())
}

#[test]
fn the_manuals_code_is_here() {
    let trimmed = |code: &str| Vec::from_iter(code.lines().map(str::trim)).join("\n");
    let page = include_str!("../../docs/sprites.md");
    let sections = page.split_once("## Draw several things").unwrap().1;
    let sections = sections.split_once("## Smooth art").unwrap().0;
    let blocks = Vec::from_iter(sections.split("```rust\n").skip(1));
    assert_eq!(blocks.len(), 3);
    for block in blocks {
        let code = trimmed(block.split_once("```").unwrap().0);
        assert!(trimmed(include_str!("groups.rs")).contains(&code), "{code}");
    }
}
