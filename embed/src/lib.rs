//! The build step of a tickquad game. Call [`build`] from `build.rs`.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};
use toml::de::{DeTable, DeValue};

const KEYS: &str =
    "title, id, width, height, tick_rate, icon, assets, pixel_art, pacing, max_fps, font_size";

/// Turns `game.toml` into the value of `tickquad::config!()`. Release and web builds get the
/// files of `assets/` compiled in; others read them from disk, so that edits show at once.
pub fn build() {
    let variable = |name| env::var(name).unwrap_or_default();
    let root = variable("CARGO_MANIFEST_DIR");
    let embeds = variable("PROFILE") == "release" || variable("CARGO_CFG_TARGET_ARCH") == "wasm32";
    println!("cargo::rerun-if-changed=game.toml");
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
    let mut code = format!(
        "{{\nlet mut config = ::tickquad::Config::new(\"\");\n{}",
        fields(&text)?
    );
    let table = DeTable::parse(&text).map_err(|error| error.to_string())?;
    let named = table
        .get_ref()
        .get("assets")
        .and_then(|value| value.get_ref().as_str());
    let folder = root.join(named.unwrap_or("assets"));
    if embeds {
        if folder.exists() {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
        code += "config.embedded = Some(&[\n";
        for (name, path) in files(&folder)? {
            let _ = writeln!(code, "({name:?}, include_bytes!({path:?})),");
        }
        code += "]);\n";
    } else {
        // Not the absolute path as a literal, which would go stale when the project is moved.
        let below = format!("/{}", named.unwrap_or("assets"));
        let _ = writeln!(
            code,
            "config.folder = concat!(env!(\"CARGO_MANIFEST_DIR\"), {below:?});"
        );
    }
    Ok(code + "config\n}\n")
}

fn fields(text: &str) -> Result<String, String> {
    let at = |offset: usize, message: &str| {
        let line = 1 + text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count();
        format!("game.toml:{line}: {message}")
    };
    let table =
        DeTable::parse(text).map_err(|e| at(e.span().map_or(0, |span| span.start), e.message()))?;
    let mut code = String::new();
    for (key, value) in table.get_ref() {
        let literal = literal(key.get_ref(), value.get_ref());
        let literal = literal.map_err(|message| at(key.span().start, &message))?;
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

/// The name and path of each file that `tickquad::Assets::folder` would find.
fn files(folder: &Path) -> Result<Vec<(String, String)>, String> {
    let mut files = Vec::new();
    if !folder.exists() {
        return Ok(files);
    }
    let walk = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true);
    let shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in walk.sort_by_file_name().into_iter().filter_entry(shown) {
        let entry = entry.map_err(|error| error.to_string())?;
        let name = entry
            .path()
            .strip_prefix(folder)
            .ok()
            .and_then(Path::to_str);
        if let (true, Some(name), Some(path)) =
            (entry.file_type().is_file(), name, entry.path().to_str())
        {
            files.push((name.replace('\\', "/"), path.into()));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::fields;

    const CLEAN: &str = "title = 'A \"B\" <&> \\'\nid = \"ab-1\"\nwidth = 1_000\npacing = false\n";

    #[test]
    fn values_become_literals_however_the_file_was_saved() {
        let code = "config.id = \"ab-1\";\nconfig.pacing = false;\n\
                    config.title = \"A \\\"B\\\" <&> \\\\\";\nconfig.width = 1000;\n";
        assert_eq!(fields(CLEAN).unwrap(), code);
        let resaved = format!("\u{feff}\r\n{}", CLEAN.replace('\n', " \r\n\r\n"));
        assert_eq!(fields(&resaved).unwrap(), code);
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
}
