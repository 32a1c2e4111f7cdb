//! A run's hashes, tick by tick: from this process, or from a program started for it.

use crate::game::Game;
use crate::run::{flags::Flags, session};
use crate::sim::{Loaded, Simulation};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::process::{Command, Stdio};
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::hash::tree::Tree;
use tickquad_base::platform;
use tickquad_record::replay::Replay;

/// Set for a program that is to replace its `--replay` file with its [`Account`] of it.
const ASKED: &str = "TICKQUAD_WITNESS";

#[derive(Serialize, Deserialize)]
pub(super) struct Account {
    /// After `new`, and after each tick.
    pub hashes: Vec<u64>,
    /// The state at the end.
    pub tree: Option<Tree>,
}

/// Plays the input of `tape` on freshly loaded data, for as long as `go_on` says after `new` and
/// after each tick.
pub(super) fn play<G: Game>(
    config: &Config,
    tape: &Replay,
    mut go_on: impl FnMut(&mut Simulation<G>, u64) -> bool,
) -> Result<Account> {
    let (loaded, start) = (Loaded::load_now(config)?, tape.start.clone());
    let mut simulation = Simulation::<G>::new(config, loaded, start, Default::default());
    let mut hashes = Vec::new();
    loop {
        let (count, hash) = (simulation.tick.count, simulation.hash());
        hashes.push(hash);
        if !go_on(&mut simulation, hash) || count == tape.ticks {
            let tree = Tree::of(|| simulation.game.hash());
            return Ok(Account { hashes, tree });
        }
        simulation.step(&Vec::from_iter(tape.events_at(count)));
        simulation.discard_requests();
    }
}

/// Has `program`, a build of this game, play the first `ticks` ticks of `tape`.
pub(super) fn ask(program: &Path, tape: &Replay, ticks: u64) -> Result<Account> {
    let name = format!("tickquad-check-{:08x}", platform::random_seed());
    let file = std::env::temp_dir().join(name);
    platform::write_kept(&file, &tape.encode())?;
    let mut command = Command::new(program);
    command.args(["--headless", "--ticks", &ticks.to_string(), "--replay"]);
    let status = command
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

pub(super) fn answer_if_asked<G: Game>(config: &Config, flags: &Flags) -> Option<Result<()>> {
    let file = std::env::var_os(ASKED).and(flags.replay.as_ref())?;
    let answer = || {
        let tape = session::read::<G>(config, file)?;
        let account = play::<G>(config, &tape, |now, _| Some(now.tick.count) != flags.ticks)?;
        let json = serde_json::to_vec(&account).expect("an account is plain data");
        platform::write_kept(file, &json)
    };
    Some(answer())
}
