//! Says what a file is, when it is not the kind of map that was asked for.

use super::json::Node;
use tickquad_base::error::Error;

const INSTEAD: &str = "use a Tiled map (.tmx, .tmj or .json) or an LDtk project (.ldtk)";
const SAVE_AS: &str = "in Tiled, use Save As and choose .tmx or .tmj";
const AS_LEVELS: &str = "load it as `tickquad::map::Levels`, which has a `Map` for each level";
pub const AS_MAP: &str = "this is a Tiled file: load it as a `Map`";

/// A better error for a file that could not be parsed, if its extension gives it away.
pub fn by_extension(name: &str, error: Error) -> Error {
    let extension = name.rsplit('.').next().unwrap_or_default();
    let (what, advice) = match extension.to_ascii_lowercase().as_str() {
        "lua" => ("a Lua export", SAVE_AS),
        "js" => ("a JavaScript export", SAVE_AS),
        "csv" => ("a CSV export, which names no tileset", SAVE_AS),
        "tbin" | "tide" => ("a tIDE map", SAVE_AS),
        "gz" | "zip" => ("a compressed file", "unpack it"),
        "tscn" | "tres" => ("a Godot scene", INSTEAD),
        "yy" | "gmx" => ("a GameMaker room", INSTEAD),
        "tilemap" | "collection" => ("a Defold map", INSTEAD),
        "oel" | "oep" | "ogmo" => ("an Ogmo Editor file", INSTEAD),
        "pyxel" => (
            "a Pyxel Edit document",
            "export its tilemap, open that in Tiled and save it",
        ),
        "png" | "jpg" | "jpeg" | "ase" | "aseprite" => ("an image", INSTEAD),
        _ => return error,
    };
    Error::new(
        name,
        format!("this is {what}, which does not load as a map: {advice}"),
    )
}

/// What to say about a JSON file from a tool other than Tiled, if its keys give it away.
pub fn by_keys(root: Node) -> Option<String> {
    let has = |key| !root.get(key).is_null();
    let (what, advice) = if has("jsonVersion") {
        ("an LDtk project", AS_LEVELS)
    } else if has("layerInstances") || has("uniqueIdentifer") {
        (
            "one level of an LDtk project",
            "load the .ldtk file as `tickquad::map::Levels`",
        )
    } else if has("ogmoVersion") {
        ("an Ogmo Editor file", INSTEAD)
    } else if has("tileSize") && has("mapWidth") {
        ("a Sprite Fusion export", "export it for Tiled instead")
    } else if has("tileswide") {
        ("a Pyxel Edit export", INSTEAD)
    } else if has("frames") && has("meta") {
        ("a sprite sheet", "load it as a `Sheet`")
    } else if has("maps") || has("patterns") {
        ("a Tiled world", "load each of its maps")
    } else {
        return None;
    };
    Some(format!("this is {what}: {advice}"))
}
