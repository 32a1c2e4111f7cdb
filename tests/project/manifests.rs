//! The manifests that a generated project gets. See template/manifests/README.md.

use std::path::Path;
use std::{env, fs};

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

fn starters() -> Vec<String> {
    let entries = fs::read_dir(root().join("template")).unwrap().flatten();
    let games = entries.filter(|entry| entry.path().join("game.toml").is_file());
    let mut names = Vec::from_iter(games.map(|entry| entry.file_name().into_string().unwrap()));
    names.sort();
    names
}

/// The file without the part that Liquid leaves out.
fn generated(path: &str) -> toml::Table {
    let text = read(path);
    let (before, rest) = text.split_once("{% comment %}").expect(path);
    let (_, after) = rest.split_once("{% endcomment %}").expect(path);
    format!("{before}{after}").parse().unwrap()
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

fn package_manifest(starter: &str) -> String {
    let package = read(&format!("template/{starter}/Cargo.toml"))
        .replace("\"../..\"", "\"engine\"")
        .replace("\"../../embed\"", "\"engine/embed\"");
    let name = ("name", Some("\"{{ package }}\""));
    // The game's licence is for its author to choose.
    let package = with_keys(&package, &[name, ("license", None), ("default-run", None)]);
    let workspace = read("Cargo.toml");
    let (workspace, _) = workspace.split_once("# Keep this line last").unwrap();
    let profiles = tables(workspace, |name| name.starts_with("profile."));
    format!("{package}{WORKSPACE}\n{profiles}")
}

#[test]
fn the_engine_manifest_is_the_library_alone() {
    let mut library: toml::Table = read("Cargo.toml").parse().unwrap();
    library
        .retain(|key, _| ["package", "lib", "features", "dependencies", "target"].contains(&key));
    assert!(
        generated("Cargo.toml") == library,
        "in Cargo.toml the library's own tables, and no others, belong above `{{% comment %}}`"
    );
}

#[test]
fn one_package_manifest_serves_every_starter() {
    let (path, plain) = ("template/manifests/package.toml", package_manifest("blank"));
    // The one difference: the party starter plays online.
    let (library, online) = (
        "\"engine\", default-features = false",
        ", features = [\"online\"]",
    );
    let with = |more: &str| plain.replace(library, &format!("{library}{more}"));
    let manifest = with(&format!(
        "{{% if starter == \"party\" %}}{online}{{% endif %}}"
    ));
    if env::var_os("UPDATE_MANIFESTS").is_some() {
        fs::write(root().join(path), &manifest).unwrap();
    }
    assert!(
        read(path) == manifest,
        "{path} is out of date. Run: UPDATE_MANIFESTS=1 cargo test --test project manifests"
    );
    for starter in starters() {
        let expected = with(if starter == "party" { online } else { "" });
        assert_eq!(package_manifest(&starter), expected, "{starter} differs");
    }
}

#[test]
fn each_starter_is_offered_and_leaves_its_names_behind() {
    let template: toml::Table = read("cargo-generate.toml").parse().unwrap();
    let choices = template["placeholders"]["starter"]["choices"].clone();
    let mut choices: Vec<String> = choices.try_into().unwrap();
    choices.sort();
    assert_eq!(choices, starters());

    for starter in starters() {
        let path = format!("template/{starter}/game.toml");
        assert!(read(&path).contains(&format!("assets = \"../../assets/{starter}\"")));
        assert!(
            read(&path).contains("{% endcomment %}{{ names }}\n"),
            "{path}"
        );
        for key in ["title", "id", "assets"] {
            assert!(!generated(&path).contains_key(key), "{path}: {key}");
        }
    }
}
