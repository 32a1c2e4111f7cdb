//! LDtk projects.

use macroquad::prelude::{Color, Rect, Vec2, ivec2, vec2};
use tickquad::map::Levels;
use tickquad::{Asset, Map, Result};

use super::{kinds, summary};
use crate::maps::{assets_with, levels, text_of};

const WORLD: &str = "ldtk/world.ldtk";
const OLD: &str = "ldtk/old.ldtk";

/// The project with one piece of its text replaced.
fn edited(from: &str, to: &str) -> Result<Levels> {
    let text = text_of(WORLD);
    assert!(text.contains(from), "{from}");
    let text = text.replacen(from, to, 1);
    Levels::load(&assets_with(&[(WORLD, text.as_bytes())]), WORLD)
}

#[test]
fn levels_know_their_worlds_and_neighbours() {
    let levels = levels(WORLD);
    let seen = |map: &Map| format!("{}/{} {}", map.world(), map.name(), map.world_position());
    assert_eq!(
        Vec::from_iter(levels.iter().map(seen)),
        [
            "Land/Meadow [-48, 16]",
            "Land/Cave [0, 16]",
            "Sky/Cloud [0, 0]",
            "Sky/Cave [24, 0]"
        ]
    );
    let found = ["cave", "Sky/Cave", "Sea/Cave"].map(|name| levels.index_of(name));
    assert_eq!(found, [Some(1), Some(3), None]);
    let west = &levels[1].neighbours()[0];
    assert_eq!((west.level, west.side.as_str()), (0, "w"));

    let meadow = &levels[0];
    assert_eq!(meadow.bounds(), Rect::new(0.0, 0.0, 48.0, 32.0));
    assert_eq!(meadow.background(), Some(Color::from_hex(0x102030)));
    assert_eq!(meadow.properties().text("music"), Some("calm"));
    let names = Vec::from_iter(meadow.layers().iter().map(|layer| layer.name()));
    assert_eq!(
        names,
        ["Background", "Far", "Zones", "Walls", "Decor", "Things"]
    );
    assert_eq!(
        meadow.warnings(),
        [],
        "icons and unused images need no file"
    );
}

#[test]
fn values_groups_and_tags_named_solid_are_walls() {
    let map = &levels(WORLD)[0];
    let solid = map
        .cells()
        .map(|cell| if map.is_solid(cell) { '#' } else { '.' });
    assert_eq!(String::from_iter(solid), "....#...........#.######");
    assert_eq!(kinds(map, ivec2(5, 2)), ["lava"]);
    assert_eq!(
        kinds(map, ivec2(4, 0)),
        ["Crate", ""],
        "a stack, from the top"
    );
    assert_eq!(
        kinds(map, ivec2(1, 1)),
        ["one_way", "water"],
        "a coarser grid"
    );
    assert!(kinds(map, ivec2(5, 1)).is_empty(), "a deleted value");
    let property = |layer, x, y, name| map.tile(layer, ivec2(x, y))?.properties().text(name);
    assert_eq!(property("Decor", 4, 0, "data"), Some("hp 2"));
    assert_eq!(property("Walls", 5, 2, "value"), Some("7"));

    let lands_at = |x| {
        map.slide(Rect::new(x, -9.0, 2.0, 2.0), vec2(0.0, 99.0))
            .rect
            .bottom()
    };
    assert_eq!([2.0, 10.0, 26.0].map(lands_at), [24.0, 8.0, 20.0]);
}

#[test]
fn walls_follow_the_offset_of_their_layer() {
    let offset = r#""layerDefUid": 3, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2"#;
    let map = &edited(r#""layerDefUid": 3"#, offset).unwrap()[0];
    assert_eq!(map.cell_at(vec2(2.0, 6.0)), ivec2(-1, 1));
    let moved = map.slide(Rect::new(4.0, 0.0, 2.0, 2.0), vec2(0.0, 99.0));
    assert_eq!(moved.rect.bottom(), 22.0);
}

#[test]
fn entities_have_every_kind_of_field() {
    let levels = levels(WORLD);
    let hero = levels[0].objects_of("hero").next().unwrap();
    assert_eq!((hero.name(), hero.layer()), ("Zoë", "Things"));
    assert_eq!(hero.rect(), Rect::new(10.0, 8.0, 8.0, 16.0));
    let p = hero.properties();
    assert_eq!((p.int("lives"), p.float("speed")), (Some(3), Some(1.5)));
    assert_eq!((p.bool("brave"), p.text("nothing")), (Some(true), None));
    assert_eq!(p.color("tint"), Some(Color::from_hex(0x204060)));
    let texts = ["poem", "weapon", "song", "icon.tileset", "icon.w", "tags.1"];
    assert_eq!(
        texts.map(|name| p.text(name).unwrap()),
        [
            "two\nlines",
            "Sword",
            "music/a.ogg",
            "Tiles",
            "16",
            "friend"
        ]
    );
    let bag = Vec::from_iter(p.items("bag").map(|item| p.text(&item)));
    assert_eq!(bag, [Some("Key"), None, Some("Rope")]);
    assert_eq!(hero.points(), [vec2(14.0, 20.0), vec2(38.0, 4.0)]);
    assert_eq!(p.point("patrol.1"), Some(vec2(38.0, 4.0)));

    let cave = &levels[p.int("home.level").unwrap() as usize];
    let door = cave.object(p.int("home").unwrap() as u32).unwrap();
    assert_eq!(door.error("").file(), "ldtk/world/Cave.ldtkl");
    let line = hero.error("").line().unwrap();
    assert!(
        text_of(WORLD)
            .lines()
            .nth(line - 1)
            .unwrap()
            .contains("Hero")
    );
}

#[test]
fn a_project_from_before_version_1_loads() {
    let map = &levels(OLD)[0];
    assert_eq!(kinds(map, ivec2(0, 1)), ["solid", ""]);
    assert_eq!(kinds(map, ivec2(1, 1)), ["lava"]);
    let hero = map.object(1).unwrap();
    assert_eq!(hero.rect(), Rect::new(0.0, 0.0, 8.0, 16.0));
    assert_eq!(
        (map.neighbours()[0].level, map.world_position()),
        (1, Vec2::ZERO)
    );
}

#[test]
fn a_bom_and_line_ends_change_nothing() {
    let windows = |name| format!("\u{feff}\r\n{}", text_of(name).replace('\n', "\r\n"));
    let cave = "ldtk/world/Cave.ldtkl";
    let project = windows(WORLD).replace("../tiles", "..\\\\TILES");
    let assets = assets_with(&[
        (WORLD, project.as_bytes()),
        (cave, windows(cave).as_bytes()),
    ]);
    let all = |levels: Levels| Vec::from_iter(levels.iter().map(summary));
    assert_eq!(
        all(Levels::load(&assets, WORLD).unwrap()),
        all(levels(WORLD))
    );
}

#[test]
fn mistakes_are_reported_where_they_are() {
    for (from, to, words) in [
        (
            "\"pxWid\": 48",
            "\"pxWid\": \"wide\"",
            "\"pxWid\" has the text \"wide\"",
        ),
        ("\"px\": [12, 24]", "\"px\": [12]", "two numbers"),
        ("[1, 0, 0, 0, 0, 0]", "[1]", "the layer's 6 cells"),
        ("../tiles.png", "../moved.png", "open the map in LDtk"),
        ("../tall.png", "../../tall.png", "outside the assets folder"),
        ("world/Cave", "world/Gone", "no such file"),
        (
            "\"layerDefUid\": 4",
            "\"layerDefUid\": 44",
            "one of the project's layers",
        ),
        ("\"worldX\": -48,", "\"worldX\": -48,,", "not valid JSON"),
    ] {
        let error = edited(from, to).unwrap_err();
        let line = text_of(WORLD).lines().position(|line| line.contains(from));
        assert_eq!(
            (error.file(), error.line()),
            (WORLD, line.map(|n| n + 1)),
            "{error}"
        );
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_tile_that_cannot_be_drawn_is_left_out_with_a_warning() {
    for (from, to, words) in [
        ("\"src\": [24, 0]", "\"src\": [240, 0]", "240,0"),
        (
            "\"__tilesetDefUid\": 20",
            "\"__tilesetDefUid\": 21",
            "built-in icons",
        ),
    ] {
        let map = &edited(from, to).unwrap()[0];
        assert!(!map.is_solid(ivec2(4, 0)));
        assert!(matches!(map.warnings(), [only] if only.message().contains(words)));
    }
}

#[test]
fn a_slope_is_one_way_by_its_name_or_its_group() {
    for (name, group, is_one_way) in [
        ("slope_up", "hills", false),
        ("slope_up", "One_way", true),
        ("One_way_slope_up", "hills", true),
        ("slope_0_100_oneway", "solid", true),
    ] {
        let name = format!(r#""groupUid": 1, "identifier": "{name}""#);
        let group =
            format!(r#""intGridValuesGroups": [{{"uid": 1, "identifier": "{group}"}}], "autoT"#);
        let text = text_of(OLD)
            .replace(r#""identifier": "solid""#, &name)
            .replace("\"autoT", &group);
        let map = &Levels::load(&assets_with(&[(OLD, text.as_bytes())]), OLD).unwrap()[0];
        let slide = |y, by| map.slide(Rect::new(1.0, y, 2.0, 2.0), vec2(0.0, by));
        assert_eq!(slide(0.0, 20.0).rect.bottom(), 13.0, "{name}");
        assert_eq!(slide(20.0, -20.0).top, !is_one_way, "{name}");
    }
}
