//! Sets of files held in memory until they are served or zipped.

use anyhow::{Context, Result};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{collections::BTreeMap, fs, path::Path};

/// Contents by relative path, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file, and makes the folders above it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
    folders
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Reads all that is under `folder`, apart from scratch files.
pub fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for name in tickquad_embed::files(folder) {
        let name = name?;
        if !Path::new(&name).ancestors().any(is_scratch) {
            let bytes = read(&folder.join(&name))?;
            files.insert(name, bytes);
        }
    }
    Ok(files)
}

/// Removes a folder and all in it, if it is there.
pub fn remove_folder(folder: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))
}

/// A name that changes whenever `value` does.
pub fn digest(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Whether this is a hidden file or an editor's backup.
pub fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
