//! Comparing a run with the replay whose input it has.

use super::{CHECK_EVERY, Replay};
use tickquad_base::error::{Error, Result};

impl Replay {
    /// Compares `ours`, a run on this replay's input, after its latest tick. `hash` gives its hash,
    /// and `hashes_state` whether that covers the game's own state.
    pub fn verify(
        &self,
        name: &str,
        ours: &Self,
        hash: impl FnOnce() -> u64,
        hashes_state: impl FnOnce() -> bool,
    ) -> Result<()> {
        let checked = ours.checks.len().checked_sub(1);
        let check_holds = checked.is_none_or(|last| {
            (self.checks.get(last)).is_none_or(|&theirs| theirs == ours.checks[last])
        });
        let end_holds = ours.ticks < self.ticks || self.last_hash.is_none_or(|last| last == hash());
        if check_holds && end_holds {
            return Ok(());
        }
        let (from, to) = (
            ours.ticks.saturating_sub(1) / CHECK_EVERY * CHECK_EVERY,
            ours.ticks,
        );
        let what = if self.is_of_older_format {
            format!(
                "its hashes first differ between ticks {from} and {to}. It is from an older \
                 tickquad, whose hashes may differ for the same play, so it plays on unchecked. \
                 `--record FILE` writes it anew."
            )
        } else if hashes_state() {
            format!("the replay diverged between ticks {from} and {to}.")
        } else {
            format!(
                "the replay diverged at or before tick {to}. The game has no `hash` hook, so only \
                 its dice and volumes were compared."
            )
        };
        Err(Error::new(name, format!("{what} {}", self.causes(ours))))
    }

    fn causes(&self, ours: &Self) -> String {
        let mut changed = Vec::new();
        for file in self.assets.keys().chain(ours.assets.keys()) {
            if self.assets.get(file) != ours.assets.get(file) && !changed.contains(&&**file) {
                changed.push(file.as_str());
            }
        }
        if !changed.is_empty() {
            let changed = changed.join(", ");
            return format!("These assets differ from the recording's: {changed}.");
        }
        "The files that `load` reads are as they were when the recording began. `--check` \
         tells whether the game repeats itself in this build."
            .into()
    }
}
