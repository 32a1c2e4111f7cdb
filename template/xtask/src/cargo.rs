//! Running cargo, and reading its answers.

use crate::project::Project;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::{
    env, fmt,
    io::{self, BufRead, BufReader, IsTerminal},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

pub const WASM: &str = "wasm32-unknown-unknown";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Dev,
    Release,
}

/// A built game.
pub struct Build {
    pub executable: PathBuf,
    /// The libraries compiled for it, each after those that it uses.
    pub libraries: Vec<Library>,
}

pub struct Library {
    pub name: String,
    pub package_id: String,
    pub folder: PathBuf,
    pub rlib: PathBuf,
}

impl Build {
    /// The source folder of a library, in the version that `Cargo.lock` chose.
    pub fn source_of(&self, name: &str) -> Option<&Path> {
        let library = self.libraries.iter().find(|library| library.name == name)?;
        Some(&library.folder)
    }
}

/// A failed build, with what cargo has already printed about it.
#[derive(Debug)]
pub struct BuildFailed(pub String);

impl fmt::Display for BuildFailed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the game does not build")
    }
}

impl std::error::Error for BuildFailed {}

pub fn build_native(project: &Project, profile: Profile) -> Result<Build> {
    build(compile("build", project, profile))
}

pub fn build_wasm(project: &Project, profile: Profile) -> Result<Build> {
    let libraries = output(rustc().args(["--print", "target-libdir", "--target", WASM]))?;
    ensure!(
        Path::new(libraries.trim()).is_dir(),
        "Rust's web target is not installed. Add it with:\n\n    rustup target add {WASM}\n"
    );
    let mut command = compile("rustc", project, profile);
    command.args(["--target", WASM, "--"]);
    // Also in .cargo/config.toml, which cargo ignores when RUSTFLAGS is set.
    command.arg("-Clink-arg=--import-undefined");
    if profile == Profile::Dev {
        // Most of the file, and a browser shows function names without it.
        command.arg("-Cstrip=debuginfo");
    }
    build(command)
}

fn compile(verb: &str, project: &Project, profile: Profile) -> Command {
    let mut command = cargo();
    command
        .arg(verb)
        .args(project.selection())
        .args(["--bin", &project.binary]);
    command.arg("--message-format=json-render-diagnostics");
    command.args((profile == Profile::Release).then_some("--release"));
    let colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
    command.args(colour.then_some("--color=always"));
    command
}

fn build(mut command: Command) -> Result<Build> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().context("cannot run cargo")?;
    let stderr = BufReader::new(child.stderr.take().expect("stderr is piped"));
    let log = thread::spawn(move || {
        let lines = stderr.split(b'\n').map_while(Result::ok);
        let lines = lines.map(|line| String::from_utf8_lossy(&line).into_owned() + "\n");
        lines.inspect(|line| eprint!("{line}")).collect()
    });
    let output = child.wait_with_output()?;
    let log = log.join().unwrap_or_default();
    if !output.status.success() {
        bail!(BuildFailed(log));
    }

    let mut executable = None;
    let mut libraries = Vec::new();
    let messages = String::from_utf8_lossy(&output.stdout);
    // A procedural macro may print lines of its own among cargo's.
    for message in messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
    {
        let mut files = list(&message["filenames"]).iter().map(text);
        if let Some(path) = message["executable"].as_str() {
            executable = Some(path.into());
        } else if let Some(rlib) = files.find(|file| file.ends_with(".rlib")) {
            libraries.push(Library {
                name: text(&message["target"]["name"]).into(),
                package_id: text(&message["package_id"]).into(),
                folder: folder(&message),
                rlib: rlib.into(),
            });
        }
    }
    Ok(Build {
        executable: executable.context("cargo built no executable")?,
        libraries,
    })
}

pub fn metadata(flags: &[&str]) -> Result<Value> {
    let json = output(cargo().args(["metadata", "--format-version=1"]).args(flags))?;
    Ok(serde_json::from_str(&json)?)
}

/// `cargo tree` of the packages that are linked into the game.
pub fn tree(project: &Project, target: &str, flags: &[&str]) -> Result<String> {
    let mut command = cargo();
    command.args([
        "tree",
        "--color=never",
        "--edges=normal,no-proc-macro",
        "--target",
        target,
    ]);
    output(command.args(project.selection()).args(flags))
}

/// The target that native builds are for.
pub fn host() -> Result<String> {
    Ok(output(rustc().args(["--print", "host-tuple"]))?
        .trim()
        .into())
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Runs a command that must succeed, and gives what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed ({})",
        output.status
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A string of cargo's JSON; empty for `null`.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// An array of cargo's JSON; empty for `null`.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The folder of a package in cargo's JSON.
pub fn folder(package: &Value) -> PathBuf {
    let mut path = PathBuf::from(text(&package["manifest_path"]));
    path.pop();
    path
}
