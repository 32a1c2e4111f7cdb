//! Generating projects outside the checkout, and running cargo in them.
//!
//! `CARGO_GENERATE` lists the cargo-generate programs to try, separated as in `PATH`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The projects share one target folder, so only one of them may build and run at a time.
pub static BUILDING: Mutex<()> = Mutex::new(());

pub fn generators() -> Vec<PathBuf> {
    let list = env::var_os("CARGO_GENERATE").unwrap_or("cargo-generate".into());
    env::split_paths(&list).collect()
}

/// What the command printed, as an error if it failed.
pub fn attempt(command: &mut Command) -> Result<String, String> {
    let output = command.output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        Ok(printed)
    } else {
        Err(printed)
    }
}

pub fn run(command: &mut Command) -> String {
    attempt(command).unwrap_or_else(|printed| panic!("{command:?} failed:\n{printed}"))
}

/// Runs cargo in a project, which must give no warning and use only the versions tested here.
pub fn cargo(project: &Path, args: &str) -> String {
    let printed = run(&mut cargo_command(project, args));
    assert!(!printed.contains("warning:"), "cargo {args}:\n{printed}");
    assert_only_tested_crates(project);
    printed
}

pub fn assert_only_tested_crates(project: &Path) {
    let tested = read(Path::new(ROOT), "Cargo.lock");
    for line in read(project, "Cargo.lock").lines() {
        let is_new = line.starts_with("checksum") && !tested.contains(line);
        assert!(!is_new, "cargo chose an untested crate: {line}");
    }
}

pub fn cargo_command(project: &Path, args: &str) -> Command {
    // In the target folders of scripts/test, so that what is already built or checked serves.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let target = match args.split(' ').next() {
        Some("check" | "clippy") => target.join("lint"),
        _ => target.into(),
    };
    let mut command = Command::new(env!("CARGO"));
    command.args(args.split(' ')).current_dir(project);
    command.env("CARGO_TARGET_DIR", target);
    // Cargo has set these for this test. ring would be built again because they differ.
    for (name, _) in env::vars() {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

pub fn read(project: &Path, file: &str) -> String {
    fs::read_to_string(project.join(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

pub fn setting(project: &Path, key: &str) -> String {
    let settings: toml::Table = read(project, "game.toml").parse().unwrap();
    settings[key].as_str().unwrap().into()
}

/// A git repository holding the checkout as it is now, committed or not.
pub struct Template(TempDir);

impl Template {
    pub fn new() -> Self {
        let copy = tempfile::tempdir().unwrap();
        let git = |args: &str| {
            let mut git = Command::new("git");
            git.arg("--git-dir").arg(copy.path().join(".git"));
            git.args(["-c", "user.name=test", "-c", "user.email=test@localhost"]);
            git.args(args.split(' ')).current_dir(&copy);
            git
        };
        run(&mut git("init"));
        run(git("--work-tree=. add --all").current_dir(ROOT));
        run(&mut git("commit --no-gpg-sign --no-verify --message=copy"));
        run(&mut git("reset --hard"));
        Self(copy)
    }

    pub fn url(&self) -> String {
        format!("file://{}", self.0.path().display())
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

/// A folder to generate one project in. Real ones have spaces and accents too.
pub struct Place(pub TempDir);

impl Place {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("my gämes ").unwrap())
    }

    pub fn generate(&self, generator: &Path, args: &[&str]) -> Result<PathBuf, String> {
        let mut command = Command::new(generator);
        command.args(["generate", "--silent"]).args(args);
        attempt(command.current_dir(&self.0).env("USER", "test"))?;
        Ok(self.0.path().join(&names_in(self.0.path())[0]))
    }
}

/// Gives the project's copy of the library the dates of the files here. Cargo then builds it once
/// for all projects, and again only after an edit. So a test must not edit that copy.
pub fn backdate(project: &Path) {
    for (copy, original) in [("engine", ""), ("xtask", "template/xtask")] {
        let (copy, original) = (project.join(copy), Path::new(ROOT).join(original));
        for entry in walkdir::WalkDir::new(&copy).into_iter().map(Result::unwrap) {
            let source = original.join(entry.path().strip_prefix(&copy).unwrap());
            let date = fs::metadata(source).unwrap().modified().unwrap();
            let file = fs::File::open(entry.path()).unwrap();
            file.set_modified(date).unwrap();
        }
    }
}
