//! The build step of a tickquad game. Call [`build`] from `build.rs`.

mod adopt;
mod formats;
mod walk;

#[doc(hidden)]
pub use walk::files;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};
use toml::de::{DeTable, DeValue};

const KEYS: &str =
    "title, id, width, height, tick_rate, icon, assets, pixel_art, pacing, max_fps, font_size";

/// Turns `game.toml` into the value of `tickquad::config!()`. Release and web builds get the
/// assets compiled in; others read them from disk, so that edits show at once.
pub fn build() {
    let variable = |name| env::var(name).unwrap_or_default();
    let root = variable("CARGO_MANIFEST_DIR");
    let embeds = variable("PROFILE") == "release" || variable("CARGO_CFG_TARGET_ARCH") == "wasm32";
    println!("cargo::rerun-if-changed=game.toml");
    if let Err(error) = adopt::merge_git_files(Path::new(&root)) {
        println!("cargo::warning={error}");
    }
    let written = config_code(Path::new(&root), embeds).and_then(|code| {
        let path = Path::new(&variable("OUT_DIR")).join("tickquad_config.rs");
        fs::write(&path, code).map_err(|error| format!("{}: {error}", path.display()))
    });
    if let Err(error) = written {
        println!("cargo::error={}", error.replace('\n', " "));
    }
}

/// Values reach the code through `{:?}`, which makes any text a plain string literal.
fn config_code(root: &Path, embeds: bool) -> Result<String, String> {
    let text = fs::read_to_string(root.join("game.toml")).map_err(|e| format!("game.toml: {e}"))?;
    // As a constant, it keeps no trace of the defaults that it replaces.
    let mut code = format!(
        "const {{\nlet mut config = ::tickquad::Config::new(\"\");\n{}",
        fields(&text)?
    );
    let named = asset_folder(root, &text)?;
    let folder = root.join(&named);
    if embeds {
        let mut needed = BTreeSet::new();
        code += "config.embedded = Some(&[\n";
        if folder.exists() {
            println!("cargo::rerun-if-changed={}", folder.display());
            for name in files(&folder) {
                let name = name.map_err(|error| error.to_string())?;
                let path = folder.join(&name).display().to_string();
                let _ = writeln!(code, "({name:?}, include_bytes!({path:?})),");
                let format = formats::needed_by(path.as_ref());
                needed.extend(format.map_err(|error| format!("{path}: {error}"))?);
            }
        }
        code += "]);\nconfig.formats = &[";
        for format in needed {
            let _ = write!(code, "::tickquad::formats::{format},");
        }
        code += "];\n";
    } else if Path::new(&named).is_absolute() {
        let _ = writeln!(code, "config.folder = {named:?};");
    } else {
        // Not the absolute path as a literal, which would go stale when the project is moved.
        let _ = writeln!(
            code,
            "config.folder = concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {named:?});"
        );
    }
    Ok(code + "config\n}\n")
}

/// Where the assets are, as seen from `root`. Only the default folder may be missing.
fn asset_folder(root: &Path, text: &str) -> Result<String, String> {
    let table = DeTable::parse(text).map_err(|error| error.to_string())?;
    let Some(value) = table.get_ref().get("assets") else {
        return Ok("assets".into());
    };
    let named = value.get_ref().as_str().unwrap_or_default();
    let named = named.replace('\\', "/");
    let problem = match (root.join(&named).canonicalize(), root.canonicalize()) {
        // All of `target/` would be embedded.
        (Ok(folder), Ok(root)) if root.starts_with(&folder) => "holds the whole project",
        (Ok(folder), _) if folder.is_dir() => return Ok(named),
        _ => "is not a folder",
    };
    let message = format!("`assets` names {named:?}, which {problem}");
    Err(located(text, value.span().start, &message))
}

fn located(text: &str, offset: usize, message: &str) -> String {
    let before = text.bytes().take(offset);
    let line = 1 + before.filter(|&byte| byte == b'\n').count();
    format!("game.toml:{line}: {message}")
}

fn fields(text: &str) -> Result<String, String> {
    let at = |offset: usize, message: &str| located(text, offset, message);
    let table =
        DeTable::parse(text).map_err(|e| at(e.span().map_or(0, |span| span.start), e.message()))?;
    let mut code = String::new();
    for (key, value) in table.get_ref() {
        let literal = literal(key.get_ref(), value.get_ref());
        let literal = literal.map_err(|message| at(key.span().start, &message))?;
        // That one becomes `folder` or `embedded`.
        if key.get_ref() != "assets" {
            let _ = writeln!(code, "config.{key} = {literal};");
        }
    }
    match ["title", "id"]
        .into_iter()
        .find(|key| !table.get_ref().contains_key(*key))
    {
        Some(key) => Err(format!("game.toml: `{key}` is missing")),
        None => Ok(code),
    }
}

fn literal(key: &str, value: &DeValue) -> Result<String, String> {
    let must_be = |what: &str| format!("`{key}` must be {what}");
    let text =
        || (value.as_str().filter(|text| !text.contains('\0'))).ok_or(must_be("text in quotes"));
    let number = |most: u32| {
        let number =
            (value.as_integer()).and_then(|n| u32::from_str_radix(n.as_str(), n.radix()).ok());
        (number
            .filter(|n| (1..=most).contains(n))
            .map(|n| n.to_string()))
        .ok_or(must_be(&format!("a whole number from 1 to {most}")))
    };
    let is_id = |id: &str| {
        !id.is_empty()
            && id
                .chars()
                .all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    };
    match key {
        "id" if !is_id(text()?) => Err(must_be("made of letters, digits, - and _")),
        "title" | "id" | "assets" => Ok(format!("{:?}", text()?)),
        "icon" => Ok(format!("Some({:?})", text()?)),
        "width" | "height" => number(8192),
        "tick_rate" | "max_fps" => number(10_000),
        "font_size" => number(256),
        "pixel_art" | "pacing" => {
            (value.as_bool().map(|on| on.to_string())).ok_or(must_be("true or false"))
        }
        _ => Err(format!("unknown key `{key}`; the keys are {KEYS}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "title = 'A \"B\" <&> \\'\nid = \"ab-1\"\nwidth = 1_000\npacing = false\n";

    #[test]
    fn values_become_literals_however_the_file_was_saved() {
        let code = "config.id = \"ab-1\";\nconfig.pacing = false;\n\
                    config.title = \"A \\\"B\\\" <&> \\\\\";\nconfig.width = 1000;\n";
        assert_eq!(fields(CLEAN).unwrap(), code);
        let resaved = format!("\u{feff}\r\n{}", CLEAN.replace('\n', " \r\n\r\n"));
        assert_eq!(fields(&resaved).unwrap(), code);
    }

    /// The code for a game in `game/`, beside `my art/` with one picture and one hidden file.
    fn code_with(line: &str, embeds: bool) -> Result<String, String> {
        let top = tempfile::tempdir().unwrap();
        let settings = format!("{CLEAN}{line}");
        for name in ["game/game.toml", "my art/a/b.png", "my art/.git/c"] {
            let path = top.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &settings).unwrap();
        }
        config_code(&top.path().join("game"), embeds)
    }

    #[test]
    fn the_assets_are_where_the_key_says() {
        for line in ["assets = '../my art'", "assets = '..\\my art'"] {
            let code = code_with(line, true).unwrap();
            assert!(code.contains("(\"a/b.png\", include_bytes!("), "{code}");
            assert_eq!(code.matches("include_bytes").count(), 1);
            assert!(code_with(line, false).unwrap().contains("\"../my art\")"));
        }
        assert!(code_with("", false).unwrap().contains("\"assets\")"));
        assert!(code_with("", true).unwrap().contains("Some(&[\n])"));
    }

    #[test]
    fn a_wrong_asset_folder_is_refused() {
        for (named, problem) in [
            ("art", "is not a folder"),
            ("game.toml", "is not a folder"),
            ("", "holds the whole project"),
            ("..", "holds the whole project"),
        ] {
            assert_eq!(
                code_with(&format!("assets = '{named}'"), false).unwrap_err(),
                format!("game.toml:5: `assets` names {named:?}, which {problem}")
            );
        }
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        for (line, expected) in [
            (
                "tick_rate = 0",
                "game.toml:5: `tick_rate` must be a whole number from 1 to 10000",
            ),
            (
                "height = \"180\"",
                "game.toml:5: `height` must be a whole number",
            ),
            ("tickrate = 60", "game.toml:5: unknown key `tickrate`"),
            ("icon = icon.png", "game.toml:5: "),
        ] {
            let error = fields(&format!("{CLEAN}{line}")).unwrap_err();
            assert!(error.starts_with(expected), "{error}");
        }
        assert_eq!(
            fields("title = 'x'").unwrap_err(),
            "game.toml: `id` is missing"
        );
        assert!(
            fields("title = 'x'\nid = '../x'")
                .unwrap_err()
                .starts_with("game.toml:2: `id`")
        );
    }

    #[test]
    fn only_the_formats_among_the_assets_are_listed() {
        let root = tempfile::tempdir().unwrap();
        let write = |name, bytes: &[u8]| fs::write(root.path().join(name), bytes).unwrap();
        let code = || config_code(root.path(), true).unwrap();
        fs::create_dir(root.path().join("assets")).unwrap();
        write("game.toml", CLEAN.as_bytes());
        write("assets/empty.jpg", b"");
        assert!(code().contains("config.formats = &[];"));
        write("assets/photo.png", b"\xff\xd8\xff\xe0");
        write("assets/hero.ase", b"size\xe0\xa5");
        assert!(code().contains("&[::tickquad::formats::aseprite,::tickquad::formats::jpeg,];"));
    }
}
