//! The shape of `src/`, as docs/architecture.md draws it. Cargo keeps the order of the crates.

use std::fs;
use std::path::Path;

/// From the bottom up. A module may use only those before it.
const MODULES: [&str; 8] = [
    "time", "game", "ui", "sim", "screens", "online", "harness", "run",
];

/// Each Rust file of `src/` but its tests: the modules that lead to it, and its code.
fn sources() -> Vec<(Vec<String>, String)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(&src).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(&src).unwrap();
        let mut modules = Vec::from_iter(name.with_extension("").iter().map(name_of));
        modules.retain(|module| module != "mod");
        let is_test = modules.iter().any(|module| module.ends_with("tests"));
        if name.extension().is_some_and(|end| end == "rs") && !is_test {
            sources.push((modules, fs::read_to_string(entry.path()).unwrap()));
        }
    }
    sources
}

fn name_of(part: &std::ffi::OsStr) -> String {
    part.to_str().unwrap().into()
}

/// Whether a file that is `depth` modules deep in `module` may have this line.
fn is_in_order(module: &str, depth: usize, line: &str) -> bool {
    let rank = MODULES.iter().position(|&other| other == module);
    let rank = rank.unwrap_or_else(|| panic!("`{module}` has no place in the layers"));
    // Screens can be copied into a game, so they name the library only as a game does.
    let (allowed, other_root) = match module {
        "screens" => (&[][..], "tickquad_"),
        _ => (&MODULES[..=rank], "use tickquad::"),
    };
    let roots = ["crate::", &"super::".repeat(depth), other_root];
    let paths = roots.iter().flat_map(|root| line.split(root).skip(1));
    let mut used = paths.map(|path| path.split([':', ';']).next().unwrap());
    line.trim().starts_with("//") || used.all(|name| allowed.contains(&name))
}

#[test]
fn no_import_runs_upwards_or_through_the_root() {
    let mut faults = Vec::new();
    for (modules, code) in sources().iter().filter(|(modules, _)| modules[0] != "lib") {
        let lines = code.lines().take_while(|&line| line != "mod tests {");
        let wrong = lines.filter(|line| !is_in_order(&modules[0], modules.len(), line));
        faults.extend(wrong.map(|line| format!("{}: {line}", modules.join("::"))));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_check_sees_each_way_up() {
    for (module, line) in [
        ("ui", "use crate::run::flags::Flags;"),
        ("ui", "use crate::Tick;"),
        ("ui", "use crate::{game::Tick, run::run};"),
        ("ui", "let simulation = super::super::sim::start();"),
        ("ui", "use tickquad::Harness;"),
        ("screens", "use crate::game::Tick;"),
        ("screens", "use tickquad_base::rng::Rng;"),
    ] {
        assert!(!is_in_order(module, 2, line), "{line}");
    }
    assert!(is_in_order("ui", 2, "use crate::game::Tick;"));
}

#[test]
fn src_stays_small_enough_to_read() {
    let lines: usize = sources().iter().map(|(_, code)| code.lines().count()).sum();
    assert!(lines < 10_000, "{lines} lines: move a part into a crate");
}
