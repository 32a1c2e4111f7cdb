//! What the development tools need of the system: changed files, and `cargo dev`.

mod focus;
mod place;
#[cfg(target_os = "linux")]
mod x11;

use super::{list_files, stamp, warn, write_file};
use crate::platform::{BuildReport, PlaySoFar};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io, thread};

/// A running game's link to its files and to `cargo dev`. A clone is the same link.
#[derive(Clone)]
pub struct DevLink {
    play: PlaySoFar,
    /// `cargo dev` names the file that carries play from one build to the next. Those beside it
    /// have the window's place and the news of the build.
    resume_file: Option<PathBuf>,
    news: Arc<News>,
}

/// What the link's threads have found out.
struct News {
    is_asked_to_leave: AtomicBool,
    assets_changed: AtomicBool,
    build: Mutex<BuildReport>,
}

impl DevLink {
    /// Call it once, when the window is open.
    pub fn open(assets: PathBuf, play: PlaySoFar) -> Self {
        let link = Self {
            play,
            resume_file: std::env::var_os("TICKQUAD_RESUME").map(PathBuf::from),
            news: Arc::new(News {
                is_asked_to_leave: false.into(),
                assets_changed: false.into(),
                build: BuildReport::Fine.into(),
            }),
        };
        link.watch(assets);
        if let Some(file) = link.file("window") {
            place::restore(&file);
            // `cargo dev` closes the game's standard input when the next build is ready.
            let news = link.news.clone();
            thread::spawn(move || {
                let _ = io::copy(&mut io::stdin(), &mut io::sink());
                news.is_asked_to_leave.store(true, Relaxed);
            });
        }
        link
    }

    fn file(&self, extension: &str) -> Option<PathBuf> {
        Some(self.resume_file.as_ref()?.with_extension(extension))
    }

    /// Polling a few hundred files costs less than building a watcher into every game would.
    fn watch(&self, assets: PathBuf) {
        let look = |folder: &Path| {
            let files = list_files(folder).into_iter();
            Vec::from_iter(files.map(|name| (stamp(&folder.join(&name)), name)))
        };
        let (mut seen, news, log) = (look(&assets), self.news.clone(), self.file("build"));
        thread::spawn(move || {
            loop {
                thread::sleep(Duration::from_millis(200));
                let before = std::mem::replace(&mut seen, look(&assets));
                news.assets_changed.fetch_or(before != seen, Relaxed);
                *news.build.lock().unwrap() = match log.as_ref().map(fs::read_to_string) {
                    Some(Ok(log)) if log.is_empty() => BuildReport::Building,
                    Some(Ok(log)) => BuildReport::Failed(log),
                    _ => BuildReport::Fine,
                };
            }
        });
    }

    /// Whether a file was saved since the last call.
    pub fn assets_changed(&self) -> bool {
        self.news.assets_changed.swap(false, Relaxed)
    }

    pub fn build_report(&self) -> BuildReport {
        self.news.build.lock().unwrap().clone()
    }

    /// The play that the previous build left.
    pub fn take_resume(&self) -> Option<Vec<u8>> {
        fs::read(self.resume_file.as_ref()?).ok()
    }

    /// Here the error screen reads F9 itself.
    pub fn is_asked_to_look_back(&self) -> bool {
        false
    }

    pub fn is_asked_to_leave(&self) -> bool {
        self.news.is_asked_to_leave.load(Relaxed)
    }

    /// Leaves the play to the next build, and exits.
    pub fn hand_over(&self) {
        self.keep_for_resume();
        if let Some(file) = self.file("window") {
            place::keep(&file);
        }
        std::process::exit(0);
    }

    pub fn keep_for_resume(&self) {
        if let Some(file) = &self.resume_file
            && let Some(play) = (self.play)()
            && let Err(error) = write_file(file, &play)
        {
            warn(&error.to_string());
        }
    }

    /// The error screen keeps the play, and tries again when it hears of a change.
    pub fn keep_after_panic(&self, retries: bool) {
        self.news.assets_changed.fetch_or(retries, Relaxed);
    }
}

/// A native game reads what was saved from the disk.
pub fn saved_assets() -> BTreeMap<String, Option<Rc<[u8]>>> {
    BTreeMap::new()
}
