//! Noticing that a file was saved.

use crate::files;
use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

/// One save is often several writes, and "save all" several files.
const SETTLE: Duration = Duration::from_millis(80);

pub struct Watch {
    changes: Receiver<PathBuf>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Watches the code and manifests of `packages`, and all that is under `extra`.
    pub fn new(packages: &[PathBuf], extra: &[PathBuf]) -> Result<Self> {
        // macOS reports paths with their links resolved. Folders that do not exist drop out.
        let sources = packages.iter().map(|package| package.join("src"));
        let trees = sources.chain(extra.iter().cloned());
        let trees: Vec<_> = trees.filter_map(|tree| tree.canonicalize().ok()).collect();

        let (sender, changes) = mpsc::channel();
        let watched = trees.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            for path in event.paths {
                if !event.kind.is_access() && matters(&path, &watched) {
                    sender.send(path).ok();
                }
            }
        })?;
        // Not a package's whole folder: target/ is in there.
        let shallow = packages
            .iter()
            .map(|folder| (folder, RecursiveMode::NonRecursive));
        let deep = trees
            .iter()
            .map(|folder| (folder, RecursiveMode::Recursive));
        for (folder, mode) in shallow.chain(deep) {
            let watching = watcher.watch(folder, mode);
            watching.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(Self {
            changes,
            _watcher: watcher,
        })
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
