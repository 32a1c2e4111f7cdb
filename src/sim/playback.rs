//! A replay file being played, and compared with how it goes now.

use super::loaded::Loaded;
use super::simulation::Simulation;
use std::path::Path;
use tickquad_base::error::Result;
use tickquad_base::platform;
use tickquad_record::replay::Replay;

pub(crate) struct Playback {
    pub name: String,
    pub tape: Replay,
    /// After the first difference there is nothing more to learn.
    compares: bool,
}

impl Playback {
    /// Reads a replay of this game.
    pub fn open(path: &Path, game: &Loaded) -> Result<Self> {
        let (name, bytes) = (path.display().to_string(), platform::read_replay(path)?);
        Ok(Self {
            tape: Replay::open(&name, &bytes, game.config.id, &(game.hooks.bindings)())?,
            name,
            compares: true,
        })
    }

    /// A tape that is no file, and has nothing to compare.
    pub fn of(name: &str, tape: Replay) -> Self {
        let (name, compares) = (name.into(), false);
        Self {
            name,
            tape,
            compares,
        }
    }

    /// Call it after each tick. It fails once, at the first difference.
    pub fn compare(&mut self, simulation: &mut Simulation) -> Result<()> {
        if let Some(error) = simulation.shelf.refusal.take() {
            let name = &self.name;
            platform::warn(&format!(
                "warning: {name}: its own copy of a file no longer loads, so a newer one is used. \
                 {error}"
            ));
        }
        if let Some(remark) = simulation.remark.take() {
            platform::warn(&format!("warning: {}: {remark}", self.name));
        }
        if !self.compares {
            return Ok(());
        }
        let (hash, hashes_state) = (|| simulation.hash(), || simulation.hashes_state());
        let ours = simulation.replay.borrow();
        let verdict = self.tape.verify(&self.name, &ours, hash, hashes_state);
        self.compares = verdict.is_ok();
        verdict
    }
}
