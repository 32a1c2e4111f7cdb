//! The licence notices of the crates that are linked into a game.

use crate::{cargo, files, project::Project};
use anyhow::Result;
use serde_json::{Value, json};
use std::{collections::BTreeMap, fmt::Write, fs};

pub fn collect(project: &Project, target: &str) -> Result<String> {
    // Metadata alone would also list what only tests, build scripts and this tool use.
    let tree = cargo::tree(project, target, &["--prefix=none"])?;
    let linked: Vec<Vec<_>> = tree
        .lines()
        .map(|line| line.split(' ').take(2).collect())
        .collect();
    let metadata = cargo::metadata(&["--all-features", "--filter-platform", target])?;
    let needs_notice = |package: &&Value| {
        // A local package with a licence may well be a copy of someone else's.
        let is_private = ["source", "license", "license_file"]
            .iter()
            .all(|key| package[key].is_null());
        let is_authors_own = is_private || package["name"] == project.name;
        let version = format!("v{}", cargo::text(&package["version"]));
        linked.contains(&vec![cargo::text(&package["name"]), &version])
            && !is_authors_own
            && package["license"] != "MIT-0"
    };
    let packages = cargo::list(&metadata["packages"])
        .iter()
        .filter(needs_notice);
    let std = json!({
        "name": "The Rust standard library",
        "authors": ["The Rust Project Contributors"],
        "license": "MIT OR Apache-2.0",
    });
    render(packages.chain([&std]))
}

/// Lists the packages, then gives each distinct text once.
fn render<'a>(packages: impl Iterator<Item = &'a Value>) -> Result<String> {
    let mut notices = String::from("This game includes the following software.\n");
    // Keyed without white space, which is all that sets many copies of a licence apart.
    let mut texts = BTreeMap::<String, (String, Vec<&str>)>::new();
    for package in packages {
        let name = cargo::text(&package["name"]);
        let heading = format!("{name} {}", cargo::text(&package["version"]));
        writeln!(notices, "\n{}", heading.trim_end())?;
        let links = [&package["license"], &package["repository"]];
        let details = links.into_iter().chain(cargo::list(&package["authors"]));
        for detail in details.filter_map(Value::as_str) {
            writeln!(notices, "  {detail}")?;
        }
        let mut found = own_texts(package)?;
        if found.is_empty() {
            found = standard_texts(cargo::text(&package["license"]));
        }
        if found.is_empty() {
            eprintln!("warning: {heading} states no licence. Check that you may ship it.");
        }
        for text in found {
            let key = text.split_whitespace().collect();
            texts.entry(key).or_insert((text, Vec::new())).1.push(name);
        }
    }
    let rule = "-".repeat(80);
    for (text, mut names) in texts.into_values() {
        names.dedup();
        writeln!(
            notices,
            "\n{rule}\nFor {}\n{rule}\n\n{}",
            names.join(", "),
            text.trim_end()
        )?;
    }
    Ok(notices)
}

/// The licence and notice files that came with a package.
fn own_texts(package: &Value) -> Result<Vec<String>> {
    if package["manifest_path"].is_null() {
        return Ok(Vec::new());
    }
    let folder = cargo::folder(package);
    let mut found = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let path = entry?.path();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let starts = ["licen", "unlicen", "copying", "copyright", "notice"];
        if !starts.iter().any(|start| name.starts_with(start)) {
            continue;
        } else if path.is_dir() {
            found.extend(files::read_folder(&path)?.into_values());
        } else {
            found.push(files::read(&path)?);
        }
    }
    if let Some(file) = package["license_file"].as_str() {
        found.push(files::read(&folder.join(file))?);
    }
    Ok(found
        .iter()
        .map(|bytes| String::from_utf8_lossy(bytes).into_owned())
        .collect())
}

/// The texts of the licences that an expression such as `MIT/Apache-2.0` names.
fn standard_texts(expression: &str) -> Vec<String> {
    let expression = spdx::Expression::parse_mode(expression, spdx::ParseMode::LAX).ok();
    let terms = expression.iter().flat_map(spdx::Expression::requirements);
    terms
        .filter_map(|term| term.req.license.id())
        .map(|id| id.text().into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_is_given_once_and_a_missing_one_is_supplied() {
        let root = tempfile::tempdir().unwrap();
        let package = |name: &str, file: &str, text: &str| {
            let folder = root.path().join(name);
            files::write(&folder.join(file), text.as_bytes()).unwrap();
            json!({ "name": name, "license": "MIT/Zlib", "manifest_path": folder.join("Cargo.toml") })
        };
        let packages = [
            package("one", "LICENSE-MIT", "Our own\nterms."),
            package("two", "licenses/a.txt", "Our own\r\n  terms."),
            package("bare", "README.md", "Not a licence."),
        ];
        let notices = render(packages.iter()).unwrap();
        assert_eq!(notices.matches("Our own").count(), 1);
        assert!(notices.contains("For one, two\n"));
        assert_eq!(notices.matches("For bare\n").count(), 2);
        assert!(notices.contains("Permission is hereby granted"));
        assert!(!notices.contains("Not a licence."));
    }
}
