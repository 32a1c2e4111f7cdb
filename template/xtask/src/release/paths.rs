//! Keeping this machine's paths, and so its user's name, out of a package.

use crate::{files::Files, project::Project, tool};
use anyhow::Result;
use std::{
    collections::BTreeSet,
    env,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

/// The flags that cut a source file's path, in each panic's message, down to its package.
pub fn remaps(project: &Project, target: &str) -> Result<Vec<String>> {
    // Build scripts write code under `target/`. Taking the whole workspace around it gives the same
    // flags to projects that share it, which can then share their builds.
    let mut above = project.target.ancestors();
    let workspace = above.find(|folder| folder.join("Cargo.toml").is_file());
    let built_in = workspace.unwrap_or(&project.target);

    // The last flag that fits wins, and a folder sorts before those inside it.
    let mut folders = BTreeSet::from([built_in.into(), tool::rustc_print("sysroot")?.into()]);
    for package in tool::packages(target)? {
        let folder = tool::folder(&package.manifest_path);
        let is_relative = package.source.is_none() && folder.starts_with(&project.root);
        if !is_relative && !folder.starts_with(built_in) {
            folders.extend(folder.parent().map(PathBuf::from));
        }
    }
    let flag = |folder: &PathBuf| format!("--remap-path-prefix={}=", folder.display());
    Ok(folders.iter().map(flag).collect())
}

/// No flag reaches a path that the author's own code or files spell out.
pub fn warn_of_paths(project: &Project, files: &Files) {
    // A root such as `/src` is part of too many other paths.
    let root = Some(project.root.clone()).filter(|root| root.iter().count() > 2);
    let home = env::home_dir().filter(|home| home.parent().is_some());
    for (name, bytes) in files {
        let text = String::from_utf8_lossy(bytes);
        let mut folders = root.iter().chain(&home);
        if let Some(path) = folders.find_map(|folder| path_in(&text, folder)) {
            eprintln!(
                "warning: {name} holds a path of this machine: {path}\n\
                 Look for it in the assets, and for `env!` in the code."
            );
        }
    }
}

/// The start of the first path in `text` that leads into `folder`.
fn path_in(text: &str, folder: &Path) -> Option<String> {
    let start = text.find(&format!("{}{MAIN_SEPARATOR}", folder.display()))?;
    let is_text = |letter: &char| !letter.is_control() && *letter != char::REPLACEMENT_CHARACTER;
    let letters = text[start..].chars().take_while(is_text);
    Some(letters.take(120).collect())
}

#[test]
#[cfg(unix)]
fn a_path_is_found_among_other_bytes() {
    let home = Path::new("/home/al");
    let found = path_in("\0/home/alma/x\0/home/al/art/a.png\0b", home);
    assert_eq!(found.as_deref(), Some("/home/al/art/a.png"));
    assert_eq!(path_in("serde-1.0/src/de.rs", home), None);
}
