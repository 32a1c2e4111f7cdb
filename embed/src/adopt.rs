//! Finishing `cargo generate --init`, which can skip or replace a file but cannot add to one.
//! It leaves the template's lines beside the user's file, for the first build to merge.

use std::path::Path;
use std::{fs, io};

pub fn merge_git_files(root: &Path) -> Result<(), String> {
    for name in [".gitignore", ".gitattributes"] {
        let pending = root.join(format!("{name}.tickquad"));
        if pending.exists() {
            merge(&pending, &root.join(name))
                .map_err(|error| format!("cannot add {name}.tickquad to {name}: {error}"))?;
        }
    }
    Ok(())
}

fn merge(pending: &Path, file: &Path) -> io::Result<()> {
    if !file.exists() {
        return fs::rename(pending, file);
    }
    let (ours, theirs) = (fs::read_to_string(pending)?, fs::read_to_string(file)?);
    fs::write(file, merged(&ours, &theirs))?;
    fs::remove_file(pending)
}

/// The user's lines come last, since in both files the last match wins.
fn merged(ours: &str, theirs: &str) -> String {
    let theirs = theirs.trim_start_matches('\u{feff}');
    let is_new = |line: &&str| line.is_empty() || !theirs.lines().any(|old| old == *line);
    let end = if theirs.contains('\r') { "\r\n" } else { "\n" };
    let mut lines: Vec<_> = ours.lines().filter(is_new).collect();
    lines.push(theirs);
    lines.join(end)
}

#[test]
fn both_sets_of_lines_are_kept_however_the_file_was_saved() {
    let ours = "/target\n/dist\n";
    assert_eq!(merged(ours, ""), ours);
    assert_eq!(merged(ours, "notes"), "/target\n/dist\nnotes");
    assert_eq!(
        merged(ours, "\u{feff}/dist\r\nnotes\r\n"),
        "/target\r\n/dist\r\nnotes\r\n"
    );
}
