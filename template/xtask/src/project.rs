//! Where the game is, and what its `game.toml` says.

use crate::{cargo, files, options::Options};
use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

#[derive(Clone)]
pub struct Project {
    /// The game's package name.
    pub name: String,
    /// What cargo calls it. The name alone may also be that of a dependency.
    pub id: String,
    /// The name of its binary target.
    pub binary: String,
    /// The folder with `game.toml`.
    pub folder: PathBuf,
    /// The workspace, with `web/` and `dist/`.
    pub root: PathBuf,
    /// The folders of the workspace's packages, and of those they use by path, such as `engine/`.
    pub packages: Vec<PathBuf>,
    /// A folder under `target/` for the programs that this tool builds for itself.
    pub tools: PathBuf,
    /// A folder under `target/` for this tool's files about the game.
    pub scratch: PathBuf,
    pub features: Vec<String>,
    pub default_features: bool,
}

impl Project {
    pub fn find(options: &Options) -> Result<Self> {
        let metadata = cargo::metadata(&["--no-deps"])?;
        let root = PathBuf::from(&metadata.workspace_root);
        let folder = |package: &Package| cargo::folder(&package.manifest_path);
        let games = || {
            let packages = metadata.packages.iter();
            packages.filter(|package| folder(package).join("game.toml").is_file())
        };
        let game = match &options.package {
            Some(name) => games().find(|game| game.name == *name),
            // The one that `cargo run` would play.
            None => games()
                .find(|game| folder(game) == root)
                .or(games().find(|game| game.default_run.is_some())),
        };
        let Some(game) = game else {
            let names: Vec<_> = games().map(|game| game.name.as_str()).collect();
            if names.is_empty() {
                bail!("no package in {} has a game.toml", root.display());
            }
            bail!("choose a game with -p: {}", names.join(", "));
        };
        let target = metadata.target_directory.as_std_path();
        Ok(Self {
            name: game.name.to_string(),
            id: game.id.to_string(),
            binary: binary(game)?.into(),
            folder: folder(game),
            packages: local_folders(&metadata.packages),
            root,
            tools: target.join("xtask-tools"),
            scratch: target.join("xtask").join(game.name.as_str()),
            features: options.features.clone(),
            default_features: options.default_features,
        })
    }

    /// The flags that select the game and its features in a cargo command.
    pub fn selection(&self) -> Vec<String> {
        let mut flags = vec![format!("--package={}", self.id)];
        flags.extend(
            self.features
                .iter()
                .map(|list| format!("--features={list}")),
        );
        flags.extend((!self.default_features).then(|| "--no-default-features".into()));
        flags
    }
}

fn local_folders(members: &[Package]) -> Vec<PathBuf> {
    let mut folders = BTreeSet::new();
    for member in members {
        folders.insert(cargo::folder(&member.manifest_path));
        let paths = member.dependencies.iter().flat_map(|used| &used.path);
        folders.extend(paths.map(PathBuf::from));
    }
    folders.into_iter().collect()
}

/// The binary that `cargo run` would start.
fn binary(package: &Package) -> Result<&str> {
    let mut binaries = package.targets.iter().filter(|target| target.is_bin());
    match (&package.default_run, binaries.next(), binaries.next()) {
        (Some(name), ..) => Ok(name),
        (None, Some(only), None) => Ok(&only.name),
        _ => bail!("name the game's binary with `default-run` in its Cargo.toml"),
    }
}

/// What pages and packages show of a game. Its build script has checked the whole file.
pub struct Settings {
    pub title: String,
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
        let assets = folder.join(text("assets").unwrap_or("assets").replace('\\', "/"));
        Ok(Self {
            title: text("title")?.into(),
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
    let plain = |name: &str| assets.join(name.to_lowercase().replace('\\', "/"));
    let mut names = tickquad_embed::files(assets).flatten();
    let found = names.find(|found| plain(found) == plain(name));
    files::read(&assets.join(found.as_deref().unwrap_or(name)))
}
