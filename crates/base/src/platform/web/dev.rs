//! What the development tools need of the page. The imports are in `web/reload.js`.

use super::staged;
use crate::platform::{BuildReport, PlaySoFar};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::OnceLock;

/// Each file that differs from the one compiled in, with `None` for one that is gone.
type Saved = BTreeMap<String, Option<Rc<[u8]>>>;

// The page calls `tickquad_keep`, and a game `Config::assets`, with no link in hand.
static PLAY: OnceLock<PlaySoFar> = OnceLock::new();
thread_local!(static SAVED: RefCell<Saved> = RefCell::new(take_saved().unwrap_or_default()));

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn tickquad_resume() -> i32; // staged
    safe fn tickquad_saved_assets() -> i32; // staged
    safe fn tickquad_keep_play(play: *const u8, len: usize);
    safe fn tickquad_looks_back() -> i32;
    safe fn tickquad_is_building() -> i32;
    safe fn tickquad_is_leaving() -> i32;
    safe fn tickquad_restart();
}

/// A running game's link to `cargo web`, which watches the files and sends the page those that
/// change.
#[derive(Clone)]
pub struct DevLink;

impl DevLink {
    pub fn open(_assets: PathBuf, play: PlaySoFar) -> Self {
        PLAY.get_or_init(|| play);
        Self
    }

    /// Whether a file was saved since the last call.
    pub fn assets_changed(&self) -> bool {
        SAVED.with_borrow_mut(|saved| take_saved().map(|newer| *saved = newer).is_some())
    }

    /// The page shows a failed build itself, so that it does over a stopped game too.
    pub fn build_report(&self) -> BuildReport {
        match tickquad_is_building() {
            0 => BuildReport::Fine,
            _ => BuildReport::Building,
        }
    }

    pub fn take_resume(&self) -> Option<Vec<u8>> {
        staged(tickquad_resume())
    }

    /// Whether F9 reloaded the page after a panic.
    pub fn is_asked_to_look_back(&self) -> bool {
        tickquad_looks_back() != 0
    }

    pub fn is_asked_to_leave(&self) -> bool {
        tickquad_is_leaving() != 0
    }

    /// The page asks for the play itself, since a hidden tab gets no frames.
    pub fn hand_over(&self) {}

    pub fn keep_for_resume(&self) {
        tickquad_keep();
    }

    /// Nothing runs after a panic here, so the play is kept now.
    pub fn keep_after_panic(&self, retries: bool) {
        tickquad_keep();
        if retries {
            tickquad_restart();
        }
    }
}

/// The page calls this just before `cargo web` reloads it.
#[unsafe(no_mangle)]
extern "C" fn tickquad_keep() {
    if let Some(play) = PLAY.get().and_then(|play| play()) {
        tickquad_keep_play(play.as_ptr(), play.len());
    }
}

pub fn saved_assets() -> Saved {
    SAVED.with_borrow(Saved::clone)
}

/// What `cargo web` sent: a line of JSON with each name and length, and then the contents.
fn take_saved() -> Option<Saved> {
    let pack = staged(tickquad_saved_assets())?;
    let (header, mut rest) = pack.split_at(pack.iter().position(|&byte| byte == b'\n')? + 1);
    let mut saved = Saved::new();
    for (name, length) in serde_json::from_slice::<Vec<(String, Option<usize>)>>(header).ok()? {
        let bytes = length.and_then(|length| rest.split_off(..length));
        saved.insert(name, bytes.map(Rc::from));
    }
    Some(saved)
}
