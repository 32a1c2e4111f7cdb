//! Where the game is, and what its `game.toml` says.

use crate::{cargo, files, options::Options};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// The game chosen in a workspace whose root package is the library itself.
const SAMPLE: &str = "jrpg";

#[derive(Clone)]
pub struct Project {
    /// The game's package name.
    pub name: String,
    /// The name of its binary target.
    pub binary: String,
    /// The folder with `game.toml`.
    pub folder: PathBuf,
    /// The workspace, with `web/` and `dist/`.
    pub root: PathBuf,
    /// The folders of the workspace's packages, and of those they use by path, such as `engine/`.
    pub packages: Vec<PathBuf>,
    /// A folder under `target/` for this tool's own files.
    pub scratch: PathBuf,
    pub features: Vec<String>,
    pub default_features: bool,
}

impl Project {
    pub fn find(options: &Options) -> Result<Self> {
        let metadata = cargo::metadata(&["--no-deps"])?;
        let root = PathBuf::from(cargo::text(&metadata["workspace_root"]));
        let packages = cargo::list(&metadata["packages"]);
        let games = || {
            let is_game = |package: &&Value| cargo::folder(package).join("game.toml").is_file();
            packages.iter().filter(is_game)
        };
        let named = |name: &str| games().find(|package| package["name"] == name);
        let game = match &options.package {
            Some(name) => named(name),
            None => games()
                .find(|package| cargo::folder(package) == root)
                .or(named(SAMPLE)),
        };
        let Some(game) = game else {
            let names: Vec<_> = games()
                .map(|package| cargo::text(&package["name"]))
                .collect();
            if names.is_empty() {
                bail!("no package in {} has a game.toml", root.display());
            }
            bail!("choose a game with -p: {}", names.join(", "));
        };
        let name = cargo::text(&game["name"]);
        Ok(Self {
            name: name.into(),
            binary: binary(game)?.into(),
            folder: cargo::folder(game),
            root,
            packages: local_folders(packages),
            scratch: Path::new(cargo::text(&metadata["target_directory"]))
                .join("xtask")
                .join(name),
            features: options.features.clone(),
            default_features: options.default_features,
        })
    }

    /// The flags that select the game and its features in a cargo command.
    pub fn selection(&self) -> Vec<String> {
        let mut flags = vec![format!("--package={}", self.name)];
        flags.extend(
            self.features
                .iter()
                .map(|list| format!("--features={list}")),
        );
        flags.extend((!self.default_features).then(|| "--no-default-features".into()));
        flags
    }
}

fn local_folders(members: &[Value]) -> Vec<PathBuf> {
    let dependencies = members
        .iter()
        .flat_map(|member| cargo::list(&member["dependencies"]));
    let paths = dependencies.filter_map(|dependency| dependency["path"].as_str());
    let folders = members
        .iter()
        .map(cargo::folder)
        .chain(paths.map(PathBuf::from));
    BTreeSet::from_iter(folders).into_iter().collect()
}

/// The binary that `cargo run` would start.
fn binary(package: &Value) -> Result<&str> {
    let mut binaries = cargo::list(&package["targets"])
        .iter()
        .filter(|target| target["kind"][0] == "bin");
    match (
        package["default_run"].as_str(),
        binaries.next(),
        binaries.next(),
    ) {
        (Some(name), ..) => Ok(name),
        (None, Some(only), None) => Ok(cargo::text(&only["name"])),
        _ => bail!("name the game's binary with `default-run` in its Cargo.toml"),
    }
}

/// What pages and packages show of a game. Its build script has checked the whole file.
pub struct Settings {
    pub title: String,
    #[cfg(any(target_os = "macos", test))]
    pub id: String,
    /// The folder of its assets.
    pub assets: PathBuf,
    /// The contents of a PNG file.
    pub icon: Option<Vec<u8>>,
}

impl Settings {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("game.toml");
        let table: toml::Table = files::read_text(&path)?
            .parse()
            .with_context(|| path.display().to_string())?;
        let text = |key: &str| {
            let value = table.get(key).and_then(toml::Value::as_str);
            value.with_context(|| format!("{} needs `{key} = \"...\"`", path.display()))
        };
        let assets = folder.join(text("assets").unwrap_or("assets"));
        Ok(Self {
            title: text("title")?.into(),
            #[cfg(any(target_os = "macos", test))]
            id: text("id")?.into(),
            icon: text("icon")
                .ok()
                .map(|name| asset(&assets, name))
                .transpose()?,
            assets,
        })
    }
}

/// Reads an asset, named as the game may name it: in any letter case, with either slash.
fn asset(assets: &Path, name: &str) -> Result<Vec<u8>> {
    let plain =
        |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase().replace('\\', "/"));
    let wanted = assets.join(name);
    let entries = WalkDir::new(assets).follow_links(true).into_iter();
    let mut paths = entries.flatten().map(walkdir::DirEntry::into_path);
    files::read(
        &paths
            .find(|path| plain(path) == plain(&wanted))
            .unwrap_or(wanted),
    )
}
