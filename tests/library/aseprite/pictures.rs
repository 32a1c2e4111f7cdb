use super::writer::*;
use super::{BLUE, CLEAR, GREEN, RED, load, pixels};
use crate::images::assets;
use tickquad::{Asset, Map, Texture};

#[test]
fn cels_are_placed_clipped_and_linked() {
    let file = Ase::new(2, 2)
        .layer(LAYER)
        .cel(
            Cel {
                at: [-1, 1],
                ..on(0)
            },
            [2, 2],
            &[RED, GREEN, BLUE, BLUE].concat(),
        )
        .frame(100)
        .frame(100)
        .link(
            Cel {
                at: [1, 0],
                opacity: 128,
                ..on(0)
            },
            0,
        )
        .frame(100)
        .any_cel(on(0), 0, &[&words(&[1, 1]), &BLUE]);
    assert_eq!(pixels(&file, 0), [CLEAR, CLEAR, GREEN, CLEAR]);
    assert_eq!(pixels(&file, 1), [CLEAR; 4]);
    assert_eq!(
        pixels(&file, 2),
        [CLEAR, [255, 0, 0, 128], CLEAR, [0, 0, 255, 128]]
    );
    assert_eq!(pixels(&file, 3), [BLUE, CLEAR, CLEAR, CLEAR]);
}

#[test]
fn hidden_and_reference_layers_are_left_out() {
    let file = Ase::new(1, 1)
        .layer(LAYER)
        .layer(Layer { flags: 0, ..LAYER })
        .layer(Layer {
            flags: VISIBLE | REFERENCE,
            ..LAYER
        })
        .layer(Layer { flags: 0, ..GROUP })
        .layer(Layer { depth: 1, ..GROUP })
        .layer(Layer { depth: 2, ..LAYER })
        .dot(on(0), RED)
        .dot(on(1), BLUE)
        .dot(on(2), BLUE)
        .dot(on(5), BLUE);
    assert_eq!(pixels(&file, 0), [RED]);
}

#[test]
fn a_z_index_moves_a_cel_past_that_many_layers_but_not_below_the_background() {
    let top = |flags, z_indices: [i16; 2]| {
        let file = Ase::new(1, 1)
            .layer(Layer { flags, ..LAYER })
            .layer(Layer { flags: 0, ..LAYER })
            .layer(LAYER)
            .dot(
                Cel {
                    z_index: z_indices[0],
                    ..on(0)
                },
                RED,
            )
            .dot(
                Cel {
                    z_index: z_indices[1],
                    ..on(2)
                },
                BLUE,
            );
        pixels(&file, 0)[0]
    };
    assert_eq!(top(VISIBLE, [1, 0]), BLUE);
    assert_eq!(top(VISIBLE, [2, 0]), RED);
    assert_eq!(top(VISIBLE, [0, -2]), RED);
    assert_eq!(top(VISIBLE | BACKGROUND, [0, -9]), BLUE);
}

#[test]
fn a_group_is_faded_as_one_picture_if_the_file_says_so() {
    let mut file = Ase::new(1, 1)
        .layer(Layer {
            opacity: 128,
            ..GROUP
        })
        .layer(CHILD)
        .layer(CHILD)
        .dot(on(1), RED)
        .dot(on(2), BLUE);
    assert_eq!(pixels(&file, 0), [BLUE]);
    file.flags |= 2;
    assert_eq!(pixels(&file, 0), [[0, 0, 255, 128]]);
}

/// The expected colours are those of the `asefile` crate.
#[test]
fn each_blend_mode_gives_its_colour() {
    #[rustfmt::skip]
    let expected = [
        [80, 159, 211], [69, 69, 36], [206, 184, 213], [171, 117, 58], [80, 92, 37],
        [196, 159, 211], [241, 229, 223], [47, 24, 25], [108, 138, 201], [177, 109, 76],
        [147, 85, 186], [168, 134, 189], [60, 134, 183], [198, 92, 32], [55, 135, 187],
        [219, 116, 60], [241, 229, 223], [147, 18, 13], [241, 129, 38],
    ];
    for (mode, [r, g, b]) in (0..).zip(expected) {
        let file = Ase::new(2, 1)
            .layer(LAYER)
            .layer(Layer {
                mode,
                opacity: 240,
                ..LAYER
            })
            .dot(on(0), [200, 90, 30, 220])
            .cel(on(1), [2, 1], &[60, 170, 240, 230].repeat(2));
        assert_eq!(
            pixels(&file, 0),
            [[r, g, b, 250], [60, 170, 240, 216]],
            "mode {mode}"
        );
    }
}

#[test]
fn grayscale_has_alpha() {
    let mut file = Ase::new(2, 1)
        .layer(LAYER)
        .cel(on(0), [2, 1], &[9, 255, 70, 128]);
    file.depth = 16;
    assert_eq!(pixels(&file, 0), [[9, 9, 9, 255], [70, 70, 70, 128]]);
}

#[test]
fn the_transparent_index_is_a_colour_on_a_background_and_palettes_change_by_frame() {
    let indexed = |flags| {
        let mut file = Ase::new(2, 1)
            .palette(0, &[RED, GREEN])
            .layer(Layer { flags, ..LAYER })
            .cel(on(0), [2, 1], &[0, 1])
            .frame(100)
            .palette(0, &[BLUE])
            .link(on(0), 0);
        (file.depth, file.transparent) = (8, 1);
        [pixels(&file, 0), pixels(&file, 1)]
    };
    assert_eq!(indexed(VISIBLE), [[RED, CLEAR], [BLUE, CLEAR]]);
    assert_eq!(indexed(VISIBLE | BACKGROUND), [[RED, GREEN], [BLUE, GREEN]]);
}

#[test]
fn old_palettes_are_read() {
    for (kind, full) in [(0x0004, 255), (0x0011, 63)] {
        let file = Ase::new(1, 1).chunk(kind, &[&[1, 0, 5, 1, 0, full, 0]]);
        let mut file = file.layer(LAYER).cel(on(0), [1, 1], &[5]);
        file.depth = 8;
        assert_eq!(pixels(&file, 0), [GREEN]);
    }
}

#[test]
fn tiles_are_flipped_and_missing_ones_are_empty() {
    let tile = |cell: u32| {
        let file = Ase::new(2, 2)
            .tileset(
                2,
                [2, 2],
                &[[CLEAR; 4], [RED, GREEN, BLUE, CLEAR]].concat().concat(),
            )
            .layer(TILEMAP)
            .tiles(
                Cel {
                    at: [-2, 0],
                    ..on(0)
                },
                [2, 1],
                &[1, cell],
            );
        pixels(&file, 0)
    };
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    assert_eq!(tile(1), [RED, GREEN, BLUE, CLEAR]);
    assert_eq!(tile(1 | x), [GREEN, RED, CLEAR, BLUE]);
    assert_eq!(tile(1 | y), [BLUE, CLEAR, RED, GREEN]);
    assert_eq!(tile(1 | diagonal), [RED, BLUE, GREEN, CLEAR]);
    assert_eq!(tile(1 | diagonal | x), [BLUE, RED, CLEAR, GREEN]);
    assert_eq!(tile(7), [CLEAR; 4]);
}

#[test]
fn frames_of_any_size_keep_their_pixels_when_packed() {
    for (size, count) in [
        ([700, 900], 6),
        ([2047, 1], 3),
        ([1, 3000], 2),
        ([3, 2], 500),
    ] {
        let corner = size.map(|side| side as i16 - 1);
        let color = |frame: u32| [frame as u8, (frame >> 8) as u8, 9, 255];
        let mut file = Ase::new(size[0], size[1]).layer(LAYER);
        for frame in 0..count {
            file = file
                .dot(
                    Cel {
                        at: corner,
                        ..on(0)
                    },
                    color(frame),
                )
                .frame(100);
        }
        let sheet = load(&file).unwrap();
        for frame in 0..count {
            assert!(
                sheet.image(frame).bytes.ends_with(&color(frame)),
                "{size:?}"
            );
        }
    }
}

#[test]
fn the_first_frame_is_a_texture_and_a_tileset() {
    let file = Ase::new(1, 1)
        .layer(LAYER)
        .dot(on(0), RED)
        .frame(100)
        .dot(on(0), BLUE);
    let map = r#"<map width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="My Art.ASE"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let assets = assets(&[("my art.ase", &file.bytes()), ("a.tmx", map.as_bytes())]);
    assert_eq!(
        Texture::load(&assets, "my art.ase").unwrap().image().bytes,
        RED
    );
    assert_eq!(Map::load(&assets, "a.tmx").unwrap().bounds().w, 1.0);
}
