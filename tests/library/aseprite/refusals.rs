use super::writer::*;
use super::{BLUE, RED, load};
use crate::images::{assets, mutations};
use tickquad::{Asset, Sheet};

#[test]
fn files_past_a_limit_are_refused_before_any_pixel_is_read() {
    let plain = || Ase::new(1, 1).layer(LAYER);
    // This cel's data is short, so reading it would give another message.
    let huge = || plain().cel(on(0), [8192, 8192], &RED);
    let long = (0..2000).fold(plain(), |file, _| file.frame(1));
    let mut nested = Ase::new(8192, 8192)
        .layer(GROUP)
        .layer(Layer { depth: 1, ..GROUP });
    nested.flags |= 2;
    for (file, expected) in [
        (Ase::new(8193, 1), "the limit is 8192 a side"),
        (
            Ase::new(8192, 8192).frame(1).frame(1),
            "3 frames of 8192x8192; the limit",
        ),
        (
            plain().cel(on(0), [65535, 65535], &RED),
            "frame 1: a cel is 65535x65535; the limit",
        ),
        (
            (0..16).fold(huge(), |file, _| file.frame(1).link(on(0), 0)),
            "over the limit",
        ),
        (nested, "over the limit"),
        (
            plain().tileset(u32::MAX, [65535, 65535], &RED),
            "the tilesets are too large",
        ),
        (
            (0..4096).fold(plain(), |file, _| file.layer(LAYER)),
            "the limit is 4096 layers",
        ),
        (
            (0..600).fold(long, |file, _| file.tag("a", [0, 2000], 0, 0)),
            "tags are too long",
        ),
        (
            plain().layer(TILEMAP),
            "the tileset of the layer `layer` is not in this file",
        ),
        (
            plain().frame(1).cel(on(0), [2, 2], &RED),
            "frame 2: the Aseprite file is damaged",
        ),
    ] {
        let error = load(&file).unwrap_err();
        assert_eq!(error.file(), "a.aseprite");
        assert!(error.message().contains(expected), "{error}");
    }
}

#[test]
fn a_damaged_file_loads_or_is_refused() {
    let mut file = Ase::new(4, 4)
        .palette(0, &[RED, BLUE])
        .chunk(0x0004, &[&[1, 0, 0, 1, 9, 9, 9]])
        .tileset(2, [2, 1], &[RED, BLUE, BLUE, RED].concat())
        .layer(Layer {
            mode: 12,
            opacity: 99,
            ..GROUP
        })
        .layer(Layer { mode: 6, ..CHILD })
        .layer(TILEMAP)
        .tag("a", [0, 1], 2, 3)
        .slice("s", &[(0, [1, 1, 2, 2], [1, 1])])
        .any_cel(on(1), 0, &[&words(&[2, 1]), &RED, &BLUE])
        .tiles(on(2), [2, 1], &[1, 1 | 1 << 29])
        .frame(50)
        .link(on(2), 0)
        .dot(on(1), BLUE);
    file.flags |= 2;
    let (bytes, mut loaded) = (file.bytes(), 0);
    for end in 0..bytes.len() {
        assert!(<Sheet as Asset>::load(&assets(&[("a.ase", &bytes[..end])]), "a.ase").is_err());
    }
    for bytes in mutations(&bytes, 3000) {
        if let Ok(sheet) = <Sheet as Asset>::load(&assets(&[("a.ase", &bytes)]), "a.ase") {
            for name in sheet.animations() {
                assert!(sheet.frame(name, sheet.duration(name)) < sheet.frame_count());
            }
            loaded += 1;
        }
    }
    assert!((300..2700).contains(&loaded), "{loaded} loaded");
}
