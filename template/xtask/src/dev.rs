//! `cargo dev`: rebuild on each save, and restart the game where it was.
//!
//! The game fast-forwards the file that `TICKQUAD_RESUME` names, if it exists. When its standard
//! input closes, it writes that file and exits.

use crate::{
    cargo::{self, Profile},
    files,
    options::Options,
    project::Project,
    watch::Watch,
};
use anyhow::{Context, Result};
use std::{
    fs, io,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// How long a game has to write its replay before it is killed.
const GRACE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(20);

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let watch = Watch::new(&project.packages, &[])?;
    let executable = cargo::build_native(project, Profile::Dev)?.executable;
    remove(&resume_file(project))?;
    let mut running = Some(Game::start(&executable, project, options)?);
    loop {
        if let Some(game) = &mut running
            && let Some(status) = game.process.try_wait()?
        {
            if status.success() {
                return Ok(());
            }
            eprintln!("The game stopped ({status}). Save a source file to start it again.");
            running = None;
        }
        if !watch.changed(POLL) {
            continue;
        }
        let executable = match cargo::build_native(project, Profile::Dev) {
            Ok(build) => build.executable,
            Err(error) => {
                eprintln!("error: {error:#}. Waiting for the next change.");
                continue;
            }
        };
        if let Some(game) = &running
            && files::read(&game.copy)? == files::read(&executable)?
        {
            continue;
        }
        if let Some(game) = running.take() {
            game.stop()?;
        }
        if !options.resume {
            remove(&resume_file(project))?;
        }
        running = Some(Game::start(&executable, project, options)?);
    }
}

struct Game {
    process: Child,
    copy: PathBuf,
}

impl Game {
    /// Runs a copy, because Windows would not let the next build replace a running executable.
    fn start(executable: &Path, project: &Project, options: &Options) -> Result<Self> {
        let folder = project.scratch.join("dev");
        let copy = folder.join(executable.file_name().unwrap_or_default());
        fs::create_dir_all(folder)?;
        // macOS remembers a file's signature, and kills one that was overwritten in place.
        remove(&copy)?;
        fs::copy(executable, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
        let process = Command::new(&copy)
            .args(&options.game_flags)
            .env("TICKQUAD_RESUME", resume_file(project))
            .stdin(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", copy.display()))?;
        eprintln!(
            "Started {}. Saving a source file restarts it.",
            project.name
        );
        Ok(Self { process, copy })
    }

    fn stop(mut self) -> Result<()> {
        drop(self.process.stdin.take());
        let asked = Instant::now();
        while self.process.try_wait()?.is_none() {
            if asked.elapsed() > GRACE {
                eprintln!("The game does not answer, so its latest input is lost.");
                self.process.kill()?;
                self.process.wait()?;
            }
            thread::sleep(POLL);
        }
        Ok(())
    }
}

fn resume_file(project: &Project) -> PathBuf {
    project.scratch.join("resume.replay")
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", path.display())),
    }
}
