//! The platformer's project opens in LDtk 1.5.3 with no complaint.

use serde_json::Value;
use tickquad::Assets;

fn assets() -> Assets {
    Assets::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/platformer"))
}

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

#[test]
fn each_tileset_has_the_size_that_ldtk_computes() {
    let assets = assets();
    let project: Value = serde_json::from_str(&assets.text("levels.ldtk").unwrap()).unwrap();
    let tilesets = project["defs"]["tilesets"].as_array().unwrap();
    assert!(!tilesets.is_empty());
    for tileset in tilesets {
        let name = tileset["relPath"].as_str().unwrap();
        let file = assets.bytes(name).unwrap();
        let number = |key: &str| tileset[key].as_u64().unwrap() as usize;
        let side = (1..).find(|side| side * side >= word(&file, 6)).unwrap();
        let [width, height] = [8, 10].map(|at| side * word(&file, at));
        let cells = |pixels: usize| pixels.div_ceil(number("tileGridSize"));
        assert_eq!(
            ["pxWid", "pxHei", "__cWid", "__cHei"].map(number),
            [width, height, cells(width), cells(height)],
            "{name}"
        );
    }
}

/// Without one, Aseprite saves the palette in an old kind of chunk, which LDtk cannot read. The
/// manual has users start each new file from one of these.
#[test]
fn each_palette_starts_with_a_transparent_colour() {
    const PALETTE: usize = 0x2019;
    let assets = assets();
    let names = Vec::from_iter(assets.names().filter(|name| name.ends_with(".aseprite")));
    assert!(!names.is_empty());
    for name in names {
        let file = assets.bytes(name).unwrap();
        let chunks = std::iter::successors(Some(128 + 16), |&at| Some(at + word(&file, at)));
        let mut first_frame = chunks.take(word(&file, 128 + 6));
        let palette = first_frame.find(|at| word(&file, at + 4) == PALETTE);
        assert_eq!(palette.map(|at| file[at + 31]), Some(0), "{name}");
    }
}
