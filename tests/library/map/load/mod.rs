//! What a map tells a game, and what it says about files that are wrong.

mod damage;
mod edit;
mod grids;
mod ldtk;
mod tiled;

use macroquad::prelude::{Color, IVec2, Rect, ivec2, vec2};
use tickquad::map::Object;
use tickquad::{Asset, Assets, Map};

use crate::maps::{self, assets_with, fixture, layer, load, map};

const SOLID: &str = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;

fn kinds(map: &Map, cell: IVec2) -> Vec<&str> {
    map.tiles_at(cell).map(|tile| tile.kind()).collect()
}

fn object(map: &Map, id: u32) -> &Object {
    map.objects().iter().find(|o| o.id() == id).unwrap()
}

/// All that a game can learn from a map, but for line numbers.
fn summary(map: &Map) -> String {
    let mut text = format!("{:?} {:?}", map.bounds(), map.layers());
    for o in map.objects() {
        let seen = (
            o.id(),
            o.name(),
            o.kind(),
            o.rect(),
            o.points(),
            o.properties(),
        );
        text += &format!("{seen:?}");
    }
    for cell in (0..100).map(|i| ivec2(i % 10, i / 10)) {
        text += &format!(
            "{:?}{}",
            map.tiles_at(cell).collect::<Vec<_>>(),
            map.is_solid(cell)
        );
    }
    text
}

#[track_caller]
fn assert_refused(text: &str, place: &str, words: &str) {
    let error = load(text).unwrap_err().to_string();
    assert!(error.starts_with(place) && error.contains(words), "{error}");
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let map = fixture("encodings.tmx");
    for y in 0..5 {
        let row: Vec<_> = (0..6).map(|x| kinds(&map, ivec2(x, y))).collect();
        let expected: [&[&str]; 6] = [&["wall"], &["bridge"], &[], &["coin"], &["wall"], &[""]];
        assert_eq!(row, expected, "{}", map.layers()[y as usize].name());
    }
}

#[test]
fn an_infinite_map_reaches_negative_cells() {
    let map = fixture("infinite.tmx");
    assert_eq!(map.bounds(), Rect::new(-256.0, -128.0, 1280.0, 384.0));
    assert_eq!(map.tile_size(), vec2(8.0, 8.0));
    assert_eq!(map.cell_at(vec2(-0.1, -8.0)), ivec2(-1, -1));
    assert!(map.is_solid(ivec2(-30, -16)) && map.is_solid(ivec2(2, -16)));
    for cell in [ivec2(-8, -16), IVec2::MIN, IVec2::MAX] {
        assert!(!map.is_solid(cell) && kinds(&map, cell).is_empty());
    }
}

#[test]
fn the_topmost_tile_with_an_opinion_decides_solidity() {
    let hidden = layer("blocked", 6, &[0, 0, 0, 3, 1, 0], SOLID);
    let body = layer("ground", 6, &[2, 2, 2, 0, 0, 1], "")
        + &hidden.replace("<layer", "<layer visible=\"0\"")
        + &layer("top", 6, &[0, 1, 3, 0, 3, 0], "");
    let map = load(&map(6, 1, &body)).unwrap();
    let solid: Vec<_> = (-1..7)
        .map(|x| u8::from(map.is_solid(ivec2(x, 0))))
        .collect();
    assert_eq!(solid, [0, 1, 1, 0, 1, 0, 0, 0]);
    assert_eq!(kinds(&map, ivec2(2, 0)), ["bridge", "wall"]);
}

#[test]
fn layers_take_after_their_groups() {
    let map = fixture("layers.tmx");
    let nested = map.layers().iter().find(|l| l.name() == "nested").unwrap();
    assert_eq!(nested.offset(), vec2(8.0, -3.0));
    assert_eq!(nested.properties().bool("above"), Some(true));
    assert_eq!(map.layers()[0].properties().bool("above"), None);
    assert_eq!(map.background(), Some(Color::from_hex(0x204060)));
}

#[test]
fn objects_are_placed_from_their_top_left() {
    let map = fixture("objects.tmx");
    let rect = |id| object(&map, id).rect();
    assert_eq!(rect(1), Rect::new(8.0, 8.0, 8.0, 8.0));
    assert_eq!(rect(2), Rect::new(4.0, 4.0, 8.0, 8.0), "the tile's size");
    assert_eq!(rect(5), Rect::new(69.0, 9.0, 10.0, 6.0), "centred");
    assert_eq!(rect(13), Rect::new(9.0, 16.0, 24.0, 8.0));
    assert_eq!(rect(14), Rect::new(6.0, 6.0, 0.0, 0.0));
    assert_eq!(rect(15), Rect::new(17.0, 20.0, 16.5, 8.0));
    let points = [vec2(21.0, 20.0), vec2(17.0, 28.0), vec2(33.5, 22.0)];
    assert_eq!(object(&map, 15).points(), points);
    assert_eq!(object(&map, 6).rotation(), 90.0);
    assert_eq!(object(&map, 13).layer(), "shapes");
    assert_eq!(
        object(&map, 16).properties().text("text"),
        Some("Fish & chips")
    );
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let map = fixture("objects.tmx");
    let seen = |id| {
        let object = object(&map, id);
        let value = object.properties().int("value");
        (object.name(), object.kind(), value, object.rect().w)
    };
    assert_eq!(seen(1), ("", "coin", Some(1), 8.0));
    assert_eq!(seen(10), ("big coin", "treasure", Some(5), 16.0));
    assert_eq!(seen(11), ("small coin", "bonus", Some(9), 8.0));
    let names: Vec<_> = object(&map, 11).properties().names().collect();
    assert_eq!(names, ["shiny", "value"]);
}

#[test]
fn properties_read_as_whatever_they_spell() {
    let body = r#"<properties>
        <property name="count" value=" 12 "/>
        <property name="speed" type="float" value="1.50"/>
        <property name="open" value="True"/>
        <property name="odd" value="NaN"/>
        <property name="empty" value=""/>
        <property name="poem">two
lines</property>
        <property name="stats" type="class" propertytype="Stats">
          <properties><property name="hp" type="int" value="-3"/></properties>
        </property></properties>"#;
    let map = load(&map(1, 1, body)).unwrap();
    let p = map.properties();
    assert_eq!((p.int("count"), p.float("count")), (Some(12), Some(12.0)));
    assert_eq!((p.int("speed"), p.text("speed")), (None, Some("1.50")));
    assert_eq!((p.bool("open"), p.bool("count")), (Some(true), None));
    assert_eq!((p.float("odd"), p.text("absent")), (None, None));
    assert_eq!(
        (p.text("empty"), p.text("poem")),
        (Some(""), Some("two\nlines"))
    );
    assert_eq!(p.int("stats.hp"), Some(-3));
}

#[test]
fn a_games_own_errors_name_the_file_and_line() {
    let map = fixture("objects.tmx");
    assert_eq!(map.error("no start").to_string(), "objects.tmx:2: no start");
    let text = Assets::folder(maps::folder()).text("objects.tmx").unwrap();
    for object in map.objects() {
        let line = text
            .lines()
            .nth(object.error("").line().unwrap() - 1)
            .unwrap();
        assert!(line.contains(&format!("<object id=\"{}\"", object.id())));
    }
}

#[test]
fn files_saved_by_other_editors_load_alike() {
    let edits: [fn(&str) -> String; 6] = [
        |text| text.to_owned(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| format!("\n\n{}\n\n", text.replace("\n ", " \n\n\t\t")),
        |text| text.replace('\n', "").replace('"', "'"),
        |text| {
            text.replace("</data>", "<!-- end --></data>")
                .replace('\n', "\r")
        },
        |text| {
            text.replace("../", "..\\")
                .replace("tiles.", "TILES.")
                .replace('é', "É")
        },
    ];
    let mut texts = maps::fixtures();
    texts.retain(|(name, _)| !name.ends_with(".png"));
    for edit in edits {
        let edited = texts
            .iter()
            .map(|(_, bytes)| edit(str::from_utf8(bytes).unwrap()));
        let edited: Vec<_> = edited.collect();
        let files = texts.iter().zip(&edited);
        let files: Vec<_> = files
            .map(|((name, _), text)| (&**name, text.as_bytes()))
            .collect();
        let assets = assets_with(&files);
        for (name, _) in files.iter().filter(|(name, _)| name.ends_with(".tmx")) {
            let map = Map::load(&assets, name).unwrap();
            assert_eq!(summary(&map), summary(&fixture(name)), "{name}");
        }
    }
}

#[test]
fn a_file_outside_the_assets_is_caught() {
    for path in ["../maps/tiles.tsx", "C:/art/tiles.tsx", "/art/tiles.tsx"] {
        let text = map(1, 1, &layer("a", 1, &[1], "")).replace("tiles.tsx", path);
        assert_refused(&text, "test.tmx:2:", "outside the assets folder");
        assert_refused(&text, "test.tmx:2:", "in Tiled");
    }
}

#[test]
fn mistakes_are_reported_where_they_are() {
    let objects = |inside: &str| format!("<objectgroup>\n{inside}</objectgroup>");
    let two = layer("ground", 2, &[1, 1], "");
    for (body, line, words) in [
        (two.replace("1,1", "1"), 3, "fewer than the 2 cells"),
        (two.replace("1,1", "1,1,1"), 3, "more than the 2 cells"),
        (two.replace("1,1", "\n1,\nx"), 5, "\"x\" is not a tile id"),
        (two.replace("csv", "base64"), 3, "damaged"),
        (
            two.replace("width=\"2\"", ""),
            3,
            "needs the attribute `width`",
        ),
        (
            layer("a", 1, &[1], &SOLID.replace("true", "yes")),
            3,
            "type bool",
        ),
        (objects(r#"<object x="1,5"/>"#), 4, "x=\"1,5\""),
        (objects(r#"<object y="inf"/>"#), 4, "a number"),
        (
            objects(r#"<object template="absent.tx"/>"#),
            4,
            "absent.tx: no such file",
        ),
        (
            objects(r#"<object><polygon points="1"/></object>"#),
            4,
            "pairs",
        ),
        (objects("<object>"), 4, "not valid XML"),
        (objects("<object x='1'\u{a0}y='2'/>"), 4, "a no-break space"),
        (objects("<object name=“é”/>"), 4, "a curly quote"),
    ] {
        assert_refused(&map(2, 1, &body), &format!("test.tmx:{line}:"), words);
    }
    assert_refused("", "test.tmx:1:", "empty");
    let wrong_file = map(1, 1, "").replace("tiles.tsx", "flips.tmx");
    assert_refused(&wrong_file, "flips.tmx:2:", "expected a Tiled <tileset>");
    let broken = assets_with(&[("tiles.png", b"not a picture")]);
    assert_eq!(
        Map::load(&broken, "flips.tmx").unwrap_err().file(),
        "tiles.png"
    );
}
