//! The build step of a tickquad game. Call [`build`] from `build.rs`.

mod adopt;
mod contents;
mod fingerprint;
mod formats;
mod servers;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod toml_text;
mod walk;

#[doc(hidden)]
pub use {contents::Contents, walk::files};

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};
use text::Mistake;
use toml::de::DeValue;

const KEYS: &str = "title, id, width, height, tick_rate, icon, assets, ship, pixel_art, pacing, max_fps, font_size, brokers, ice_servers";

/// Where a build's assets come from.
enum Source<'a> {
    /// The disk, so that edits show at once. The path is the workspace that the program is built
    /// inside, and so is moved or copied with.
    Disk(Option<&'a Path>),
    /// All are compiled in.
    Embedded,
    /// Those that `cargo dist` chose are.
    Package(Contents),
}

/// Turns `game.toml` into the value of `tickquad::config!()`. Release and web builds get the
/// assets compiled in; others read them from disk, so that edits show at once.
pub fn build() {
    if let Err(error) = write_config() {
        println!("cargo::error={}", error.replace('\n', " "));
    }
}

fn write_config() -> Result<(), String> {
    let variable = |name| env::var(name).unwrap_or_default();
    let [root, out] = ["CARGO_MANIFEST_DIR", "OUT_DIR"].map(|name| PathBuf::from(variable(name)));
    // By its full path. Cargo otherwise takes this run's result for that of a copy of the project.
    println!(
        "cargo::rerun-if-changed={}",
        root.join("game.toml").display()
    );
    println!("cargo::rerun-if-env-changed={}", Contents::TO_EMBED);
    if let Err(error) = adopt::merge_git_files(&root) {
        println!("cargo::warning={error}");
    }
    if variable("TARGET").starts_with("aarch64-pc-windows") {
        println!(
            "cargo::warning=built for Windows on ARM, the game gets no input. `cargo dev` says what to do"
        );
    }
    if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        // tickquad defines `sin` and its kin. Should the C runtime bring one too, the first wins.
        println!("cargo::rustc-link-arg=/FORCE:MULTIPLE");
    }
    let source = match variable(Contents::TO_EMBED).as_str() {
        "" if variable("PROFILE") == "release" => Source::Embedded,
        "" if variable("CARGO_CFG_TARGET_ARCH") == "wasm32" => Source::Embedded,
        "" => Source::Disk(workspace_around(&out, &root)),
        list => {
            let text = fs::read_to_string(list).map_err(|error| format!("{list}: {error}"))?;
            Source::Package(Contents::parse(&text))
        }
    };
    let path = out.join("tickquad_config.rs");
    let code = config_code(&root, &source)?;
    fs::write(&path, code).map_err(|error| format!("{}: {error}", path.display()))
}

/// The workspace that holds both folders. There is none if `target/` is shared or linked away.
fn workspace_around<'a>(out: &'a Path, game: &Path) -> Option<&'a Path> {
    let workspace = out.ancestors().find(|it| it.join("Cargo.toml").is_file())?;
    let holds_out = (out.canonicalize().ok()?).starts_with(workspace.canonicalize().ok()?);
    (holds_out && game.starts_with(workspace)).then_some(workspace)
}

/// Values reach the code through `{:?}`, which makes any text a plain string literal.
fn config_code(root: &Path, source: &Source) -> Result<String, String> {
    let bytes = fs::read(root.join("game.toml")).map_err(|e| format!("game.toml: {e}"))?;
    let text = text::decode(&bytes).map_err(in_game_toml)?;
    // As a constant, it keeps no trace of the defaults that it replaces.
    let mut code = format!(
        "const {{\nlet mut config = ::tickquad::Config::new(\"\");\n{}",
        fields(&text)?
    );
    let folder = root.join(asset_folder(root, &text)?);
    // Only an online game pays for reading its files. It may have no broker but that of `--broker`.
    if code.contains("\nconfig.brokers = ") || fingerprint::names_online(&root.join("Cargo.toml")) {
        let fingerprint = fingerprint::of(&[&root.join("src"), &folder]);
        let _ = writeln!(code, "config.fingerprint = {fingerprint};");
    }
    code += &match source {
        Source::Disk(workspace) => {
            format!(
                "config.folder = {:?};\nconfig.workspace = {:?};\n",
                folder.to_string_lossy(),
                workspace.and_then(Path::to_str)
            )
        }
        Source::Embedded => embedding(&folder, None)?,
        Source::Package(contents) => embedding(&folder, Some(contents))?,
    };
    // A test may read what it likes.
    Ok(code + "config.checks_reads = cfg!(all(debug_assertions, not(test)));\nconfig\n}\n")
}

/// The code that compiles in all of `folder`, or the part of it that a package holds.
fn embedding(folder: &Path, package: Option<&Contents>) -> Result<String, String> {
    let (mut needed, mut left_out) = (BTreeSet::new(), Vec::new());
    let mut code = String::from("config.embedded = Some(&[\n");
    if folder.exists() {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    // As in a running game, a link to nowhere is no file.
    for name in files(folder).flatten() {
        if package.is_none_or(|package| package.read.contains(&name)) {
            let path = folder.join(&name).display().to_string();
            let _ = writeln!(code, "({name:?}, include_bytes!({path:?})),");
            let format = formats::needed_by(path.as_ref());
            needed.extend(format.map_err(|error| format!("{path}: {error}"))?);
        } else if package.is_some_and(|package| package.seen.contains(&name)) {
            let _ = writeln!(code, "({name:?}, &[]),");
            left_out.push(name);
        }
    }
    code += "]);\n";
    if package.is_some() {
        let _ = writeln!(code, "config.left_out = Some(&{left_out:?});");
    }
    Ok(code + &formats::code(&needed))
}

/// Where the assets are, as seen from `root`. Only the default folder may be missing.
fn asset_folder(root: &Path, text: &str) -> Result<String, String> {
    let table = toml_text::parse(text).map_err(in_game_toml)?;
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
    in_game_toml(Mistake::at(text.as_bytes(), offset, message))
}

fn in_game_toml(Mistake { line, message }: Mistake) -> String {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("game.toml{line}: {message}")
}

fn fields(text: &str) -> Result<String, String> {
    let at = |offset: usize, message: &str| located(text, offset, message);
    let table = toml_text::parse(text).map_err(in_game_toml)?;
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
        "ship" => {
            let names = value.as_array().and_then(|list| {
                let names = list.iter().map(|name| name.get_ref().as_str());
                names.collect::<Option<Vec<_>>>()
            });
            (names.map(|names| format!("&{names:?}")))
                .ok_or(must_be("a list of files and folders, such as [\"levels\"]"))
        }
        "brokers" => servers::brokers(value),
        "ice_servers" => servers::ice_servers(value),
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

    const DISK: Source = Source::Disk(None);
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
    fn code_with(line: &str, source: Source) -> Result<String, String> {
        let top = tempfile::tempdir().unwrap();
        let settings = format!("{CLEAN}{line}");
        for name in ["game/game.toml", "my art/a/b.png", "my art/.git/c"] {
            let path = top.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &settings).unwrap();
        }
        config_code(&top.path().join("game"), &source)
    }

    #[test]
    fn the_assets_are_where_the_key_says() {
        for line in ["assets = '../my art'", "assets = '..\\my art'"] {
            let code = code_with(line, Source::Embedded).unwrap();
            assert!(code.contains("(\"a/b.png\", include_bytes!("), "{code}");
            assert_eq!(code.matches("include_bytes").count(), 1);
            assert!(code_with(line, DISK).unwrap().contains("../my art\";"));
        }
        assert!(code_with("", DISK).unwrap().contains("assets\";"));
        assert!(
            code_with("", Source::Embedded)
                .unwrap()
                .contains("Some(&[\n])")
        );
    }

    #[test]
    fn a_list_of_brokers_brings_a_fingerprint() {
        let has_one = |line| code_with(line, DISK).unwrap().contains("fingerprint");
        assert!(has_one("brokers = []") && !has_one(""));
    }

    #[test]
    fn a_package_has_what_was_read_and_the_names_of_what_was_seen() {
        let code = |list| {
            let package = Source::Package(Contents::parse(list));
            code_with("assets = '../my art'", package).unwrap()
        };
        assert!(!code("").contains("b.png"));
        let seen = code("seen a/b.png\0");
        assert!(seen.contains("left_out = Some(&[\"a/b.png\"])") && !seen.contains("include"));
        let read = code("seen a/b.png\0read a/b.png\0");
        assert!(read.contains("left_out = Some(&[])") && read.contains("include_bytes"));
    }

    #[test]
    fn a_program_in_another_projects_target_does_not_follow_that_project() {
        let top = tempfile::tempdir().unwrap();
        let [game, sequel, out] =
            ["game", "sequel", "game/target/out"].map(|it| top.path().join(it));
        fs::create_dir_all(&out).unwrap();
        fs::write(game.join("Cargo.toml"), "").unwrap();
        assert_eq!(workspace_around(&out, &game), Some(&*game));
        assert_eq!(workspace_around(&out, &sequel), None);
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
                code_with(&format!("assets = '{named}'"), DISK).unwrap_err(),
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
            ("ship = 'a'", "game.toml:5: `ship` must be a list"),
            (
                "brokers = 'wss://a'",
                "game.toml:5: `brokers` must be a list",
            ),
            ("tickrate = 60", "game.toml:5: unknown key `tickrate`"),
            ("icon = icon.png", "game.toml:5: `icon.png` is not a number"),
            (
                "icon\u{a0}= 'a'",
                "game.toml:5: column 5 has a no-break space",
            ),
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
        let code = || config_code(root.path(), &Source::Embedded).unwrap();
        fs::create_dir(root.path().join("assets")).unwrap();
        write("game.toml", CLEAN.as_bytes());
        write("assets/empty.jpg", b"");
        assert!(code().contains("Decoders::NONE") && !code().contains("Decoders::ALL"));
        write("assets/photo.png", b"\xff\xd8\xff\xe0");
        write("assets/hero.ase", b"size\xe0\xa5");
        assert!(code().contains("ALL.aseprite;") && code().contains("ALL.jpeg;"));
        assert_eq!(code().matches("Decoders::ALL").count(), 2);
    }
}
