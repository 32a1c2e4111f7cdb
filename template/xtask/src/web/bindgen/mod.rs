//! wasm-bindgen, for a game whose crates call JavaScript through it.
//!
//! The program that finishes such a wasm must be of exactly the version that the game links. So
//! it is no dependency of this tool, but is built under `target/` when a game first needs it.

use super::imports;
use crate::{
    cargo::{self, Build, WASM},
    files::{self, Files, digest},
    project::Project,
    tool,
};
use anyhow::{Context, Result, ensure};
use cargo_metadata::semver::Version;
use serde_json::json;
use std::{collections::BTreeSet, env, path::PathBuf, process::Command};

/// The module that every such wasm is given.
const GLUE: &str = "./game_bg.js";

/// A module script has no other way to stop the game with a message.
const ON_ERROR: &str = "miniquad_add_plugin({ register_plugin() { \
    throw new Error('Could not download the scripts. Reload the page to try again.') } })";

pub struct Bindings {
    /// It takes the place of the one that cargo built.
    pub wasm: Vec<u8>,
    pub scripts: Files,
    /// The `<script>` that loads them. It runs before the loader starts the game.
    pub tag: String,
}

pub fn is_needed(wasm: &[u8]) -> Result<bool> {
    let mut imports = imports::list(wasm)?.into_iter();
    Ok(imports.any(|import| import.module.starts_with("__wbindgen")))
}

/// The version that the game links, if any.
pub fn version(project: &Project) -> Result<Option<Version>> {
    let mut linked = cargo::linked(project, WASM)?.into_iter();
    let found = linked.find(|used| used.name == "wasm-bindgen");
    Ok(found.map(|used| used.version))
}

impl Bindings {
    pub fn make(project: &Project, build: &Build) -> Result<Self> {
        let output = project.scratch.join("bindings");
        files::remove_folder(&output)?;
        let mut command = Command::new(tool(project)?);
        tool::output(command.arg(&build.executable).arg(&output))?;

        let mut scripts = files::read_folder(&output)?;
        let wasm = scripts.remove("game_bg.wasm");
        let wasm = wasm.context("wasm-bindgen wrote no wasm")?;
        // What a bundler would start from.
        scripts.remove("game.js");
        // A cache cannot answer for a name that it has never seen.
        let folder = format!("bindings-{}", digest(&scripts));
        let in_folder = |(name, code)| (format!("{folder}/{name}"), code);
        Ok(Self {
            tag: tag(&wasm, &folder)?,
            scripts: scripts.into_iter().map(in_folder).collect(),
            wasm,
        })
    }
}

/// Imports each module that `wasm` names: the glue, and any JavaScript that a crate brings.
fn tag(wasm: &[u8], folder: &str) -> Result<String> {
    let mut names = BTreeSet::from([GLUE]);
    names.extend(imports::list(wasm)?.iter().map(|import| import.module));
    let mut code = String::from("const modules = {};\n");
    for (number, name) in names.into_iter().enumerate() {
        if let Some(path) = name.strip_prefix("./") {
            let (name, url) = (json!(name), json!(format!("./{folder}/{path}")));
            code += &format!("import * as m{number} from {url};\nmodules[{name}] = m{number};\n");
        }
    }
    code += include_str!("plugin.js");
    Ok(format!(
        "<script type=\"module\" onerror=\"{ON_ERROR}\">\n{code}</script>\n"
    ))
}

/// The program for the game's version, which is built if this is its first use.
fn tool(project: &Project) -> Result<PathBuf> {
    let version = version(project)?.context("the game does not use wasm-bindgen")?;
    let source = include_str!("tool.rs");
    let manifest = format!(
        "[package]\nname = 'bindgen'\nedition = '2024'\n\
         [dependencies]\nwasm-bindgen-cli-support = '={version}'\n\
         [profile.dev]\ndebug = false\ndebug-assertions = false\nincremental = false\n\
         [workspace]\n"
    );
    let name = format!("wasm-bindgen-{version}-{}", digest(&(source, &manifest)));
    let folder = project.target.join("xtask-tools").join(name);
    let target = folder.join("target");
    let program = target.join(format!("debug/bindgen{}", env::consts::EXE_SUFFIX));
    if program.is_file() {
        return Ok(program);
    }
    eprintln!("The game needs wasm-bindgen {version}. Building it, this once.");
    files::write(&folder.join("Cargo.toml"), manifest.as_bytes())?;
    files::write(&folder.join("src/main.rs"), source.as_bytes())?;
    let mut cargo = tool::cargo();
    cargo.args(["build", "--manifest-path"]);
    cargo.arg(folder.join("Cargo.toml"));
    let status = cargo.arg("--target-dir").arg(target).status()?;
    ensure!(status.success(), "wasm-bindgen {version} does not build");
    Ok(program)
}
