//! What the map tests share. Their fixtures are in `tests/maps/`.

use std::path::{Path, PathBuf};

use tickquad::map::Levels;
use tickquad::{Asset, Assets, Map, Result};

/// The tileset of `tiles.tsx`, with 8×8 tiles: 2 is a wall, 3 a bridge, 4 a coin, 5 is animated.
pub const TILES: &str = r#"<tileset firstgid="1" source="tiles.tsx"/>"#;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/maps")
}

pub fn fixture(name: &str) -> Map {
    Map::load(&Assets::folder(folder()), name).unwrap()
}

pub fn levels(name: &str) -> Levels {
    Levels::load(&Assets::folder(folder()), name).unwrap()
}

pub fn text_of(name: &str) -> String {
    Assets::folder(folder()).text(name).unwrap()
}

/// The name and contents of each fixture, in order.
pub fn fixtures() -> Vec<(String, Vec<u8>)> {
    let read = |name: String| {
        let bytes = std::fs::read(folder().join(&name)).unwrap();
        (name, bytes)
    };
    files_below(&folder()).into_iter().map(read).collect()
}

/// The files below a folder, by their paths from it, in order.
pub fn files_below(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.is_file())
        .map(|path| {
            path.strip_prefix(folder)
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/")
        })
        .collect()
}

/// The fixtures as embedded assets, with some files added or replaced.
pub fn assets_with(changes: &[(&str, &[u8])]) -> Assets {
    type Files = Vec<(&'static str, &'static [u8])>;
    fn leak(name: &str, bytes: &[u8]) -> (&'static str, &'static [u8]) {
        (name.to_owned().leak(), bytes.to_vec().leak())
    }
    static FIXTURES: std::sync::LazyLock<Files> =
        std::sync::LazyLock::new(|| fixtures().iter().map(|(n, bytes)| leak(n, bytes)).collect());
    let mut files = FIXTURES.clone();
    files.retain(|file| changes.iter().all(|change| change.0 != file.0));
    files.extend(changes.iter().map(|(name, bytes)| leak(name, bytes)));
    Assets::embedded(files.leak())
}

/// Loads `text` as `test.tmx`, beside the fixtures.
pub fn load(text: &str) -> Result<Map> {
    Map::load(&assets_with(&[("test.tmx", text.as_bytes())]), "test.tmx")
}

/// A map of 8×8 cells that uses [`TILES`]. The `body` starts on line 3.
pub fn map(width: usize, height: usize, body: &str) -> String {
    let size = format!(r#"width="{width}" height="{height}" tilewidth="8" tileheight="8""#);
    format!("<map orientation=\"orthogonal\" {size}>\n{TILES}\n{body}\n</map>")
}

/// A CSV layer, on one line. `inside` goes before its data.
pub fn layer(name: &str, width: usize, ids: &[u32], inside: &str) -> String {
    let height = ids.len() / width;
    let csv = ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let data = format!(r#"<data encoding="csv">{csv}</data>"#);
    format!(r#"<layer name="{name}" width="{width}" height="{height}">{inside}{data}</layer>"#)
}
