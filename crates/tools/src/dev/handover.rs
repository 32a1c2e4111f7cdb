//! Which states one build leaves for the next.

use crate::run::Snapshot;
use tickquad_record::replay::{Checkpoint, Replay};

/// Earlier states make going back quick and true after a resume. They are this many seconds old.
const AGES: [u64; 5] = [0, 5, 10, 30, 120];
/// Past this many bytes the earlier ones are left out, since each takes time to write.
const MOST_BYTES: usize = 2 << 20;

/// Gives `tape` the checkpoints for a resume at the tick `last`: some of its own, and some of
/// `snapshots`. It fails with the reason if a snapshot cannot be written.
pub fn choose(tape: &mut Replay, snapshots: &[Snapshot], last: u64) -> Result<(), String> {
    let (own, mut bytes) = (std::mem::take(&mut tape.checkpoints), 0);
    let mut limit = last;
    for age in AGES {
        limit = limit.min(last.saturating_sub(age * u64::from(tape.start.tick_rate)));
        let Some(checkpoint) = latest(&own, snapshots, limit)? else {
            break;
        };
        let size = checkpoint.state.size();
        (limit, bytes) = (checkpoint.tick - 1, bytes + size);
        tape.checkpoints.insert(0, checkpoint);
        if bytes + size > MOST_BYTES {
            break;
        }
    }
    Ok(())
}

/// The latest state after the start that is no later than `limit`.
fn latest(
    own: &[Checkpoint],
    snapshots: &[Snapshot],
    limit: u64,
) -> Result<Option<Checkpoint>, String> {
    let written = own.iter().rfind(|it| it.tick <= limit);
    let after = written.map_or(0, |it| it.tick);
    let later = (snapshots.iter()).filter(|it| after < it.count && it.count <= limit);
    match later.max_by_key(|it| it.count) {
        Some(snapshot) => snapshot.state.checkpoint().transpose(),
        None => Ok(written.cloned()),
    }
}
