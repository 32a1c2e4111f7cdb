//! What the development tools need of the system: changed files, and `cargo dev`.

use super::{list_files, stamp, warn, write_file};
use crate::platform::PlaySoFar;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

static PLAY: OnceLock<PlaySoFar> = OnceLock::new();
static ASKED_TO_LEAVE: AtomicBool = AtomicBool::new(false);

/// Reports changes below a folder. Polling a few hundred files costs less than building a
/// watcher into every game would.
pub struct Watcher(Receiver<()>);

impl Watcher {
    pub fn new(folder: &'static str) -> Self {
        let look = move || {
            let folder = Path::new(folder);
            let files = list_files(folder).into_iter();
            Vec::from_iter(files.map(|name| (stamp(&folder.join(&name)), name)))
        };
        let ((changes, receiver), mut seen) = (channel(), look());
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(Duration::from_millis(200));
                let before = std::mem::replace(&mut seen, look());
                if before != seen && changes.send(()).is_err() {
                    return;
                }
            }
        });
        Self(receiver)
    }

    pub fn changed(&self) -> bool {
        self.0.try_iter().count() > 0
    }
}

/// `cargo dev` names the file that carries play from one build to the next, and closes the
/// game's standard input when the next is ready.
fn resume_file() -> Option<PathBuf> {
    std::env::var_os("TICKQUAD_RESUME").map(PathBuf::from)
}

/// The replay that the previous build left. Call it once.
pub fn take_resume(play: PlaySoFar) -> Option<Vec<u8>> {
    PLAY.get_or_init(|| play);
    let path = resume_file()?;
    restore_window(&path);
    std::thread::spawn(|| {
        let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        ASKED_TO_LEAVE.store(true, Ordering::Relaxed);
    });
    std::fs::read(path).ok()
}

/// Call it once a frame: when the next build is ready, this leaves it the replay and exits.
pub fn hand_over_if_asked() {
    if ASKED_TO_LEAVE.load(Ordering::Relaxed) {
        keep_for_resume();
        keep_window();
        std::process::exit(0);
    }
}

fn keep_window() {
    use macroquad::miniquad::window;
    #[cfg(any(target_os = "linux", target_os = "windows"))]
    let position = Some(window::get_window_position());
    #[cfg(not(any(target_os = "linux", target_os = "windows")))]
    let position: Option<(u32, u32)> = None;
    if let (Some(path), Ok(json)) = (
        resume_file(),
        serde_json::to_vec(&(window::screen_size(), position)),
    ) {
        let _ = write_file(&path.with_extension("window"), &json); // a convenience only
    }
}

/// Puts the window where the previous build had it, so that it does not cover the editor.
fn restore_window(resume_file: &Path) -> Option<()> {
    use macroquad::miniquad::window;
    let json = std::fs::read(resume_file.with_extension("window")).ok()?;
    let (size, position): ((f32, f32), Option<(u32, u32)>) = serde_json::from_slice(&json).ok()?;
    if !super::is_fullscreen() {
        window::set_window_size(size.0 as u32, size.1 as u32);
        position.inspect(|&(x, y)| window::set_window_position(x, y));
    }
    Some(())
}

pub fn keep_for_resume() {
    if let (Some(path), Some(replay)) = (resume_file(), PLAY.get().and_then(|play| play()))
        && let Err(error) = write_file(&path, &replay)
    {
        warn(&error.to_string());
    }
}
