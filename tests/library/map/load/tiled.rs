//! Tiled's JSON, its older and newer formats, and the faulty maps that it opens.

use base64::Engine;
use macroquad::prelude::{IVec2, ivec2};
use tickquad::map::Levels;
use tickquad::{Asset, Map};

use super::{assert_refused, kinds, object, summary};
use crate::maps::{assets_with, fixture, layer, load, map, text_of};

/// A JSON map of 2×1 cells, whose `members` start on line 2.
fn json(members: &str) -> String {
    format!("{{\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\n{members}}}")
}

#[test]
fn json_says_the_same_as_xml_under_any_name_and_line_ends() {
    let expected = summary(&fixture("objects.tmx"));
    assert_eq!(summary(&fixture("objects.tmj")), expected);

    let resaved = |name| {
        let text = text_of(name)
            .replace(".tsj", ".json")
            .replace(".tj", ".json");
        format!("\u{feff}\r\n{}", text.replace('\n', "\r\n")).into_bytes()
    };
    let assets = assets_with(&[
        ("my map.JSON", &resaved("objects.tmj")),
        ("tiles.json", &resaved("tiles.tsj")),
        ("templates/coin.json", &resaved("templates/coin.tj")),
    ]);
    let map = Map::load(&assets, "my map.json").unwrap();
    assert_eq!((map.name(), summary(&map)), ("my map", expected));
}

#[test]
fn json_from_before_tiled_1_2_loads() {
    let map = load(&json(
        r#""properties": {"music": "calm"},
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 8, "tileheight": 8,
            "tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": "true"}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2147483650]}]"#,
    ))
    .unwrap();
    assert_eq!(map.properties().text("music"), Some("calm"));
    assert!(map.is_solid(ivec2(1, 0)) && kinds(&map, ivec2(1, 0)) == ["wall"]);
}

#[test]
fn mistakes_in_json_are_reported_where_they_are() {
    for (layer, words) in [
        (r#"{"type": "sky"}"#, "tilelayer, objectgroup"),
        (
            r#"{"type": "group", "opacity": "half"}"#,
            "\"opacity\" is half",
        ),
        (
            r#"{"type": "tilelayer", "data": [1, 1]}"#,
            "needs \"width\"",
        ),
        (r#"{"type": "tilelayer", "data": [1, "x"]}"#, "a tile id"),
        (r#"{"type": "objectgroup", "objects": 3}"#, "a list"),
        (r#"{"type": "group",}"#, "not valid JSON"),
        ("{\"é\":\u{a0}1}", "a no-break space"),
        (r#"{"type": “group”}"#, "a curly quote"),
    ] {
        assert_refused(
            &json(&format!("\"layers\": [\n{layer}]")),
            "test.tmx:3:",
            words,
        );
    }
}

#[test]
fn lists_and_classes_nest() {
    let xml = r#"<properties><property name="loot" type="list">
        <item type="int" value="3"/>
        <item type="class"><properties><property name="hp" value="2"/></properties></item>
        <item type="list"><item value="key"/></item>
        </property></properties>"#;
    let members = r#""layers": [], "properties": [{"name": "loot", "type": "list", "value": [
        {"type": "int", "value": 3},
        {"type": "class", "propertytype": "Foe", "value": {"hp": 2}},
        {"type": "list", "value": [{"type": "string", "value": "key"}]}]}]"#;
    for text in [map(1, 1, xml), json(members)] {
        let map = load(&text).unwrap();
        let p = map.properties();
        assert_eq!(
            Vec::from_iter(p.items("loot")),
            ["loot.0", "loot.1", "loot.2"]
        );
        assert_eq!((p.int("loot.0"), p.int("loot.1.hp")), (Some(3), Some(2)));
        assert_eq!(
            (p.text("loot.2.0"), p.items("none").count()),
            (Some("key"), 0)
        );
    }
}

#[test]
fn zstandard_layers_and_embedded_images_load() {
    let png = std::fs::read(crate::maps::folder().join("tiles.png")).unwrap();
    let png = base64::engine::general_purpose::STANDARD.encode(png);
    // Tiles 2 and 3 by turns, as the `zstd` program packs them.
    let body = format!(
        r#"<layer width="8" height="8"><data encoding="base64" compression="zstd">
        KLUv/QRYfQAAQAIAAAADAAAAAQD1UYULl7Zu0A==</data></layer>
        <tileset firstgid="9" name="inside" tilewidth="8" tileheight="8">
        <image format="png"><data encoding="base64">{png}</data></image></tileset>"#
    );
    let map = load(&map(8, 8, &body)).unwrap();
    assert!(
        map.cells()
            .all(|cell| map.is_solid(cell) == (cell.x % 2 == 0))
    );
    assert!(map.tile_id("inside", 7).is_some() && map.tile_id("inside", 8).is_none());
}

#[test]
fn stale_tiles_are_left_empty_with_one_warning() {
    let objects = r#"<objectgroup><object id="1" gid="99" y="8" height="8"/></objectgroup>"#;
    let map = load(&map(
        4,
        1,
        &(layer("ground", 4, &[2, 9, 9, 50], "") + objects),
    ))
    .unwrap();
    assert_eq!(
        Vec::from_iter(map.cells().map(|cell| kinds(&map, cell).len())),
        [1, 0, 0, 0]
    );
    assert_eq!(object(&map, 1).rect().y, 0.0);
    let [warning] = map.warnings() else {
        panic!("{:?}", map.warnings());
    };
    let start = "test.tmx:3: cell 1,0 of layer \"ground\" has tile id 9";
    assert!(warning.to_string().starts_with(start), "{warning}");
}

#[test]
fn what_tiled_opens_loads() {
    let collection =
        r#"<tileset firstgid="9"><tile id="0"><image source="gone.png"/></tile></tileset>"#;
    let slope = r#"<properties><property name="slope" value="steep"/></properties>"#;
    for (body, warning) in [
        (
            r#"<objectgroup visible="false" locked="false" draworder="?"/>"#,
            "",
        ),
        (
            r#"<layer width="1.0" height="1"><data encoding="csv"> </data></layer>"#,
            "",
        ),
        (
            r##"<imagelayer tintcolor="#12"><image source=""/></imagelayer>"##,
            "",
        ),
        (r#"<group mode="overlay"/>"#, "drawn as Normal"),
        (
            r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#,
            "no such file",
        ),
        (collection, "gone.png: no such file"),
        (
            &format!(r#"<tileset firstgid="9"><tile id="0">{slope}</tile></tileset>"#),
            "steep",
        ),
    ] {
        let map = load(&map(1, 1, &(layer("a", 1, &[2], "") + body))).unwrap();
        assert!(map.is_solid(IVec2::ZERO));
        assert_eq!(
            map.warnings().len(),
            usize::from(!warning.is_empty()),
            "{body}"
        );
        assert!(
            map.warnings().iter().all(|w| w.message().contains(warning)),
            "{body}"
        );
    }
    let used = collection.to_owned() + &layer("a", 1, &[9], "");
    assert_refused(&map(1, 1, &used), "test.tmx:3:", "gone.png: no such file");
}

#[test]
fn other_formats_are_named_with_what_to_do() {
    let (project, level) = (text_of("ldtk/world.ldtk"), text_of("ldtk/world/Cave.ldtkl"));
    for (name, bytes, words) in [
        ("a.lua", &b"return { version = 1 }"[..], ["Lua", "Save As"]),
        ("a.CSV", b"1,2\n3,4", ["CSV", "Save As"]),
        ("a.tbin", b"tBIN10\xff", ["tIDE", "Save As"]),
        ("a.tscn", b"[gd_scene]", ["Godot", "LDtk"]),
        ("a.oel", b"<level/>", ["Ogmo", "Tiled"]),
        (
            "a.json",
            br#"{"ogmoVersion": "3", "layers": []}"#,
            ["Ogmo", "Tiled"],
        ),
        (
            "a.world",
            br#"{"maps": []}"#,
            ["Tiled world", "each of its maps"],
        ),
        ("a.json", b"{}", ["JSON", "not a map"]),
        ("a.ldtk", project.as_bytes(), ["LDtk project", "Levels"]),
        ("a.ldtkl", level.as_bytes(), ["one level", ".ldtk"]),
    ] {
        let error = Map::load(&assets_with(&[(name, bytes)]), name).unwrap_err();
        assert!(
            words.iter().all(|word| error.message().contains(word)),
            "{error}"
        );
    }
    for name in ["objects.tmx", "objects.tmj"] {
        let error = Levels::load(&assets_with(&[]), name).unwrap_err();
        assert!(error.message().contains("as a `Map`"), "{error}");
    }
    let text = map(1, 1, "").replace("orthogonal", "spherical");
    assert_refused(&text, "test.tmx:1:", "isometric, staggered");
}
