//! Saves as files in the game's data folder.

use super::files::{MAX_KEPT, data_folder, replace, stamp};
use crate::platform::Stamp;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A half-written file this old was left by a game that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);
/// How long another copy of the game may hold the lock before a write gives up for now.
const LOCK_WAIT: Duration = Duration::from_secs(2);

/// Where one game keeps its saves, each under a name.
#[derive(Debug)]
pub struct Store {
    /// `None` for a user who has no home folder.
    folder: Option<PathBuf>,
}

impl Store {
    /// How many bytes the kept copies of one save may take.
    pub const ROOM_FOR_COPIES: usize = 256 << 20;

    pub fn of(game: &str) -> Self {
        let folder = data_folder(game).ok();
        Self { folder }
    }

    pub fn at(folder: &Path) -> Self {
        let folder = Some(folder.into());
        Self { folder }
    }

    fn folder(&self) -> io::Result<&Path> {
        let homeless = || io::Error::other("there is no home folder");
        self.folder.as_deref().ok_or_else(homeless)
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folder()?.join(format!("{name}.json")))
    }

    /// Every name, with a stamp that changes when it is written.
    pub fn list(&self) -> io::Result<BTreeMap<String, Stamp>> {
        let mut stamps = BTreeMap::new();
        let files = if_found(fs::read_dir(self.folder()?))?;
        for file in files.into_iter().flatten() {
            let path = file?.path();
            let name = path.file_name().and_then(|name| name.to_str());
            let (Some(name), Some(stamp)) = (name, stamp(&path)) else {
                continue;
            };
            let age = stamp.1.and_then(|written| written.elapsed().ok());
            if let Some(name) = name.strip_suffix(".json") {
                stamps.insert(name.into(), stamp);
            } else if name.ends_with(".partial") && age > Some(ABANDONED) {
                let _ = fs::remove_file(&path);
            }
        }
        Ok(stamps)
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name)?;
        check_size(stamp(&path).map_or(0, |(len, _)| len))?;
        if_found(fs::read(path))
    }

    /// Stores `bytes`, or removes what is stored.
    pub fn write(&self, name: &str, bytes: Option<&[u8]>) -> io::Result<()> {
        let path = self.path(name)?;
        match bytes {
            Some(bytes) => check_size(bytes.len() as u64).and_then(|()| replace(&path, bytes)),
            None => if_found(fs::remove_file(path)).map(drop),
        }
    }

    /// Runs `work` while no other copy of the game writes.
    pub fn alone<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let (folder, start) = (self.folder()?, Instant::now());
        fs::create_dir_all(folder)?;
        while start.elapsed() < LOCK_WAIT {
            if let Some(_held_until_closed) = try_lock(folder)? {
                return work();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Err(io::Error::other("another copy of the game holds the lock"))
    }

    /// Whether what was written may be gone by the next run.
    pub fn may_forget(&self) -> bool {
        false
    }
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn check_size(len: u64) -> io::Result<()> {
    if len > MAX_KEPT {
        let message = format!("it is over the limit of {} MiB", MAX_KEPT >> 20);
        return Err(io::Error::other(message));
    }
    Ok(())
}

// `File::try_lock` needs Rust 1.89.
#[cfg(unix)]
fn try_lock(folder: &Path) -> io::Result<Option<File>> {
    use std::os::fd::AsRawFd;
    const LOCK_EX: i32 = 2;
    const LOCK_NB: i32 = 4;
    unsafe extern "C" {
        safe fn flock(file: i32, operation: i32) -> i32;
    }
    let file = File::open(folder)?;
    let failed = flock(file.as_raw_fd(), LOCK_EX | LOCK_NB) != 0;
    // Any other error is a file system without locks, where a game must still save.
    let is_taken = failed && io::Error::last_os_error().kind() == ErrorKind::WouldBlock;
    Ok((!is_taken).then_some(file))
}

#[cfg(windows)]
fn try_lock(folder: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.append(true).create(true).share_mode(0);
    match options.open(folder.join(".lock")) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}
