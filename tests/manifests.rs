//! Keeps template/manifests/ in step with the files that it is made from. See the README there.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

const STARTERS: [&str; 2] = ["blank", "jrpg"];

const WORKSPACE: &str = r#"
[workspace]
members = ["xtask"]
# The library is built like any other dependency, and left out of your lints and tests.
exclude = ["engine"]
"#;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn check(name: &str, expected: &str) {
    let path = format!("template/manifests/{name}");
    if env::var_os("UPDATE_MANIFESTS").is_some() {
        fs::write(root().join(&path), expected).unwrap();
    }
    assert!(
        read(&path) == expected,
        "{path} is out of date. Run: UPDATE_MANIFESTS=1 cargo test --test manifests"
    );
}

/// The tables whose heading is `wanted`, with their comments. Blank lines set tables apart.
fn tables(manifest: &str, wanted: impl Fn(&str) -> bool) -> String {
    let mut keep = false;
    let blocks = manifest.trim_end().split("\n\n").filter(|block| {
        if let Some(heading) = block.lines().find(|line| line.starts_with('[')) {
            keep = wanted(heading.trim_matches(['[', ']']));
        }
        keep
    });
    blocks.collect::<Vec<_>>().join("\n\n") + "\n"
}

/// Gives each of the keys a new value, or removes its line.
fn with_keys(text: &str, keys: &[(&str, Option<&str>)]) -> String {
    let lines = text.lines().filter_map(|line| {
        let key = line.split(" = ").next();
        match keys.iter().find(|(name, _)| key == Some(name)) {
            Some((name, value)) => value.map(|value| format!("{name} = {value}\n")),
            None => Some(format!("{line}\n")),
        }
    });
    lines.collect()
}

fn engine_manifest() -> String {
    let library = tables(&read("Cargo.toml"), |heading| {
        ["package", "lib", "features", "dependencies"].contains(&heading)
            || heading.ends_with(".dependencies")
    });
    with_keys(&library, &[("include", None)])
}

fn package_manifest(starter: &str) -> String {
    let package = read(&format!("template/{starter}/Cargo.toml"))
        .replace("\"../..\"", "\"engine\"")
        .replace("\"../../embed\"", "\"engine/embed\"");
    let name = ("name", Some("\"{{ package }}\""));
    // The game's licence is for its author to choose.
    let package = with_keys(&package, &[name, ("license", None), ("default-run", None)]);
    let profiles = tables(&read("Cargo.toml"), |name| name.starts_with("profile."));
    format!("{package}{WORKSPACE}\n{profiles}")
}

/// Has cargo cut this repository's lock file down to a project with `name` as its package.
fn lock_file(name: &str) -> String {
    let project = tempfile::tempdir().unwrap();
    let package = package_manifest("blank").replace("{{ package }}", name);
    for (folder, manifest) in [
        ("", package),
        ("engine", engine_manifest()),
        ("engine/embed", read("embed/Cargo.toml")),
        ("xtask", read("template/xtask/Cargo.toml")),
    ] {
        let folder = project.path().join(folder);
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("src/lib.rs"), "").unwrap();
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    }
    let lock = project.path().join("Cargo.lock");
    fs::write(&lock, read("Cargo.lock")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["update", "--workspace", "--offline"])
        .current_dir(&project)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    fs::read_to_string(lock).unwrap()
}

#[test]
fn the_engine_manifest_is_the_library_alone() {
    check("engine.toml", &engine_manifest());
}

#[test]
fn one_package_manifest_serves_every_starter() {
    let manifest = package_manifest("blank");
    check("package.toml", &manifest);
    for starter in STARTERS {
        assert_eq!(package_manifest(starter), manifest, "{starter} differs");
    }
}

#[test]
fn each_game_toml_is_its_starters_with_a_new_name() {
    let title = r#""{{ title | replace: '\', '\\' | replace: '"', '\"' }}""#;
    let keys = [("title", Some(title)), ("id", Some("\"{{ id }}\""))];
    for starter in STARTERS {
        let settings = read(&format!("template/{starter}/game.toml"));
        check(&format!("{starter}.toml"), &with_keys(&settings, &keys));
    }
}

#[test]
fn the_lock_file_has_the_versions_tested_here() {
    // This name sorts last.
    let lock = lock_file("zzzz");
    let (packages, game) = lock.split_once("\n[[package]]\nname = \"zzzz\"").unwrap();
    // Rhai drops a line break that opens a string.
    let module =
        format!("export const GAME = `\n{game}`;\n\nexport const PACKAGES = `\n{packages}`;\n");
    check("lock.rhai", &module);
}
