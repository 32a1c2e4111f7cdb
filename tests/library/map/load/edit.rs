//! Maps that are made and changed in code.

use macroquad::prelude::{IVec2, Image, Rect, WHITE, ivec2, vec2};
use tickquad::map::Changes;
use tickquad::{Map, Rng, Texture, hash};

use super::{kinds, summary};
use crate::maps::{fixture, levels};

#[test]
fn a_map_is_made_from_a_texture() {
    let tiles = Texture::from_image(Image::gen_image_color(16, 8, WHITE));
    let mut map = Map::new(ivec2(5, 4), ivec2(8, 8), &tiles);
    map.add_layer("floor", &[]);
    map.add_layer("walls", &[("solid", "true")]);
    let [floor, wall, none] = [0, 1, 2].map(|number| map.tile_id("", number));
    assert_eq!(none, None);
    for cell in map.cells() {
        map.set_tile("floor", cell, floor);
    }
    map.set_tile("walls", ivec2(3, 1), wall);
    assert_eq!(map.bounds(), Rect::new(0.0, 0.0, 40.0, 32.0));
    assert_eq!(map.tile("walls", ivec2(3, 1)).map(|tile| tile.id()), wall);
    let moved = map.slide(Rect::new(0.0, 8.0, 4.0, 4.0), vec2(99.0, 0.0));
    assert_eq!(moved.rect.right(), 24.0);
}

#[test]
fn an_emptied_map_keeps_its_tilesets() {
    let mut map = fixture("objects.tmx").emptied(ivec2(100, 3));
    map.add_layer("ground", &[]);
    map.set_tile("ground", ivec2(99, 2), map.tile_id_of("Wall"));
    assert_eq!(map.tile_id("tiles", 1), map.tile_id_of("wall"));
    assert!(map.is_solid(ivec2(99, 2)) && map.objects().is_empty());
}

#[test]
fn a_broken_wall_loses_its_value_and_its_tiles() {
    let levels = levels("ldtk/world.ldtk");
    let (mut map, cell) = (levels[0].clone(), ivec2(1, 3));
    map.set_tile("Walls", cell, None);
    assert!(!map.is_solid(cell) && kinds(&map, cell).is_empty());
    assert!(levels[0].is_solid(cell), "the original is as it was");
    map.set_tile("Walls", cell, map.tile_id("Walls", 6));
    assert!(map.is_solid(cell) && kinds(&map, cell) == ["brick"]);
}

#[test]
fn what_the_map_lacks_is_ignored() {
    let mut map = fixture("flips.tmx");
    let (layer, before) = (map.layers()[0].name().to_owned(), hash(&map));
    let foreign = levels("ldtk/world.ldtk")[0].tile_id_of("lava");
    map.set_tile("no such layer", IVec2::ZERO, None);
    map.set_tile(&layer, IVec2::ZERO, foreign);
    for cell in [IVec2::MIN, IVec2::MAX, ivec2(-1, 0)] {
        map.set_tile(&layer, cell, None);
    }
    assert_eq!((hash(&map), map.changes()), (before, Changes::default()));
}

#[test]
fn changes_are_hashed_saved_and_left_out_of_earlier_clones() {
    let (mut map, mut rng) = (fixture("encodings.tmx"), Rng::new(1));
    let mut history = Vec::new();
    for _ in 0..200 {
        let layer = rng.pick(map.layers()).unwrap().name().to_owned();
        let cell = ivec2(rng.range(0..6), rng.range(0..5));
        let tile = map.tile_id("", rng.range(0..10) as u32);
        let before = (map.changes(), hash(&map));
        map.set_tile(&layer, cell, tile);
        assert_eq!(map.tile(&layer, cell).map(|tile| tile.id()), tile);
        assert_eq!(map.changes() == before.0, hash(&map) == before.1);
        history.push((map.clone(), kinds_of(&map), hash(&map)));
    }
    for (clone, kinds, digest) in history.iter().step_by(20) {
        let saved = serde_json::to_string(&clone.changes()).unwrap();
        let mut restored = fixture("encodings.tmx");
        restored.apply(&serde_json::from_str(&saved).unwrap());
        for map in [clone, &restored] {
            assert_eq!((&kinds_of(map), hash(map)), (kinds, *digest));
        }
    }
    assert_ne!(summary(&map), summary(&fixture("encodings.tmx")));
}

fn kinds_of(map: &Map) -> Vec<String> {
    map.cells().map(|cell| kinds(map, cell).join("+")).collect()
}

/// One changed from a file, one emptied and one made in code, each with its base.
fn changed_maps() -> [(Map, Map); 3] {
    let tiles = Texture::from_image(Image::gen_image_color(32, 8, WHITE));
    let made = |size| Map::new(size, ivec2(8, 8), &tiles);
    let (file, mut rng) = (fixture("encodings.tmx"), Rng::new(2));
    let pairs = [
        (file.clone(), file.clone()),
        (file.emptied(ivec2(9, 7)), file.clone()),
        (made(ivec2(7, 9)), made(IVec2::ZERO)),
    ];
    pairs.map(|(mut map, base)| {
        map.add_layer("walls", &[("solid", "true")]);
        for _ in 0..40 {
            let layer = rng.pick(map.layers()).unwrap().name().to_owned();
            let cell = ivec2(rng.range(0..9), rng.range(0..9));
            map.set_tile(&layer, cell, map.tile_id("", rng.range(0..6) as u32));
        }
        (map, base)
    })
}

#[test]
fn a_map_that_is_read_back_is_rebuilt_from_its_base() {
    let walls = |map: &Map| Vec::from_iter(map.cells().filter(|&cell| map.is_solid(cell)));
    for (map, base) in changed_maps() {
        let mut read: Map = serde_json::from_str(&serde_json::to_string(&map).unwrap()).unwrap();
        assert_eq!((read.name(), hash(&read)), (map.name(), hash(&map)));
        for _ in 0..2 {
            read.rebuild(&base);
            assert_eq!((hash(&read), read.changes()), (hash(&map), map.changes()));
            assert_eq!(
                (kinds_of(&read), walls(&read)),
                (kinds_of(&map), walls(&map))
            );
        }
    }
}

#[test]
fn no_numbers_in_a_serialised_map_cause_a_panic() {
    let mut refused = 0;
    for (map, base) in changed_maps() {
        let json = serde_json::to_string(&map).unwrap();
        for (at, _) in json.match_indices(|letter: char| letter.is_ascii_digit()) {
            for wrong in ["-1", "8191", "2147483647", "-2147483648"] {
                let json = format!("{}{wrong}{}", &json[..at], &json[at + 1..]);
                match serde_json::from_str::<Map>(&json) {
                    Ok(mut read) => read.rebuild(&base),
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(refused > 100);
}
