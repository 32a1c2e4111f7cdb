//! A run's hashes, tick by tick: from this process, or from a program started for it.

use crate::run::Run;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::process::{Command, Stdio};
use tickquad_base::error::{Error, Result};
use tickquad_base::hash::Tree;
use tickquad_base::platform;
use tickquad_record::replay::Replay;

/// Set for a program that is to [`answer`].
const ASKED: &str = "TICKQUAD_WITNESS";

#[derive(Serialize, Deserialize)]
pub(crate) struct Account {
    /// After `new`, and after each tick.
    pub hashes: Vec<u64>,
    /// The state at the end.
    pub tree: Option<Tree>,
}

/// Plays `tape` from its start, where `run` is, for as long as `go_on` says after `new` and after
/// each tick.
pub(crate) fn play(
    run: &mut dyn Run,
    tape: &Replay,
    mut go_on: impl FnMut(&mut dyn Run, u64) -> bool,
) -> Account {
    let mut hashes = Vec::new();
    loop {
        let hash = run.hash();
        hashes.push(hash);
        if !go_on(run, hash) || run.count() == tape.ticks {
            let tree = run.state();
            return Account { hashes, tree };
        }
        run.play(tape);
    }
}

/// Has `program`, a build of this game, play the first `ticks` ticks of `tape`.
pub(crate) fn ask(program: &Path, tape: &Replay, ticks: u64) -> Result<Account> {
    let name = format!("tickquad-check-{:08x}", platform::random_seed());
    let file = std::env::temp_dir().join(name);
    platform::write_kept(&file, &tape.until(ticks).encode_whole())?;
    let status = Command::new(program)
        .args(["--headless", "--replay"])
        .arg(&file)
        .env(ASKED, "1")
        .stdout(Stdio::null())
        .status();
    let answer = platform::read_replay(&file);
    let _ = std::fs::remove_file(file);

    let failed = |why: String| Error::new(program.display(), why);
    let status = status.map_err(|error| failed(format!("cannot be run: {error}")))?;
    if !status.success() {
        return Err(failed(format!("did not get through the replay ({status})")));
    }
    serde_json::from_slice(&answer?).map_err(|_| failed("this program has no --check".into()))
}

/// Whether `--check` has started this program.
pub fn is_asked() -> bool {
    std::env::var_os(ASKED).is_some()
}

/// Replaces `file`, which held `tape`, with an account of how that goes here.
pub fn answer(run: &mut dyn Run, tape: &Replay, file: &Path) -> Result<()> {
    let account = play(run, tape, |_, _| true);
    let json = serde_json::to_vec(&account).expect("an account is plain data");
    platform::write_kept(file, &json)
}
