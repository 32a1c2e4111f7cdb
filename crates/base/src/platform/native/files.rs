//! Assets and replays on disk.

use crate::error::{Error, Result};
use crate::platform::Stamp;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

const MAX_ASSET: u64 = 256 << 20;
/// For saves and replays, both ways: what is written must open again.
pub(super) const MAX_KEPT: u64 = 1024 << 20;

/// The files below `folder`, sorted, with `/` as the separator and without hidden ones.
pub fn list_files(folder: &Path) -> Vec<String> {
    tickquad_embed::files(folder).flatten().collect()
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok().filter(fs::Metadata::is_file)?;
    Some((file.len(), file.modified().ok()))
}

/// Reads a whole file, unless it is absurdly large.
pub fn read_file(name: &str, path: &Path) -> Result<Vec<u8>> {
    read_up_to(MAX_ASSET, name, path)
}

pub fn read_replay(path: &Path) -> Result<Vec<u8>> {
    read_up_to(MAX_KEPT, &path.to_string_lossy(), path)
}

fn read_up_to(limit: u64, name: &str, path: &Path) -> Result<Vec<u8>> {
    let failed = |error| Error::new(name, format!("cannot be read: {error}"));
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit {
        return Err(too_large(name, limit));
    }
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

fn too_large(name: &str, limit: u64) -> Error {
    Error::new(
        name,
        format!("the file is over the limit of {} MiB", limit >> 20),
    )
}

/// Writes a replay.
pub fn write_kept(path: &Path, bytes: &[u8]) -> Result<()> {
    if bytes.len() as u64 > MAX_KEPT {
        return Err(too_large(&path.to_string_lossy(), MAX_KEPT));
    }
    write_file(path, bytes)
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes)
        .map_err(|error| Error::new(path.display(), format!("cannot be written: {error}")))
}

/// Writes a file, and the folders above it. Killed at any moment, it leaves the old file or
/// the new one, never a part.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes); // a pipe or a device must not be replaced
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut partial = path.as_os_str().to_owned();
    // Another copy of the game may be writing the same file.
    partial.push(format!(".{:08x}.partial", super::random_seed()));
    let mut file = File::create_new(&partial)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    (written.and_then(|()| fs::rename(&partial, path)))
        .inspect_err(|_| drop(fs::remove_file(&partial)))
}

pub(super) fn data_folder(game: &str) -> Result<PathBuf> {
    let home = choose_native_strategy().map_err(|error| Error::new("the data folder", error))?;
    Ok(home.data_dir().join(game))
}

/// `name` in lower case, with each accent joined to its letter: macOS often stores the two apart.
pub fn fold(name: &str) -> String {
    name.nfc().collect::<String>().to_lowercase()
}
