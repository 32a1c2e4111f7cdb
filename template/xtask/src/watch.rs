//! Noticing that a file was saved.

use crate::files;
use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    sync::{Arc, Mutex},
    time::Duration,
};

/// One save is often several writes, and "save all" several files.
const SETTLE: Duration = Duration::from_millis(80);

pub struct Watch {
    changes: Receiver<PathBuf>,
    watcher: RecommendedWatcher,
    packages: BTreeSet<PathBuf>,
    /// The folders in which every file matters.
    trees: Arc<Mutex<Vec<PathBuf>>>,
}

impl Watch {
    pub fn new(packages: &[PathBuf]) -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let trees = Arc::new(Mutex::new(Vec::new()));
        let watched = trees.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            for path in event.paths {
                if !event.kind.is_access() && matters(&path, &watched.lock().unwrap()) {
                    sender.send(path).ok();
                }
            }
        })?;
        let mut watch = Self {
            changes,
            watcher,
            packages: BTreeSet::new(),
            trees,
        };
        watch.add_packages(packages)?;
        Ok(watch)
    }

    /// Watches the code and manifests of those packages that are new to it.
    pub fn add_packages<'a>(&mut self, all: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        for package in all {
            if self.packages.insert(package.clone()) {
                // Not the whole folder: target/ is in there.
                self.add(package, RecursiveMode::NonRecursive)?;
                self.add_tree(&package.join("src"))?;
            }
        }
        Ok(())
    }

    /// Watches all that is under `folder`, if it exists.
    pub fn add_tree(&mut self, folder: &Path) -> Result<()> {
        // macOS reports paths with their links resolved.
        let Ok(folder) = folder.canonicalize() else {
            return Ok(());
        };
        self.trees.lock().unwrap().push(folder.clone());
        self.add(&folder, RecursiveMode::Recursive)
    }

    fn add(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        let watching = self.watcher.watch(folder, mode);
        watching.with_context(|| format!("cannot watch {}", folder.display()))
    }

    /// What has changed since the last call, or does within `patience`.
    pub fn changes(&self, patience: Duration) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.changes.recv_timeout(patience));
        if !paths.is_empty() {
            paths.extend(std::iter::from_fn(|| {
                self.changes.recv_timeout(SETTLE).ok()
            }));
        }
        paths
    }
}

fn matters(path: &Path, trees: &[PathBuf]) -> bool {
    let is_code = path
        .extension()
        .is_some_and(|end| end == "rs" || end == "toml");
    !files::is_scratch(path) && (is_code || trees.iter().any(|tree| path.starts_with(tree)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_matter_but_output_and_backups_do_not() {
        let trees = [PathBuf::from("game/src")];
        for path in [
            "game/src/a/b.rs",
            "game/src/glow.glsl",
            "game/game.toml",
            "game/build.rs",
        ] {
            assert!(matters(Path::new(path), &trees), "{path}");
        }
        for path in [
            "game/src/.b.rs.swp",
            "game/src/b.rs~",
            "game/target",
            "game/crash.replay",
        ] {
            assert!(!matters(Path::new(path), &trees), "{path}");
        }
    }
}
