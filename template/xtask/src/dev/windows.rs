//! The running game: one window, or one for each of `--players`.
//!
//! A game fast-forwards the file that `TICKQUAD_RESUME` names, if it exists. When its standard
//! input closes, it writes that file and exits. It shows the `.build` file beside that one: empty
//! during a build, and the compiler's errors after one that failed.

use crate::{
    cargo::Build,
    files,
    online::{self, Broker},
    options::Options,
    project::{Project, Settings},
};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// How long a game has to write its replay before it is killed.
const GRACE: Duration = Duration::from_secs(5);
/// The width at which several windows first open, two to a row.
const TILE: u32 = 640;

pub struct Windows<'a> {
    project: &'a Project,
    options: &'a Options,
    broker: &'a Broker,
    /// Each window's file for `TICKQUAD_RESUME`.
    resume_files: Vec<PathBuf>,
    running: Vec<Child>,
    /// The executable that they run.
    copy: PathBuf,
}

impl<'a> Windows<'a> {
    pub fn new(project: &'a Project, options: &'a Options, broker: &'a Broker) -> Result<Self> {
        let file = |name: &str| project.scratch.join(name).with_extension("replay");
        let mut resume_files = vec![file("resume")];
        if let Some(count) = options.players {
            resume_files = Vec::from_iter((1..=count).map(|n| file(&format!("player-{n}"))));
            tile(&resume_files, Settings::read(&project.folder)?.aspect)?;
        }
        Ok(Self {
            project,
            options,
            broker,
            resume_files,
            running: Vec::new(),
            copy: PathBuf::new(),
        })
    }

    /// Stops any that run, and starts them all on this build.
    pub fn start(&mut self, build: &Build, resumes: bool) -> Result<()> {
        let flags = self.online_flags(build)?;
        self.show(None)?;
        self.stop()?;
        // They run a copy, because Windows would not let the next build replace what is running.
        let folder = self.project.scratch.join("running");
        self.copy = folder.join(build.executable.file_name().unwrap_or_default());
        let copy = &self.copy;
        fs::create_dir_all(folder)?;
        // macOS remembers a file's signature, and kills one that was overwritten in place.
        remove(copy)?;
        fs::copy(&build.executable, copy)
            .with_context(|| format!("cannot write {}", copy.display()))?;
        for file in &self.resume_files {
            if !resumes {
                remove(file)?;
            }
            let process = Command::new(copy)
                .args(&flags)
                .args(&self.options.game_flags)
                .env("TICKQUAD_RESUME", file)
                .stdin(Stdio::piped())
                .spawn()
                .with_context(|| format!("cannot run {}", copy.display()))?;
            self.running.push(process);
        }
        eprintln!(
            "Started {}. Saving a source file restarts it, and F9 opens the timeline.",
            self.project.name
        );
        Ok(())
    }

    /// They come before the author's own flags, so that a `--broker` among those wins.
    fn online_flags(&self, build: &Build) -> Result<Vec<String>> {
        let Options { players, lag, .. } = *self.options;
        ensure!(
            online::is_in(build) || (players.is_none() && lag == 0),
            "--players and --lag are for a game that plays online. See engine/docs/online.md"
        );
        let url = self.broker.url_for(build, self.project)?;
        let mut flags = Vec::from_iter(url.map(|url| format!("--broker={url}")));
        if let Some(count) = players {
            // Nobody can guess it, in case the author's flags name a public broker.
            let room = RandomState::new().hash_one(());
            flags.extend([format!("--online={room:x}"), format!("--players={count}")]);
        }
        Ok(flags)
    }

    /// Whether every window is open, on the same code as this build's.
    pub fn all_run(&self, build: &Build) -> Result<bool> {
        Ok(self.running.len() == self.resume_files.len()
            && files::read(&self.copy)? == files::read(&build.executable)?)
    }

    /// Shows the news of a build in each window, or takes it away.
    pub fn show(&self, news: Option<&str>) -> Result<()> {
        for file in &self.resume_files {
            let file = file.with_extension("build");
            match news {
                Some(news) => files::write(&file, news.as_bytes())?,
                None => remove(&file)?,
            }
        }
        Ok(())
    }

    /// Whether the last window has just been closed, with no failure.
    pub fn have_quit(&mut self) -> Result<bool> {
        for at in 0..self.running.len() {
            if let Some(status) = self.running[at].try_wait()? {
                if !status.success() {
                    eprintln!("The game stopped ({status}). Save a source file to start it again.");
                }
                self.running.remove(at).wait()?;
                return Ok(status.success() && self.running.is_empty());
            }
        }
        Ok(false)
    }

    fn stop(&mut self) -> Result<()> {
        self.running.iter_mut().for_each(|game| game.stdin = None);
        let asked = Instant::now();
        for mut game in self.running.drain(..) {
            while game.try_wait()?.is_none() {
                if asked.elapsed() > GRACE {
                    eprintln!("The game does not answer, so its latest input is lost.");
                    game.kill()?;
                    game.wait()?;
                }
                thread::sleep(super::POLL);
            }
        }
        Ok(())
    }
}

/// Puts the windows side by side, unless they have been somewhere before. A game reads its place
/// from the `.window` file beside its replay.
fn tile(resume_files: &[PathBuf], aspect: f64) -> Result<()> {
    let side = f64::from(TILE);
    let (width, height) = ((side * aspect).min(side), (side / aspect).min(side));
    for (file, at) in resume_files.iter().zip(0..) {
        let position = [
            40 + at % 2 * (width as u32 + 20),
            40 + at / 2 * (height as u32 + 50),
        ];
        let kept = json!({ "place": { "size": [width, height], "position": position } });
        let file = file.with_extension("window");
        if !file.exists() {
            files::write(&file, kept.to_string().as_bytes())?;
        }
    }
    Ok(())
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", path.display())),
    }
}
