//! The commands `cargo web`, `cargo dev` and `cargo dist`.
//!
//! Nothing here links the game or its library, so it builds with no system package.

// The lints that keep a game's simulation repeatable do not apply to its build tool.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod cargo;
mod compare;
mod dev;
mod dist;
mod files;
mod online;
mod options;
mod project;
mod release;
mod tool;
mod watch;
mod web;

use options::{Options, Task};
use project::Project;
use std::process::ExitCode;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> anyhow::Result<()> {
    let Some(options) = Options::parse(std::env::args_os().skip(1))? else {
        print!("{}", options::USAGE);
        return Ok(());
    };
    let project = Project::find(&options)?;
    match options.task {
        Task::Web => web::serve(&project, &options),
        Task::Dev => dev::run(&project, &options),
        Task::Compare => compare::run(&project, &options),
        Task::DistWeb => dist::web(&project),
        Task::DistWindows => dist::windows(&project),
        Task::DistNative => dist::native(&project),
    }
}
