//! The files that codes are looked for in.

use std::fs;
use std::path::{Path, PathBuf};
use tickquad_base::error::{Error, Result};

const MAX_BYTES: u64 = 256 << 20;

/// `path` itself, or else the files below it that are not hidden, in order.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let fail = |why| Error::new(path.display(), format!("cannot be read: {why}"));
    let mut found = Vec::new();
    for entry in fs::read_dir(path).map_err(fail)? {
        let entry = entry.map_err(fail)?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        // A link to a folder is not followed, since it could lead in a circle.
        let is_folder = entry.file_type().map_err(fail)?.is_dir();
        if !is_hidden && (is_folder || entry.path().is_file()) {
            found.extend(files(&entry.path())?);
        }
    }
    found.sort();
    Ok(found)
}

/// The error goes after "The file".
pub fn read(file: &Path) -> Result<Vec<u8>, String> {
    if fs::metadata(file).is_ok_and(|about| about.len() > MAX_BYTES) {
        return Err(format!("is larger than {} MiB", MAX_BYTES >> 20));
    }
    fs::read(file).map_err(|why| format!("cannot be read: {why}"))
}

/// What the page calls `file`. It may be shared, so this has none of the folders above `root`.
pub fn name(file: &Path, root: &Path) -> String {
    let below = file.strip_prefix(root).ok().filter(|_| file != root);
    let name = below.or(file.file_name().map(Path::new)).unwrap_or(file);
    name.display().to_string()
}
