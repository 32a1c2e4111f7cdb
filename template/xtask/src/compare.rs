//! `cargo dev --check`: the game's own `--check`, of a debug build against the one that ships.

use crate::{cargo, options::Options, project::Project, release::Release};
use anyhow::{Context, Result, ensure};
use std::process::Command;

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let release = Release::plan(project)?.build(None, &[])?.executable;
    let debug = cargo::build_debug(project)?.executable;
    let mut command = Command::new(&debug);
    command
        .args(["--check", "--against"])
        .arg(release)
        .args(&options.game_flags);
    if options.game_flags.is_empty() {
        command.args(["--monkey", "--ticks", "20000"]);
    }
    let status = command
        .status()
        .with_context(|| format!("cannot run {}", debug.display()))?;
    ensure!(status.success(), "the check failed");
    Ok(())
}
