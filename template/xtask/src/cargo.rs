//! Building the game, and asking what is in it.

use crate::project::Project;
use crate::tool::{cargo, folder, output};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Message, PackageId, semver::Version};
use std::{
    collections::BTreeSet,
    env, fmt,
    io::{self, BufRead, BufReader, IsTerminal},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

pub const WASM: &str = "wasm32-unknown-unknown";

/// A built game.
pub struct Build {
    pub executable: PathBuf,
    /// The libraries compiled for it, each after those that it uses.
    pub libraries: Vec<Library>,
    /// The folders of the packages that it uses by path, such as those in `engine/`.
    pub local: BTreeSet<PathBuf>,
}

pub struct Library {
    pub name: String,
    pub package_id: PackageId,
    pub features: Vec<String>,
    pub folder: PathBuf,
    pub rlib: PathBuf,
}

impl Build {
    /// The source folder of a library, in the version that `Cargo.lock` chose.
    pub fn source_of(&self, name: &str) -> Result<&Path> {
        let library = self.libraries.iter().find(|library| library.name == name);
        let library = library.with_context(|| format!("the game does not use {name}"))?;
        Ok(&library.folder)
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

/// The build that `cargo run` makes.
pub fn build_debug(project: &Project) -> Result<Build> {
    build(compile("build", project))
}

/// A program among the game's dependencies, built with the features that the game gives them.
pub fn build_tool(project: &Project, name: &str) -> Result<Build> {
    let mut command = compile_binary("build", project, name);
    command.args(["--package", name]);
    build(command)
}

/// Runs a [`compile`] for `target`, passing `flags` to the compiler for the game's own crate.
pub fn build_for(target: &str, mut command: Command, flags: &[&str]) -> Result<Build> {
    command.args(["--target", target, "--"]).args(flags);
    let mut build = build(command)?;
    // The rest serve build scripts and macros.
    let is_linked = |library: &Library| library.rlib.iter().any(|part| part == target);
    build.libraries.retain(is_linked);
    Ok(build)
}

/// `cargo build` or `cargo rustc`, of the game.
pub fn compile(verb: &str, project: &Project) -> Command {
    compile_binary(verb, project, &project.binary)
}

fn compile_binary(verb: &str, project: &Project, binary: &str) -> Command {
    let mut command = cargo();
    command
        .arg(verb)
        .args(project.selection())
        .args(["--bin", binary]);
    command.arg("--message-format=json-render-diagnostics");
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
    let (mut libraries, mut local) = (Vec::new(), BTreeSet::new());
    for message in Message::parse_stream(&output.stdout[..]) {
        let Ok(Message::CompilerArtifact(artifact)) = message else {
            continue;
        };
        if artifact.package_id.repr.starts_with("path+") {
            local.insert(folder(&artifact.manifest_path));
        }
        let mut files = artifact.filenames.into_iter();
        if let Some(path) = artifact.executable {
            executable = Some(path.into());
        } else if let Some(rlib) = files.find(|file| file.extension() == Some("rlib")) {
            libraries.push(Library {
                name: artifact.target.name,
                package_id: artifact.package_id,
                features: artifact.features,
                folder: folder(&artifact.manifest_path),
                rlib: rlib.into(),
            });
        }
    }
    Ok(Build {
        executable: executable.context("cargo built no executable")?,
        libraries,
        local,
    })
}

/// A package that is linked into the game.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Linked {
    pub name: String,
    pub version: Version,
    pub features: Vec<String>,
}

/// Metadata would also list what only tests, build scripts and this tool use.
pub fn linked(project: &Project, target: &str) -> Result<BTreeSet<Linked>> {
    let tree = tree(project, target, &["--prefix=none", "--format={f} {p}"])?;
    let package = |line: &str| {
        let mut words = line.split(' ');
        Some(Linked {
            features: words.next()?.split(',').map(String::from).collect(),
            name: words.next()?.into(),
            version: words.next()?.strip_prefix('v')?.parse().ok()?,
        })
    };
    Ok(tree.lines().filter_map(package).collect())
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
