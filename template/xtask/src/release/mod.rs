//! The build that players get. It holds the assets that the game uses, and no path of this machine.

mod choose;
mod flags;
mod paths;

pub use paths::warn_of_paths;

use crate::{
    cargo::{self, Build},
    files::{self, Files},
    online,
    project::{Project, Settings},
};
use anyhow::{Context, Result, ensure};
use choose::Choice;
use flags::Flags;
use serde_json::json;
use std::collections::BTreeSet;
use std::{
    path::{Path, PathBuf},
    process::Command,
};
use tickquad_embed::Contents;

pub struct Release<'a> {
    pub project: &'a Project,
    pub settings: Settings,
    pub is_online: bool,
    assets: Choice,
    web: Choice,
    /// The file that tells the game's build script what to embed.
    list: PathBuf,
}

impl<'a> Release<'a> {
    /// Runs a debug build, to check the assets and to learn which of them the game uses.
    pub fn plan(project: &'a Project) -> Result<Self> {
        let debug = cargo::build_debug(&buildable_here(project))?;
        let mut contents = run_one_tick(&debug.executable, project)?;
        let settings = Settings::read(&project.folder)?;
        let (assets, web) = choose::files(project, &settings, &contents.read)?;
        contents.read.clone_from(&assets.taken);
        // Named after its contents, so that cargo builds again only when they differ.
        let text = contents.to_string();
        let list = (project.scratch).with_file_name(format!("assets-{}", files::digest(&text)));
        files::write(&list, text.as_bytes())?;
        Ok(Self {
            project,
            settings,
            is_online: online::is_in(&debug),
            assets,
            web,
            list,
        })
    }

    /// Builds for `target` or for this machine, passing `own_flags` to the game's own crate.
    pub fn build(&self, target: Option<&str>, own_flags: &[&str]) -> Result<Build> {
        let Flags { target, mut flags } = Flags::configured(self.project, target)?;
        flags.extend(paths::remaps(self.project, &target)?);
        if target.ends_with("windows-msvc") {
            // Players then need no Visual C++ runtime.
            flags.push("-Ctarget-feature=+crt-static".into());
        }
        let mut command = cargo::compile("rustc", self.project);
        command
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            // Debug information names the folder that it was made in.
            .env("CARGO_PROFILE_RELEASE_DEBUG", "false")
            .env(Contents::TO_EMBED, &self.list);
        if self.project.quick {
            // A profile has a folder of its own, so neither kind of build waits for the other.
            for setting in ["inherits='release'", "lto='off'", "codegen-units=16"] {
                command.arg(format!("--config=profile.quick.{setting}"));
            }
            command.arg("--profile=quick");
        } else {
            command.arg("--release");
        }
        cargo::build_for(&target, command, own_flags)
    }

    /// Checks a finished build, on a system that can run it.
    pub fn try_out(&self, executable: &Path) -> Result<()> {
        run_one_tick(executable, self.project).map(drop)
    }

    /// What ships from the project's `web/`.
    pub fn web_files(&self) -> Result<Files> {
        let web = self.project.root.join("web");
        let read = |name: &String| Ok((name.clone(), files::read(&web.join(name))?));
        self.web.taken.iter().map(read).collect()
    }

    pub fn report_web(&self) {
        let names = Vec::from_iter(self.web.left.iter().map(|name| format!("web/{name}")));
        list("as a backup, a replay or a link out of the project", &names);
    }

    pub fn report_assets(&self) {
        list("as assets that `load` does not read", &self.assets.left);
        // The run could not see code that is only for the web, or only for later.
        let code = files::read_folder(&self.project.folder.join("src")).unwrap_or_default();
        let code = String::from_iter(code.values().map(|file| String::from_utf8_lossy(file)));
        let named = self
            .assets
            .left
            .iter()
            .filter_map(|name| named_in(&code, name));
        for name in BTreeSet::from_iter(named).iter().map(|name| json!(name)) {
            eprintln!(
                "warning: the code names {name}, which was left out in whole or in part. If the \
                 game reads that, add this to game.toml: ship = [{name}]"
            );
        }
        if code.contains("Assets::folder(\"") {
            eprintln!(
                "warning: `Assets::folder` reads the disk, and players will have no such folder. \
                 The packed files are in `tickquad::config!().assets()`."
            );
        }
    }
}

/// The file `name` if `code` spells it out, or its folder if `code` formats names in that.
fn named_in<'a>(code: &str, name: &'a str) -> Option<&'a str> {
    if code.contains(&json!(name).to_string()) {
        return Some(name);
    }
    let (folder, _) = name.rsplit_once('/')?;
    code.contains(&format!("\"{folder}/{{")).then_some(folder)
}

fn list(reason: &str, names: &[String]) {
    if !names.is_empty() {
        println!("Left out, {reason}:\n  {}", names.join("\n  "));
        println!("If players need one of these, name it in game.toml: ship = [\"NAME\"]");
    }
}

/// The game with its own features, which may decide what it loads. Sound and gamepads go if their
/// system packages are missing: a package for the web or for Windows needs neither.
fn buildable_here(project: &Project) -> Project {
    let mut project = project.clone();
    let mut search = Command::new("pkg-config");
    search.args(["--exists", "alsa", "libudev"]);
    if cfg!(target_os = "linux") && !search.status().is_ok_and(|status| status.success()) {
        if std::mem::take(&mut project.default_features) {
            project.features.append(&mut project.defaults);
        }
        let all = (project.features.iter()).flat_map(|list| list.split([',', ' ']));
        let kept = all.filter(|name| !matches!(*name, "audio" | "gamepad"));
        project.features = kept.map(String::from).collect();
    }
    project
}

/// Has the game load everything and run one tick. It reports a broken file itself.
fn run_one_tick(executable: &Path, project: &Project) -> Result<Contents> {
    let log = project.scratch.join("used");
    files::write(&log, b"")?;
    let mut game = Command::new(executable);
    game.args(["--headless", "--ticks", "1", "--check-sounds"])
        .env(Contents::TO_LOG, &log)
        .current_dir(&project.scratch);
    // Through a pipe, since a Windows release build cannot write to the console.
    let output = game.output().context("cannot run the game")?;
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    ensure!(
        output.status.success(),
        "the game does not start, so nothing was packed"
    );
    Ok(Contents::parse(&files::read_text(&log)?))
}

#[test]
fn code_names_a_file_or_formats_names_in_its_folder() {
    let code = r#"read("help.txt"); read(&format!("levels/{n}.txt")); read("art/hero.png")"#;
    let named = ["help.txt", "levels/2.txt", "art/hero.psd"].map(|name| named_in(code, name));
    assert_eq!(named, [Some("help.txt"), Some("levels"), None]);
}
