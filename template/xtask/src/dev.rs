//! `cargo dev`: rebuild on each save, and restart the game where it was.
//!
//! The game fast-forwards the file that `TICKQUAD_RESUME` names, if it exists. When its standard
//! input closes, it writes that file and exits. It shows the `.build` file beside that one: empty
//! during a build, and the compiler's errors after one that failed.

use crate::{
    cargo::{self, BuildFailed},
    files,
    options::Options,
    project::Project,
    watch::Watch,
};
use anyhow::{Context, Result, ensure};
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

/// miniquad 0.4 joins a window to its events only on x86. The remedy builds this tool for x86-64
/// as well.
const ON_ARM: &str = "a game that is built for Windows on ARM gets no keys and no clicks. Build \
    for x86-64, which Windows runs as well. Run:

    rustup target add x86_64-pc-windows-msvc

Then add these lines to the end of .cargo/config.toml:

    [build]
    target = \"x86_64-pc-windows-msvc\"
";

pub fn run(project: &Project, options: &Options) -> Result<()> {
    ensure!(!cfg!(all(windows, target_arch = "aarch64")), ON_ARM);
    let mut watch = Watch::new(&project.members)?;
    let executable = build(project, &mut watch)?;
    let news = resume_file(project).with_extension("build");
    remove(&news)?;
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
        if watch.changes(POLL).is_empty() {
            continue;
        }
        files::write(&news, b"")?;
        let executable = match build(project, &mut watch) {
            Ok(executable) => executable,
            Err(error) => {
                files::write(&news, report(error).as_bytes())?;
                continue;
            }
        };
        remove(&news)?;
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

fn build(project: &Project, watch: &mut Watch) -> Result<PathBuf> {
    let build = cargo::build_debug(project)?;
    watch.add_packages(&build.local)?;
    Ok(build.executable)
}

/// Tells the terminal of a failed build, and returns what to show over the game.
pub fn report(error: anyhow::Error) -> String {
    eprintln!("error: {error:#}. Waiting for the next change.");
    match error.downcast() {
        Ok(BuildFailed(log)) => errors_in(&log),
        Err(error) => format!("error: {error:#}"),
    }
}

/// cargo's output from its first error on, without the codes for a terminal.
fn errors_in(log: &str) -> String {
    let mut parts = log.split('\x1b');
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        // A colour is `[...m`. A link is `]8;...`, and then a `\`.
        let colour = part.strip_prefix('[').and_then(|rest| rest.split_once('m'));
        plain += colour.map_or(part.strip_prefix('\\').unwrap_or_default(), |(_, text)| {
            text
        });
    }
    let errors = plain.lines().skip_while(|line| !line.starts_with("error"));
    let errors = Vec::from_iter(errors).join("\n");
    if errors.is_empty() { plain } else { errors }
}

struct Game {
    process: Child,
    copy: PathBuf,
}

impl Game {
    /// Runs a copy, because Windows would not let the next build replace a running executable.
    fn start(executable: &Path, project: &Project, options: &Options) -> Result<Self> {
        let folder = project.scratch.join("running");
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
            "Started {}. Saving a source file restarts it, and F9 opens the timeline.",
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_loses_its_warnings_colours_and_links() {
        let log = "warning: unused\n\x1b[1m\x1b[91merror[E0308]\x1b[0m: mismatched\n\
                   \x1b]8;;file:///main.rs\x1b\\main.rs\x1b]8;;\x1b\\:3\n";
        assert_eq!(errors_in(log), "error[E0308]: mismatched\nmain.rs:3");
        assert_eq!(errors_in("killed\n"), "killed\n");
    }
}
