//! Files that are cut short or changed at random.

use macroquad::prelude::{Rect, vec2};
use tickquad::map::Levels;
use tickquad::{Asset, Map, Result, Rng};

use super::summary;
use crate::maps::{assets_with, text_of};

/// Files to damage, each with the map or project that reads it.
const VICTIMS: [(&str, &str); 17] = [
    ("encodings.tmx", "encodings.tmx"),
    ("infinite.tmx", "infinite.tmx"),
    ("images.tmx", "images.tmx"),
    ("layers.tmx", "layers.tmx"),
    ("tilesets.tmx", "tilesets.tmx"),
    ("objects.tmx", "objects.tmx"),
    ("tiles.tsx", "objects.tmx"),
    ("art é/things.tsx", "objects.tmx"),
    ("templates/coin.tx", "objects.tmx"),
    ("grids/isometric.tmx", "grids/isometric.tmx"),
    ("grids/hexagonal-x.tmx", "grids/hexagonal-x.tmx"),
    ("objects.tmj", "objects.tmj"),
    ("tiles.tsj", "objects.tmj"),
    ("templates/coin.tj", "objects.tmj"),
    ("ldtk/world.ldtk", "ldtk/world.ldtk"),
    ("ldtk/world/Cave.ldtkl", "ldtk/world.ldtk"),
    ("ldtk/old.ldtk", "ldtk/old.ldtk"),
];

fn load(name: &str, bytes: &[u8], owner: &str) -> Result<Map> {
    let assets = assets_with(&[(name, bytes)]);
    if owner.ends_with(".ldtk") {
        return Ok(Levels::load(&assets, owner)?[0].clone());
    }
    Map::load(&assets, owner)
}

#[test]
fn a_truncated_file_is_an_error_that_names_it() {
    for (name, owner) in VICTIMS {
        let text = text_of(name);
        for length in (0..text.trim_end().len()).step_by(17) {
            let error = load(name, &text.as_bytes()[..length], owner).unwrap_err();
            assert!(error.file().ends_with(name), "{error}");
            assert!(error.line().is_some(), "{error}");
        }
    }
}

#[rustfmt::skip]
const NUMBERS: [&str; 13] = [
    "0", "-1", "1", "7", "0.5", "8192", "65536", "-65536", "4194304", "-4194304", "2147483647",
    "4294967295", "1e38",
];

/// Replaces an attribute's value in XML, or a number in JSON.
fn mutate(text: &mut String, rng: &mut Rng) {
    let is_xml = text.starts_with('<');
    let (openings, ends, others): (&[_], &[_], &[_]) = if is_xml {
        (&["=\""], &['"'], &["", "NaN", "é"])
    } else {
        (
            &[": ", "[", ", "],
            &[',', ']', '}', '\n'],
            &["null", "\"é\"", "[]", "{}"],
        )
    };
    let opening = *rng.pick(openings).unwrap();
    let mut starts = Vec::from_iter(
        text.match_indices(opening)
            .map(|(at, _)| at + opening.len()),
    );
    starts.retain(|&at| is_xml || text[at..].starts_with(|c: char| c.is_ascii_digit()));
    if let Some(&start) = rng.pick(&starts) {
        let end = start + text[start..].find(ends).unwrap();
        let values = [&NUMBERS, others].concat();
        text.replace_range(start..end, rng.pick(&values).unwrap());
    }
}

#[test]
fn a_mutated_file_never_panics() {
    let mut rng = Rng::new(1);
    for (name, owner) in VICTIMS {
        let (text, mut loaded) = (text_of(name), 0);
        for round in 0..300 {
            let mut mutant = text.clone();
            for _ in 0..rng.range(1..=3) {
                mutate(&mut mutant, &mut rng);
            }
            let mut mutant = mutant.into_bytes();
            if round % 4 == 0 {
                mutant = text.clone().into_bytes();
                mutant[rng.range(0..text.len() as i32) as usize] = rng.range(32..127) as u8;
            }
            if let Ok(map) = load(name, &mutant, owner) {
                let moved = map.slide(Rect::new(1.0, 1.0, 5.0, 5.0), vec2(29.0, 40.0));
                assert!(moved.rect.point().is_finite() && !summary(&map).is_empty());
                loaded += 1;
            }
        }
        assert!((20..280).contains(&loaded), "{name} loaded {loaded} times");
    }
}
