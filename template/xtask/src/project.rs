//! Where the game is, and what its `game.toml` says.

use crate::{files, options::Options, tool};
use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use fslock::LockFile;
use std::{
    fs,
    path::{Path, PathBuf},
};
use unicode_normalization::UnicodeNormalization;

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
    /// The folders of the workspace's packages.
    pub members: Vec<PathBuf>,
    /// Where cargo builds.
    pub target: PathBuf,
    /// A folder under `target/` that no other running command uses.
    pub scratch: PathBuf,
    /// The features that `default` turns on in the game's manifest.
    pub defaults: Vec<String>,
    pub features: Vec<String>,
    pub default_features: bool,
    /// Whether to save time on a release rather than size.
    pub quick: bool,
}

impl Project {
    pub fn find(options: &Options) -> Result<Self> {
        let metadata = tool::metadata(&["--no-deps"])?;
        let root = PathBuf::from(&metadata.workspace_root);
        let folder = |package: &Package| tool::folder(&package.manifest_path);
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
        let scratch = target.join("xtask").join(game.name.as_str());
        Ok(Self {
            name: game.name.to_string(),
            id: game.id.to_string(),
            binary: binary(game)?.into(),
            folder: folder(game),
            members: metadata.packages.iter().map(folder).collect(),
            root,
            target: target.into(),
            scratch: claim(&scratch, options.task.command())?,
            defaults: game.features.get("default").cloned().unwrap_or_default(),
            features: options.features.clone(),
            default_features: options.default_features,
            quick: options.quick,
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

/// The first of the folders `COMMAND-1`, `COMMAND-2` and so on that is not in use. It is this
/// process's until that ends, however it ends.
fn claim(parent: &Path, command: &str) -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let folder = parent.join(format!("{command}-{number}"));
        let failed = || format!("cannot write in {}", folder.display());
        fs::create_dir_all(&folder).with_context(failed)?;
        let mut lock = LockFile::open(&folder.join("lock")).with_context(failed)?;
        // As for cargo, a file system that has no locks is no reason to stop.
        if lock.try_lock().unwrap_or(true) {
            std::mem::forget(lock);
            return Ok(folder);
        }
        number += 1;
    }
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
    /// The files and folders to ship although `load` does not read them.
    pub ship: Vec<String>,
    pub brokers: Vec<String>,
    /// The canvas's width divided by its height.
    pub aspect: f64,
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
        let list = |key: &str| {
            let items = table.get(key).and_then(toml::Value::as_array);
            let items = items.into_iter().flatten().filter_map(toml::Value::as_str);
            items.map(String::from).collect()
        };
        let number = |key: &str| table.get(key).and_then(toml::Value::as_integer);
        Ok(Self {
            ship: list("ship"),
            brokers: list("brokers"),
            aspect: number("width").unwrap_or(320) as f64 / number("height").unwrap_or(180) as f64,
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

/// Reads an asset, named as the game may name it.
fn asset(assets: &Path, name: &str) -> Result<Vec<u8>> {
    let mut names = tickquad_embed::files(assets).flatten();
    let found = names.find(|found| parts(found) == parts(name));
    files::read(&assets.join(found.as_deref().unwrap_or(name)))
}

/// The folders and file in an asset's name, spelled one way whatever its slashes, letter case and
/// accents.
pub fn parts(name: &str) -> Vec<String> {
    let parts = name.split(['/', '\\']);
    let parts = parts.filter(|part| !matches!(*part, "" | "."));
    let fold = |part: &str| String::from_iter(part.nfc()).to_lowercase();
    parts.map(fold).collect()
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A project in `folder`, with a red icon and a title that is awkward to quote.
    pub fn game(folder: &Path) -> (Project, Settings) {
        let red = image::RgbaImage::from_pixel(16, 16, image::Rgba([255, 0, 0, 255]));
        fs::create_dir_all(folder.join("assets")).unwrap();
        red.save(folder.join("assets/an icon.png")).unwrap();
        let toml = "\u{feff}title = 'Tom & <Jerry>'\r\nid = 'my_game'\r\nicon = 'An Icon.png'\r\n";
        fs::write(folder.join("game.toml"), toml).unwrap();
        let project = Project {
            name: "chase".into(),
            id: "chase".into(),
            binary: "chase".into(),
            folder: folder.into(),
            root: folder.into(),
            members: Vec::new(),
            target: folder.join("target"),
            scratch: folder.join("target/scratch"),
            defaults: Vec::new(),
            features: Vec::new(),
            default_features: true,
            quick: false,
        };
        (project, Settings::read(folder).unwrap())
    }

    #[test]
    fn two_commands_at_once_get_a_folder_each() {
        let parent = tempfile::tempdir().unwrap();
        let folders = ["dev", "web", "dev"].map(|command| claim(parent.path(), command).unwrap());
        let expected = ["dev-1", "web-1", "dev-2"].map(|name| parent.path().join(name));
        assert_eq!(folders, expected);
    }
}
