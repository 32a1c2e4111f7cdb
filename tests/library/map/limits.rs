//! Past its limits a map is refused within bounded memory; below them, memory follows its tiles.

use std::io::Write;

use base64::Engine;
use tickquad::map::Levels;
use tickquad::{Asset, Map, Result};

use crate::aseprite::writer::Ase;
use crate::maps::{self, assets_with, layer, map};
use crate::memory;

const MB: isize = 1 << 20;

fn measure(text: &str, other: &[(&str, &[u8])]) -> (Result<Map>, memory::Usage) {
    let assets = assets_with(&[other, &[("test.tmx", text.as_bytes())]].concat());
    memory::measure(|| Map::load(&assets, "test.tmx"))
}

#[track_caller]
fn assert_refused(text: &str, words: &str, most: isize) {
    let (map, usage) = measure(text, &[]);
    let error = map.unwrap_err().to_string();
    assert!(
        error.starts_with("test.tmx") && error.contains(words),
        "{error}"
    );
    assert!(usage.peak < most, "{usage:?}");
}

fn infinite(chunks: &[(i32, i32)]) -> String {
    let chunk = |(x, y): &_| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">2</chunk>"#);
    let chunks: String = chunks.iter().map(chunk).collect();
    let body = format!(r#"<layer><data encoding="csv">{chunks}</data></layer>"#);
    map(1, 1, &body).replace("<map", "<map infinite=\"1\"")
}

#[test]
fn a_billion_tiles_are_refused() {
    let claim = r#"<layer width="32000" height="32000"><data encoding="csv">1</data></layer>"#;
    assert_refused(&map(32000, 32000, claim), "67108864 cells", MB);
    assert_refused(&map(1_000_000_000, 1, ""), "limit is 65536 cells", MB);
    assert_refused(
        &map(60000, 1, "").replace("\"8\"", "\"8000\""),
        "pixels from",
        MB,
    );
    for place in [(2_000_000_000, 0), (65536, 0), (0, 65536), (0, -65537)] {
        assert_refused(&infinite(&[place]), "limit is 65536 cells", MB);
    }
    assert!(measure(&infinite(&[(65535, -65536)]), &[]).0.is_ok());
}

#[test]
fn a_layer_is_not_inflated_beyond_its_size() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 16 << 20]).unwrap();
    let bomb = base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap());
    let data = format!(r#"<data encoding="base64" compression="zlib">{bomb}</data>"#);
    let body = format!(r#"<layer width="2" height="2">{data}</layer>"#);
    assert_refused(&map(2, 2, &body), "more than the 4 cells", MB);
}

#[test]
fn a_template_cannot_refer_to_itself() {
    let object = r#"<object template="loop.tx"/>"#;
    let template = format!("<template>\n{object}</template>");
    let text = map(1, 1, &format!("<objectgroup>{object}</objectgroup>"));
    let error = measure(&text, &[("loop.tx", template.as_bytes())])
        .0
        .unwrap_err();
    assert_eq!((error.file(), error.line()), ("loop.tx", Some(2)));
}

#[test]
fn markup_without_end_is_refused() {
    let nest = |open: &str, close: &str| map(1, 1, &(open.repeat(20000) + &close.repeat(20000)));
    assert_refused(&nest("<group>", "</group>"), "limit of 32", 8 * MB);
    assert_refused(
        &nest("<properties><property>", "</property></properties>"),
        "256",
        16 * MB,
    );
    assert_refused(&map(1, 1, &"<layer/>".repeat(1025)), "1024 layers", MB);
    let attributes: String = (0..300).map(|n| format!(" a{n}=''")).collect();
    assert_refused(
        &map(1, 1, &format!("<a{attributes}/>")),
        "256 attributes",
        MB,
    );
    let entity = format!("<!DOCTYPE map [<!ENTITY a 'aaaa'>]>{}", map(1, 1, "&a;"));
    assert_refused(&entity, "entities", MB);
}

#[test]
fn a_huge_file_is_not_parsed() {
    assert_refused(&"<a/>".repeat(17 << 20), "64 MiB", 200 * MB);
}

#[test]
fn a_tilesets_claims_cost_nothing() {
    let tileset = r#"<tileset firstgid="9" tilewidth="8" tileheight="8" tilecount="2000000000">
        <image source="tiles.png" width="999999" height="999999"/><tile id="2000000000"/></tileset>"#;
    let (map, usage) = measure(
        &map(1, 1, &(tileset.to_owned() + &layer("a", 1, &[9], ""))),
        &[],
    );
    assert!(map.is_ok() && usage.peak < MB, "{map:?} {usage:?}");
}

#[test]
fn the_space_between_distant_chunks_is_cheap() {
    let (map, usage) = measure(&infinite(&[(-20000, -20000), (20000, 20000)]), &[]);
    assert!(map.unwrap().is_solid((20000, 20000).into()));
    assert!(usage.peak < 2 * MB, "{usage:?}");
}

#[test]
fn memory_follows_the_number_of_cells() {
    let tileset = measure(&map(1, 1, ""), &[]).1.kept;
    for side in [100, 400] {
        let cells = side * side;
        let (map, usage) = measure(
            &map(side, side, &layer("a", side, &vec![1; cells], "")),
            &[],
        );
        assert!(map.is_ok());
        assert!(
            usage.kept - tileset < 6 * cells as isize && usage.peak < 24 * cells as isize,
            "{usage:?}"
        );
    }
}

#[test]
fn json_without_end_is_refused() {
    let layers = |list: &str| {
        format!(r#"{{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[{list}]}}"#)
    };
    assert_refused(&layers(&"0,".repeat(8_000_000)), "8000000 values", 40 * MB);
    assert_refused(&layers(&"[".repeat(20000)), "recursion limit", MB);
    let claim = r#"{"type":"tilelayer","width":32000,"height":32000,"data":[1]}"#;
    assert_refused(&layers(claim), "67108864 cells", MB);
}

#[test]
fn an_ldtk_projects_claims_are_refused() {
    let name = "ldtk/world.ldtk";
    let many = |key: &str, item: &str, count| format!(r#""{key}": [{}"#, item.repeat(count));
    let zones = "\"__cWid\": 3,\n\t\t\t\t\t\t\t\"__cHei\": 2";
    for (from, to, words) in [
        (
            zones,
            r#""__cWid": 60000, "__cHei": 60000"#.into(),
            "4194304 cells",
        ),
        (
            r#""pxWid": 48"#,
            r#""pxWid": 4000000"#.into(),
            "65536 cells",
        ),
        (
            r#""levels": ["#,
            many("levels", "{},", 4096) + "{}",
            "4096 levels",
        ),
        (
            r#""layerInstances": ["#,
            many("layerInstances", "{},", 1024),
            "1024 layers",
        ),
    ] {
        let text = maps::text_of(name).replacen(from, &to, 1);
        let assets = assets_with(&[(name, text.as_bytes())]);
        let (levels, usage) = memory::measure(|| Levels::load(&assets, name));
        let error = levels.unwrap_err().to_string();
        assert!(
            error.contains(words) && usage.peak < MB,
            "{error} {usage:?}"
        );
    }
}

#[test]
fn a_second_load_and_a_changed_clone_share_the_cells() {
    let text = map(400, 400, &layer("a", 400, &vec![1; 400 * 400], ""));
    let assets = assets_with(&[("test.tmx", text.as_bytes())]);
    let load = || {
        (
            Map::load(&assets, "test.tmx"),
            Levels::load(&assets, "ldtk/world.ldtk"),
        )
    };
    let first = memory::measure(load).1;
    let ((map, _), second) = memory::measure(load);
    assert!(second.peak < first.kept / 100, "{first:?} {second:?}");

    let mut map = map.unwrap();
    let changed = memory::measure(|| map.set_tile("a", (7, 7).into(), None)).1;
    assert!(changed.kept < first.kept / 20, "{first:?} {changed:?}");
}

#[test]
fn too_many_pixels_are_refused_before_any_is_decoded() {
    let (vast, names) = (Ase::new(8192, 8192).bytes(), ["a", "b", "c"]);
    let images = names.map(|name| (name, &vast[..]));
    let tileset = |name| {
        let size = r#"tilewidth="8" tileheight="8""#;
        format!(r#"<tileset firstgid="9" {size}><image source="{name}"/></tileset>"#)
    };
    let (map, usage) = measure(&map(1, 1, &names.map(tileset).concat()), &images);
    let error = map.unwrap_err().to_string();
    assert!(
        error.contains("134217728 pixels") && usage.peak < MB,
        "{error} {usage:?}"
    );

    let tileset = |name| format!(r#"{{"relPath": "{name}", "tileGridSize": 8}}"#);
    let tilesets = names.map(tileset).join(",");
    let project = format!(r#"{{"defs": {{"tilesets": [{tilesets}]}}, "levels": [{{}}]}}"#);
    let assets = assets_with(&[&images[..], &[("p", project.as_bytes())]].concat());
    let (levels, usage) = memory::measure(|| Levels::load(&assets, "p"));
    let error = levels.unwrap_err().to_string();
    assert!(
        error.contains("134217728 pixels") && usage.peak < MB,
        "{error} {usage:?}"
    );
}

#[test]
fn a_grid_of_frames_is_held_to_the_limit_on_a_side() {
    let wide = Ase::new(5000, 8).frame(100).bytes();
    let assets = assets_with(&[("tiles.png", &wide)]);
    let error = Levels::load(&assets, "ldtk/old.ldtk").unwrap_err();
    assert!(
        error.message().contains("2 frames out in a grid"),
        "{error}"
    );
    assert!(error.message().contains("10000x16"), "{error}");
}

#[test]
fn maps_that_share_a_tileset_parse_it_once() {
    let tile =
        |id| format!(r#"<tile id="{id}"><properties><property name="a"/></properties></tile>"#);
    let tiles: String = (0..500).map(tile).collect();
    let tileset = format!("<tileset>{tiles}</tileset>");
    let text = map(1, 1, "");
    let files = [("a", &text), ("b", &text), ("tiles.tsx", &tileset)];
    let assets = assets_with(&files.map(|(name, text)| (name, text.as_bytes())));
    let [first, second] =
        ["a", "b"].map(|name| memory::measure(|| Map::load(&assets, name).unwrap()).1);
    assert!(
        second.allocations < first.allocations / 3,
        "{first:?} {second:?}"
    );
}
