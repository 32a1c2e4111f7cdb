//! What the flags can do with a playthrough, natively: check it, shrink it and film it.

mod check;
pub(super) mod film;
mod gif;
mod script;
mod shrink;
mod witness;

use super::flags::Flags;
use crate::game::Game;
use tickquad_base::config::Config;
use tickquad_base::error::Result;

/// Runs the tool that needs no window, if `flags` ask for one.
pub(super) fn headless<G: Game>(config: &Config, flags: &Flags) -> Option<Result<()>> {
    if let Some(path) = &flags.shrink {
        Some(shrink::run::<G>(config, path, flags.record.as_deref()))
    } else if flags.check {
        Some(check::run::<G>(config, flags))
    } else {
        witness::answer_if_asked::<G>(config, flags)
    }
}
