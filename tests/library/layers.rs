//! The library's shape, as docs/architecture.md draws it.

use std::fs;
use std::path::Path;

/// From the bottom up. A module may use only those before it, so there is no cycle either.
const MODULES: [&str; 18] = [
    "error", "platform", "rng", "hash", "time", "assets", "config", "graphics", "map", "audio",
    "input", "storage", "game", "ui", "sim", "screens", "harness", "run",
];

/// The paths in `code`, a file `depth` modules deep in `module`, that it should not use.
fn misplaced(module: &str, depth: usize, code: &str) -> Vec<String> {
    let rank = MODULES.iter().position(|&other| other == module);
    let rank = rank.unwrap_or_else(|| panic!("`{module}` has no place in the layers"));
    // Screens can be copied into a game, so they name the library as a game does.
    let allowed = if module == "screens" {
        &[]
    } else {
        &MODULES[..=rank]
    };
    let mut roots = vec!["crate::".to_owned(), "super::".repeat(depth)];
    roots.extend((module != "screens").then(|| "tickquad::".into()));

    let mut found = Vec::new();
    let before_tests = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    for line in before_tests
        .lines()
        .filter(|line| !line.trim().starts_with("//"))
    {
        for (at, root) in roots.iter().flat_map(|root| line.match_indices(root)) {
            let mut names =
                line[at + root.len()..].split(|c: char| !c.is_alphanumeric() && c != '_');
            let is_text = line[..at].matches('"').count() % 2 == 1 && root == "tickquad::";
            if !is_text && !allowed.contains(&names.next().unwrap()) {
                found.push(line.trim().to_owned());
            }
        }
    }
    found
}

#[test]
fn no_import_runs_upwards_or_through_the_root() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for entry in walkdir::WalkDir::new(&src) {
        let path = entry.unwrap().into_path();
        let name = path
            .strip_prefix(&src)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        let Some(name) = name.strip_suffix(".rs") else {
            continue;
        };
        let parts = Vec::from_iter(name.split('/').filter(|&part| part != "mod"));
        if name != "lib" && !parts.contains(&"tests") {
            let lines = misplaced(parts[0], parts.len(), &fs::read_to_string(&path).unwrap());
            faults.extend(lines.iter().map(|line| format!("src/{name}.rs: {line}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_check_sees_each_way_up() {
    for line in [
        "use crate::run::flags::Flags;",
        "use crate::Texture;",
        "use crate::{error::Error, game::Tick};",
        "let tick = super::super::game::Tick::new();",
        "use tickquad::Tick;",
    ] {
        assert_eq!(misplaced("map", 2, line), [line]);
    }
    assert!(misplaced("map", 2, "use crate::graphics::Texture;\nuse super::Map;").is_empty());
    assert_eq!(misplaced("screens", 1, "use crate::game::Tick;").len(), 1);
}
