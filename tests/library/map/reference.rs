//! Compares `view_map --png` with Tiled's own `tmxrasterizer`, pixel by pixel.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use macroquad::prelude::Image;
use tempfile::TempDir;

use crate::maps;

/// Where Debian's `tiled` package puts its examples.
const EXAMPLES: &str = "/usr/share/doc/tiled/examples";
/// Levels out of 255 by which Qt and OpenGL may round a blended colour differently.
const ROUNDING: u32 = 3;

fn view_map() -> Command {
    // With the same features as this test, the library need not be built again.
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--example", "view_map"]);
    if !cfg!(feature = "default") {
        command.arg("--no-default-features");
    }
    command.arg("--");
    command
}

fn run(command: &mut Command) {
    let output = command
        .output()
        .unwrap_or_else(|e| panic!("{command:?}: {e}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
}

/// A copy of a folder that can be written to, with Debian's compressed files unpacked.
fn copy_of(folder: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    for name in maps::files_below(folder) {
        let mut bytes = fs::read(folder.join(&name)).unwrap();
        if name.ends_with(".gz") {
            let packed = std::mem::take(&mut bytes);
            flate2::read::GzDecoder::new(&packed[..])
                .read_to_end(&mut bytes)
                .unwrap();
        }
        let path = copy.path().join(name.trim_end_matches(".gz"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    copy
}

fn read_png(path: &Path) -> Image {
    Image::from_file_with_format(&fs::read(path).unwrap(), None).unwrap()
}

/// One of Tiled's programs, with its settings beside `map`.
fn tiled(program: &str, map: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("LC_ALL", "C.UTF-8");
    for folder in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
        command.env(folder, map.parent().unwrap());
    }
    command
}

/// How Tiled draws a map, without the outlines of its shape objects.
fn reference(map: &Path, time: &str) -> Image {
    let tiled = |program| tiled(program, map);
    let (plain, png) = (
        map.with_extension("plain.tmx"),
        map.with_extension("tiled.png"),
    );
    let mut text = fs::read_to_string(map).unwrap();
    // The rasterizer of Tiled 1.8 cannot read templates, but the editor can write them out.
    if text.contains("template=") {
        let export = ["--detach-templates", "--export-map", "tmx"];
        run(tiled("tiled").args(export).arg(map).arg(&plain));
        text = fs::read_to_string(&plain).unwrap();
    }
    fs::write(&plain, without_shapes(&text)).unwrap();
    let options = ["--no-smoothing", "--advance-animations", time];
    run(tiled("tmxrasterizer").args(options).arg(&plain).arg(&png));
    read_png(&png)
}

fn without_shapes(text: &str) -> String {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options).unwrap();
    let mut text = text.to_owned();
    for node in document.descendants().rev() {
        if node.has_tag_name("object") && !node.has_attribute("gid") {
            text.replace_range(node.range(), "");
        }
    }
    text
}

/// The share of a map's pixels that differ from Tiled's by more than rounding.
fn mismatch(map: &Path, time: &str) -> f64 {
    let png = map.with_extension("ours.png");
    run(view_map()
        .arg(map)
        .args(["--time", time, "--png"])
        .arg(&png));
    let (ours, theirs) = (read_png(&png), reference(map, time));
    assert_eq!(
        (ours.width, ours.height),
        (theirs.width, theirs.height),
        "{map:?}"
    );

    // The colour of a nearly transparent pixel hardly shows, so it is weighed by its alpha.
    let weighed = |&[r, g, b, a]: &[u8; 4]| [r, g, b, 255].map(|v| v as u32 * a as u32 / 255);
    let (mut inexact, mut wrong) = (0, 0);
    let pixels = ours.get_image_data().iter().zip(theirs.get_image_data());
    for (ours, theirs) in pixels.filter(|(ours, theirs)| ours != theirs) {
        let mut parts = weighed(ours).into_iter().zip(weighed(theirs));
        inexact += 1;
        wrong += u32::from(parts.any(|(ours, theirs)| ours.abs_diff(theirs) > ROUNDING));
    }
    let all = ours.get_image_data().len();
    let name = map.file_name().unwrap().display();
    println!("{name}: of {all} pixels {inexact} differ, {wrong} by more than rounding");
    f64::from(wrong) / all as f64
}

fn maps_in(folder: &Path) -> Vec<std::path::PathBuf> {
    let mut names = maps::files_below(folder);
    names.retain(|name| name.ends_with(".tmx"));
    names.iter().map(|name| folder.join(name)).collect()
}

#[test]
#[ignore = "needs a display and Tiled"]
fn our_maps_match_tiled() {
    let folder = copy_of(&maps::folder());
    let mut maps = maps_in(folder.path());
    assert!(maps.len() >= 18);
    maps.retain(|map| mismatch(map, "0") > 0.0);
    assert!(maps.is_empty(), "these differ: {maps:?}");
}

#[test]
#[ignore = "needs a display and Tiled"]
fn maps_that_tiled_saves_as_json_look_the_same() {
    let folder = copy_of(&maps::folder());
    for name in [
        "encodings",
        "infinite",
        "images",
        "layers",
        "tilesets",
        "grids/hexagonal-x",
    ] {
        let map = folder.path().join(name).with_extension("tmx");
        let (json, png) = (map.with_extension("json"), map.with_extension("out.png"));
        run(tiled("tiled", &map)
            .args(["--export-map", "json"])
            .args([&map, &json]));
        let [from_xml, from_json] = [&map, &json].map(|file| {
            run(view_map().arg(file).arg("--png").arg(&png));
            read_png(&png).bytes
        });
        assert!(from_xml == from_json, "{name}");
    }
}

#[test]
#[ignore = "needs a display and Tiled"]
fn animations_match_tiled() {
    let folder = copy_of(&maps::folder());
    for time in ["99", "101", "350", "401", "1750"] {
        assert_eq!(
            mismatch(&folder.path().join("animated.tmx"), time),
            0.0,
            "at {time} ms"
        );
    }
}

#[test]
#[ignore = "needs a display and Debian's tiled package"]
fn tileds_examples_match_tiled() {
    let folder = copy_of(Path::new(EXAMPLES));
    let mut maps = maps_in(folder.path());
    assert!(maps.len() >= 21);
    maps.retain(|map| {
        // These stretch or rotate tiles, where a sample can fall on either of two texels.
        let stretched = map.parent().unwrap().ends_with("sticker-knight/map")
            || map.ends_with("test_hexagonal_tile_60x60x30.tmx");
        mismatch(map, "0") > if stretched { 0.0001 } else { 0.0 }
    });
    assert!(maps.is_empty(), "these differ: {maps:?}");
}

#[test]
#[ignore = "needs a display, and runs cargo"]
fn the_viewer_fails_with_a_message() {
    let folder = copy_of(&maps::folder());
    let path = |name| folder.path().join(name);
    let refused = |command: &mut Command, words: &str| {
        let output = command.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{errors}");
        assert!(
            errors.contains(words) && !errors.contains("panicked"),
            "{errors}"
        );
    };
    refused(&mut view_map(), "usage");
    refused(view_map().arg("--jpeg"), "invalid option");
    refused(view_map().arg(path("absent.tmx")), "absent.tmx");
    refused(
        view_map()
            .arg(path("flips.tmx"))
            .arg("--png")
            .arg(path("no/out.png")),
        "out.png",
    );
    let project = path("ldtk/world.ldtk");
    refused(
        view_map().arg(project).args(["--level", "Sea"]),
        "Meadow, Cave",
    );
    fs::write(path("wide.tmx"), maps::map(5000, 1, "")).unwrap();
    refused(
        view_map()
            .arg(path("wide.tmx"))
            .arg("--png")
            .arg(path("out.png")),
        "32768",
    );
    if cfg!(target_os = "linux") {
        refused(
            view_map().arg(path("flips.tmx")).env_remove("DISPLAY"),
            "no display",
        );
    }
}
