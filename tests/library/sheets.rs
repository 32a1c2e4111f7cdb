//! Sheets cut into a grid, and those that Aseprite exports with JSON.

use crate::images::{assets, mutations, png};
use macroquad::math::{Rect, vec2};
use tickquad::{Asset, Result, Sheet, Texture};

/// A row of 12 pixels, whose red counts from 0.
fn strip() -> Vec<u8> {
    png(
        12,
        &Vec::from_iter((0..12).flat_map(|red| [red, 0, 0, 255])),
    )
}

#[test]
fn a_grid_needs_no_async_and_knows_when_an_animation_is_over() -> Result<()> {
    let texture = Texture::load(&assets(&[("a.png", &strip())]), "a.png")?;
    let sheet = Sheet::from_texture(texture.clone(), 3, 1)?;
    let sheet = sheet.once("hit", [3, 1], 4)?.looping("walk", 0..3, 2)?;
    assert_eq!((sheet.frame_count(), sheet.image(2).bytes[0]), (4, 6));
    assert_eq!([3, 4, 99].map(|ticks| sheet.frame("hit", ticks)), [3, 1, 1]);
    assert_eq!(
        [7, 8].map(|ticks| sheet.finished("hit", ticks)),
        [false, true]
    );
    assert_eq!([5, 6].map(|ticks| sheet.frame("walk", ticks)), [2, 0]);
    assert_eq!(
        (sheet.duration("walk"), sheet.finished("walk", 99)),
        (6, false)
    );
    let error = Sheet::from_texture(texture, 5, 1).unwrap_err().to_string();
    assert_eq!(
        error,
        "a.png: the image is 12x1, which is no whole number of 5x1 frames"
    );
    Ok(())
}

#[test]
fn a_frame_timed_in_seconds_lasts_as_long_at_any_tick_rate() -> Result<()> {
    let texture = Texture::load(&assets(&[("a.png", &strip())]), "a.png")?;
    let sheet = Sheet::from_texture(texture, 3, 1)?.looping("hit", [0], 1)?;
    let sheet = sheet.once("hit", [3, 1], 0.1)?;
    for (rate, each) in [(30, 3), (60, 6), (120, 12)] {
        let sheet = sheet.clone().with_tick_rate(rate);
        let frames = [each - 1, each].map(|ticks| sheet.frame("hit", ticks));
        assert_eq!((frames, sheet.duration("hit")), ([3, 1], 2 * each));
    }
    Ok(())
}

/// Each pixel of the strip is a frame of 2x1 whose left half was trimmed.
fn export(hash: bool) -> String {
    let frame = |n| {
        let start = if hash {
            format!(r#""hero {n}.ase": {{"#)
        } else {
            "{".into()
        };
        format!(
            r#"{start} "frame": {{ "x": {n}, "y": 0, "w": 1, "h": 1 }}, "rotated": false,
            "spriteSourceSize": {{ "x": 1, "y": 0, "w": 1, "h": 1 }},
            "sourceSize": {{ "w": 2, "h": 1 }}, "duration": 50 }}"#
        )
    };
    let frames = Vec::from_iter((0..12).map(frame)).join(",\n");
    let frames = if hash {
        format!("{{{frames}}}")
    } else {
        format!("[{frames}]")
    };
    format!(
        r#"{{ "frames": {frames}, "meta": {{ "image": "C:\\Art\\Hero sheet.png",
        "frameTags": [
          {{ "name": "hit", "from": 9, "to": 11, "direction": "pingpong_reverse", "repeat": "2" }}],
        "slices": [{{ "name": "body", "keys": [{{ "frame": 0,
          "bounds": {{ "x": 1, "y": 0, "w": 1, "h": 1 }}, "pivot": {{ "x": 0, "y": 1 }} }}] }}] }} }}"#
    )
}

fn load(json: &[u8], name: &str) -> Result<Sheet> {
    let files = [
        ("art/hero sheet.json", json),
        ("art/hero sheet.png", &strip()),
    ];
    Asset::load(&assets(&files), name)
}

#[test]
fn an_export_loads_as_a_hash_or_an_array_however_it_was_saved() {
    let resaved = format!("\u{feff}{}\r\n", export(true).replace('\n', "\r\n"));
    for json in [export(true), export(false), resaved] {
        for name in ["art/Hero Sheet.JSON", "art/hero sheet.png"] {
            let sheet = load(json.as_bytes(), name).unwrap();
            for frame in 0..12 {
                assert_eq!(
                    sheet.image(frame).bytes,
                    [0, 0, 0, 0, frame as u8, 0, 0, 255]
                );
            }
            let frames = [0, 3, 6, 9, 12, 99].map(|ticks| sheet.frame("hit", ticks));
            assert_eq!(
                (frames, sheet.duration("hit")),
                ([11, 10, 9, 10, 11, 11], 15)
            );
            assert_eq!(sheet.slice("body", 5), Some(Rect::new(1.0, 0.0, 1.0, 1.0)));
            assert_eq!(sheet.pivot("body", 5), Some(vec2(1.0, 1.0)));
        }
    }
}

#[test]
fn a_wrong_export_says_what_is_wrong() {
    for (right, wrong, expected) in [
        (
            r#""x": 11"#,
            r#""x": 12"#,
            ": frame 11: it is outside the 12x1 image",
        ),
        (
            r#""to": 11"#,
            r#""to": 12"#,
            ": the tag `hit` has the frames 9 to 12",
        ),
        (
            r#""w": 2"#,
            r#""w": 9000"#,
            ": frame 0: the image is 9000x1; the limit",
        ),
        ("false", "true", ": frame 0: it is rotated"),
        ("50", "soon", ":3: not the JSON data of an Aseprite sheet"),
        (
            "pingpong_reverse",
            "up",
            ": the tag `hit` has the unknown direction `up`",
        ),
    ] {
        let json = export(false).replace(right, wrong);
        let error = load(json.as_bytes(), "art/hero sheet.json")
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("art/hero sheet.json{expected}")),
            "{error}"
        );
    }
    let alone = assets(&[("a.png", &strip()), ("b.json", export(true).as_bytes())]);
    let error = |name| {
        <Sheet as Asset>::load(&alone, name)
            .unwrap_err()
            .to_string()
    };
    assert!(error("a.png").contains("cut it into a grid with `Sheet::load`"));
    assert!(error("b.json").contains("Hero sheet.png: no such file"));
}

#[test]
fn a_damaged_export_loads_or_is_refused() {
    let json = export(true);
    let digits = Vec::from_iter(json.match_indices(char::is_numeric).map(|(at, _)| at));
    let mut rng = tickquad::Rng::new(1);
    let numbers = [
        "0",
        "9",
        "-7",
        "999",
        "65535",
        "2147483647",
        "-2147483648",
        "1e99",
    ];
    let renumbered = (0..400).map(|_| {
        let at = *rng.pick(&digits).unwrap();
        [&json[..at], rng.pick(&numbers).unwrap(), &json[at + 1..]]
            .concat()
            .into_bytes()
    });
    let mut loaded = 0;
    for json in renumbered.chain(mutations(json.as_bytes(), 400)) {
        if let Ok(sheet) = load(&json, "art/hero sheet.json") {
            for frame in 0..sheet.frame_count() {
                assert_eq!(f32::from(sheet.image(frame).width), sheet.size().x);
            }
            loaded += 1;
        }
    }
    assert!((80..720).contains(&loaded), "{loaded} loaded");
}
