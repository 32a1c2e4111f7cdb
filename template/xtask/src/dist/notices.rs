//! The licence notices of the crates that are linked into a game.

use crate::{cargo, files, project::Project, tool};
use anyhow::Result;
use cargo_metadata::Package;
use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

/// One piece of software in the game.
#[derive(Default)]
struct Notice {
    name: String,
    version: String,
    /// An SPDX expression.
    licence: String,
    /// Links and authors.
    details: Vec<String>,
    /// The licence files that came with it.
    texts: Vec<String>,
}

pub fn collect(project: &Project, target: &str) -> Result<String> {
    let linked = cargo::linked(project, target)?;
    let mut packages = tool::packages(target)?;
    packages.retain(|package| {
        let mut linked = linked.iter();
        linked.any(|used| package.name == used.name && package.version == used.version)
    });
    let mut notices = Vec::new();
    for package in packages {
        // A local package with a licence may well be a copy of someone else's.
        let is_private =
            package.source.is_none() && package.license.is_none() && package.license_file.is_none();
        let is_authors_own = is_private || package.id.repr == project.id;
        if !is_authors_own && package.license.as_deref() != Some("MIT-0") {
            notices.push(notice(&package)?);
        }
    }
    notices.push(Notice {
        name: "The Rust standard library".into(),
        licence: "MIT OR Apache-2.0".into(),
        details: vec!["The Rust Project Contributors".into()],
        ..Notice::default()
    });
    if target.ends_with("windows-gnu") {
        notices.push(Notice {
            name: "The MinGW-w64 runtime".into(),
            licence: "ZPL-2.1".into(),
            details: vec!["https://www.mingw-w64.org".into()],
            ..Notice::default()
        });
    }
    render(&notices)
}

fn notice(package: &Package) -> Result<Notice> {
    let Package { name, version, .. } = package;
    let licence = package.license.clone().unwrap_or_default();
    let mut details = Vec::from_iter(package.repository.clone());
    // This licence wants players told where the source of that very version is.
    if licence.contains("MPL") && package.source.as_ref().is_some_and(|s| s.is_crates_io()) {
        details.push(format!("Source: https://crates.io/crates/{name}/{version}"));
    }
    details.extend(package.authors.clone());
    let mut texts = own_texts(&tool::folder(&package.manifest_path))?;
    if let Some(file) = package.license_file() {
        texts.push(String::from_utf8_lossy(&files::read(file.as_ref())?).into());
    }
    Ok(Notice {
        name: name.to_string(),
        version: version.to_string(),
        licence,
        details,
        texts,
    })
}

/// Lists the software, then gives each distinct text once.
fn render(software: &[Notice]) -> Result<String> {
    let mut notices = String::from("This game includes the following software.\n");
    // Keyed without white space, which is all that sets many copies of a licence apart.
    let mut texts = BTreeMap::<String, (String, Vec<&str>)>::new();
    for notice in software {
        let heading = format!("{} {}", notice.name, notice.version);
        writeln!(notices, "\n{}", heading.trim_end())?;
        let details = [&notice.licence].into_iter().chain(&notice.details);
        for detail in details.filter(|detail| !detail.is_empty()) {
            writeln!(notices, "  {detail}")?;
        }
        let mut found = notice.texts.clone();
        if found.is_empty() {
            found = standard_texts(&notice.licence);
        }
        if found.is_empty() {
            eprintln!("warning: {heading} states no licence. Check that you may ship it.");
        }
        for text in found {
            let key = text.split_whitespace().collect();
            let (_, names) = texts.entry(key).or_insert((text, Vec::new()));
            names.push(&notice.name);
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

/// The licence and notice files in a package's folder.
fn own_texts(folder: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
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
            Notice {
                name: name.into(),
                licence: "MIT/Zlib".into(),
                texts: own_texts(&folder).unwrap(),
                ..Notice::default()
            }
        };
        let packages = [
            package("one", "LICENSE-MIT", "Our own\nterms."),
            package("two", "licenses/a.txt", "Our own\r\n  terms."),
            package("bare", "README.md", "Not a licence."),
        ];
        let notices = render(&packages).unwrap();
        assert_eq!(notices.matches("Our own").count(), 1);
        assert!(notices.contains("For one, two\n"));
        assert_eq!(notices.matches("For bare\n").count(), 2);
        assert!(notices.contains("Permission is hereby granted"));
        assert!(!notices.contains("Not a licence."));
    }
}
