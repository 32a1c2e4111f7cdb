//! The one walk of a folder, so that the build, the running game and `cargo dist` agree on
//! what is in it.

use std::io;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// The files below `folder`, sorted, with `/` as the separator. Hidden ones are left out, as are
/// names that are not Unicode, which no game could ask for.
pub fn files(folder: &Path) -> impl Iterator<Item = io::Result<String>> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    let is_shown = |entry: &DirEntry| !is_hidden(entry.path());
    let entries = walk.sort_by_file_name().into_iter().filter_entry(is_shown);
    entries.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_file() => {
            let name = entry.path().strip_prefix(folder).ok()?.to_str()?;
            Some(Ok(name.replace('\\', "/")))
        }
        Ok(_) => None,
        // An editor's lock file is a hidden link to nowhere, which fails before it is filtered.
        Err(error) if error.path().is_some_and(is_hidden) => None,
        Err(error) => Some(Err(error.into())),
    })
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with('.')
}
