//! The manual is true: its code compiles and passes its tests, and its links lead somewhere.

use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Inserts each Rust block of `page` where the comment above it says: `<!-- FILE, after: TEXT -->`.
fn follow(page: &str, project: &Path) {
    let page = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let steps: Vec<_> = page.split("<!-- ").skip(1).collect();
    assert_eq!(steps.len(), page.matches("```rust").count());
    for step in steps {
        let (place, rest) = step.split_once(" -->\n```rust\n").unwrap();
        let (file, anchor) = place.split_once(", after: ").unwrap();
        let mut source = fs::read_to_string(project.join(file)).unwrap();
        let line = source
            .find(anchor)
            .unwrap_or_else(|| panic!("{file} has no `{anchor}`"));
        let end = line + source[line..].find('\n').unwrap() + 1;
        source.insert_str(end, rest.split_once("```").unwrap().0);
        fs::write(project.join(file), source).unwrap();
    }
}

/// Follows `page` in a copy of the blank starter, and returns what its tests print.
fn test_after(page: &str) -> String {
    // Every such project builds to the same file, and cargo takes that for fresh unless the
    // sources were written after it.
    static BUILDING: Mutex<()> = Mutex::new(());
    let _alone = BUILDING.lock();
    let (blank, project) = (
        Path::new(ROOT).join("template/blank"),
        tempfile::tempdir().unwrap(),
    );
    for entry in walkdir::WalkDir::new(&blank)
        .min_depth(1)
        .into_iter()
        .map(Result::unwrap)
    {
        let copy = project
            .path()
            .join(entry.path().strip_prefix(&blank).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir(copy).unwrap();
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
    // With this repository's versions and profiles, so that what is already built serves.
    let profiles = include_str!("../../Cargo.toml");
    let manifest = fs::read_to_string(blank.join("Cargo.toml")).unwrap();
    let manifest = (manifest
        .replace("../..", &ROOT.replace('\\', "/"))
        .replace("\"blank\"", "\"manual\""))
        + &profiles[profiles.find("\n[profile").unwrap()..];
    fs::write(project.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(
        Path::new(ROOT).join("Cargo.lock"),
        project.path().join("Cargo.lock"),
    )
    .unwrap();
    let settings = fs::read_to_string(blank.join("game.toml")).unwrap();
    let settings = settings.replace("../..", &ROOT.replace('\\', "/"));
    fs::write(project.path().join("game.toml"), settings).unwrap();
    follow(page, project.path());

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo
        .args(["test", "--offline", "--target-dir"])
        .arg(target)
        .current_dir(&project)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert!(
        output.status.success() && !printed.contains("warning: unused"),
        "{printed}"
    );
    printed
}

#[test]
#[ignore = "builds a project"]
fn the_first_game_works_as_written() {
    let printed = test_after("docs/first-game.md");
    assert!(
        printed.contains("the_best_score_is_remembered ... ok"),
        "{printed}"
    );
}

#[test]
#[ignore = "builds a project"]
fn the_blank_starter_takes_screens_as_written() {
    let printed = test_after("template/blank/README.md");
    assert!(
        printed.contains("holding_right_walks_right ... ok"),
        "{printed}"
    );
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    let docs = fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in docs
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|page| page.extension().unwrap() == "md")
    {
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.parent().unwrap().join(file)
            };
            let found = match heading {
                "" => target.exists(),
                _ => fs::read_to_string(target)
                    .unwrap()
                    .to_lowercase()
                    .replace(' ', "-")
                    .contains(&format!("#-{heading}\n")),
            };
            assert!(found, "{}: {link}", page.display());
        }
    }
}
