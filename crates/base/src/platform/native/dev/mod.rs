//! What the development tools need of the system: changed files, and `cargo dev`.

mod focus;

use super::{list_files, stamp, warn, write_file};
use crate::platform::{BuildReport, PlaySoFar};
use macroquad::miniquad::window;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{fs, thread};

static PLAY: OnceLock<PlaySoFar> = OnceLock::new();
static ASKED_TO_LEAVE: AtomicBool = AtomicBool::new(false);
static FILES_CHANGED: AtomicBool = AtomicBool::new(false);
static BUILD: Mutex<BuildReport> = Mutex::new(BuildReport::Fine);

/// Starts looking for changes below `folder`. Polling a few hundred files costs less than building
/// a watcher into every game would.
pub fn watch_assets(folder: &'static str) {
    let look = move || {
        let folder = Path::new(folder);
        let files = list_files(folder).into_iter();
        Vec::from_iter(files.map(|name| (stamp(&folder.join(&name)), name)))
    };
    let mut seen = look();
    thread::spawn(move || {
        loop {
            thread::sleep(Duration::from_millis(200));
            let before = std::mem::replace(&mut seen, look());
            FILES_CHANGED.fetch_or(before != seen, Relaxed);
            *BUILD.lock().unwrap() = match left_file("build").map(fs::read_to_string) {
                Some(Ok(log)) if log.is_empty() => BuildReport::Building,
                Some(Ok(log)) => BuildReport::Failed(log),
                _ => BuildReport::Fine,
            };
        }
    });
}

/// Whether a file was saved since the last call.
pub fn assets_changed() -> bool {
    FILES_CHANGED.swap(false, Relaxed)
}

/// A native game reads what was saved from the disk.
pub fn saved_assets() -> BTreeMap<String, Option<Rc<[u8]>>> {
    BTreeMap::new()
}

pub fn build_report() -> BuildReport {
    BUILD.lock().unwrap().clone()
}

/// `cargo dev` names the file that carries play from one build to the next. Those beside it have
/// the window's place and the news of the build.
fn resume_file() -> Option<PathBuf> {
    std::env::var_os("TICKQUAD_RESUME").map(PathBuf::from)
}

fn left_file(extension: &str) -> Option<PathBuf> {
    Some(resume_file()?.with_extension(extension))
}

/// What the previous build left. Call it once.
pub fn take_resume(play: PlaySoFar) -> Option<Vec<u8>> {
    PLAY.get_or_init(|| play);
    let path = resume_file()?;
    restore_window();
    // `cargo dev` closes the game's standard input when the next build is ready.
    thread::spawn(|| {
        let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        ASKED_TO_LEAVE.store(true, Relaxed);
    });
    fs::read(path).ok()
}

/// Here the error screen reads F9 itself.
pub fn is_asked_to_look_back() -> bool {
    false
}

pub fn is_asked_to_leave() -> bool {
    ASKED_TO_LEAVE.load(Relaxed)
}

/// Leaves the play to the next build, and exits.
pub fn hand_over() {
    keep_for_resume();
    keep_window();
    std::process::exit(0);
}

pub fn keep_for_resume() {
    if let (Some(path), Some(play)) = (resume_file(), PLAY.get().and_then(|play| play()))
        && let Err(error) = write_file(&path, &play)
    {
        warn(&error.to_string());
    }
}

/// The error screen keeps the play, and tries again when it hears of a change.
pub fn keep_after_panic(retries: bool) {
    FILES_CHANGED.fetch_or(retries, Relaxed);
}

#[derive(Serialize, Deserialize)]
struct Window {
    size: (f32, f32),
    position: Option<(u32, u32)>,
    /// What had the keyboard: most often the editor.
    focused: Option<usize>,
}

fn keep_window() {
    #[cfg(any(target_os = "linux", target_os = "windows"))]
    let position = Some(window::get_window_position());
    #[cfg(not(any(target_os = "linux", target_os = "windows")))]
    let position = None;
    #[cfg(target_os = "macos")]
    let size = super::system::frame_size();
    #[cfg(not(target_os = "macos"))]
    let size = window::screen_size();
    let kept = Window {
        size,
        position,
        focused: focus::holder(),
    };
    if let (Some(path), Ok(json)) = (left_file("window"), serde_json::to_vec(&kept)) {
        let _ = write_file(&path, &json); // a convenience only
    }
}

/// Puts the window where the previous build had it, and gives the keyboard back to the editor.
fn restore_window() -> Option<()> {
    let path = left_file("window")?;
    let mut kept: Window = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
    if !super::is_fullscreen() {
        window::set_window_size(kept.size.0 as u32, kept.size.1 as u32);
        (kept.position).inspect(|&(x, y)| window::set_window_position(x, y));
    }
    if let Some(editor) = kept.focused.take() {
        focus::give_back(editor);
    }
    // The place holds for the next `cargo dev` too, but the focus does not.
    write_file(&path, &serde_json::to_vec(&kept).ok()?).ok()
}
