//! What can go wrong with a save, in the words that a player reads.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use tickquad_base::error::Error;

// Games translate these by their English, so a change here needs an upgrade step.
pub const UNREADABLE: &str = "A save could not be read. It has been kept.";
pub const NEWER: &str = "A save is from a newer version of the game. It has been kept.";
pub const NOT_SAVED: &str = "The game could not be saved.";
pub const NO_ROOM: &str = "There is no room left to save the game.";
pub const NOT_ALLOWED: &str = "The game is not allowed to save here.";
pub const MAY_FORGET: &str = "This browser may forget your saves when it closes.";

#[derive(Clone, Debug)]
pub struct Problem {
    /// For the player, to be translated.
    pub words: &'static str,
    /// For the console.
    pub detail: Error,
}

impl Problem {
    pub(super) fn new(words: &'static str, key: &str, detail: impl Display) -> Self {
        let detail = error(key, detail);
        Self { words, detail }
    }

    pub(super) fn newer(key: &str) -> Self {
        let detail = "comes from a newer version of the game; it is kept, and not saved over";
        Self::new(NEWER, key, detail)
    }

    pub(super) fn unwritten(key: &str, error: &io::Error) -> Self {
        let words = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => NO_ROOM,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => NOT_ALLOWED,
            _ => NOT_SAVED,
        };
        let detail = format!("not saved yet, as it cannot be written: {error}");
        Self::new(words, key, detail)
    }

    pub(super) fn unlisted(error: &io::Error) -> Self {
        let words = match error.kind() {
            ErrorKind::PermissionDenied => NOT_ALLOWED,
            _ => UNREADABLE,
        };
        let detail = Error::new("the saves", format!("cannot be read: {error}"));
        Self { words, detail }
    }
}

pub(super) fn error(key: &str, message: impl Display) -> Error {
    Error::new(format!("{key}.json"), message)
}
