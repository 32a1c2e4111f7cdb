//! `cargo dist`: the packages that players download.

mod icon;
mod macos;
mod notices;
mod windows;

use crate::{
    cargo::{self, Profile},
    files::{self, Files},
    project::{Project, Settings},
    web::{Mode, Site},
};
use anyhow::{Context, Result, ensure};
use std::{
    env, fs,
    io::{Cursor, Write},
    path::Path,
    process::Command,
};
use zip::{ZipWriter, write::SimpleFileOptions};

const NOTICES: &str = "THIRD-PARTY-LICENSES.txt";

pub fn web(project: &Project) -> Result<()> {
    let files = Site::build(project, Mode::Ship)?.files;
    check_assets_here(project)?;
    write(project, "web", cargo::WASM, files)
}

pub fn windows(project: &Project) -> Result<()> {
    if cfg!(windows) {
        return native(project);
    }
    windows::check_tools()?;
    let build = cargo::build_for(windows::TARGET, project, Profile::Release, &[])?;
    check_assets_here(project)?;
    let settings = Settings::read(&project.folder)?;
    let files = windows::pack(project, &settings, files::read(&build.executable)?)?;
    write(project, "windows", windows::TARGET, files)
}

pub fn native(project: &Project) -> Result<()> {
    let executable = cargo::build_native(project, Profile::Release)?.executable;
    check_assets(&executable, project)?;
    let settings = Settings::read(&project.folder)?;
    let files = match env::consts::OS {
        "windows" => windows::pack(project, &settings, files::read(&executable)?)?,
        "macos" => macos::pack(project, &settings, macos::universal(project, &executable)?)?,
        _ => pack_plainly(project, settings, files::read(&executable)?),
    };
    write(project, env::consts::OS, &cargo::host()?, files)
}

/// A Linux executable holds no icon for file managers, so it lies alongside for launchers.
fn pack_plainly(project: &Project, settings: Settings, executable: Vec<u8>) -> Files {
    let mut files = Files::from([(project.binary.clone(), executable)]);
    if let Some(icon) = settings.icon {
        files.insert(format!("{}.png", project.binary), icon);
    }
    files
}

/// Checks the assets of a package for another system, with a build that runs on this one.
fn check_assets_here(project: &Project) -> Result<()> {
    // Without sound and gamepads, a native build needs no system package.
    let bare = Project {
        default_features: false,
        ..project.clone()
    };
    let build = cargo::build_native(&bare, Profile::Dev)?;
    check_assets(&build.executable, project)
}

/// Has the game load everything and run one tick. It reports a broken file itself.
fn check_assets(executable: &Path, project: &Project) -> Result<()> {
    fs::create_dir_all(&project.scratch)?;
    let mut game = Command::new(executable);
    game.args(["--headless", "--ticks", "1", "--check-sounds"])
        .current_dir(&project.scratch);
    // Through a pipe, since a Windows release build cannot write to the console.
    let output = game.output().context("cannot run the game")?;
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    ensure!(
        output.status.success(),
        "the game does not start, so nothing was packed"
    );
    Ok(())
}

/// Writes the zip for `system`, with the notices of what is linked for `target`.
fn write(project: &Project, system: &str, target: &str, mut files: Files) -> Result<()> {
    files.insert(NOTICES.into(), notices::collect(project, target)?.into());
    let path = project
        .root
        .join("dist")
        .join(format!("{}-{system}.zip", project.name));
    let zip = zip(&files, &project.binary)?;
    files::write(&path, &zip)?;
    println!("Wrote {} ({} kB)", path.display(), zip.len().div_ceil(1000));
    Ok(())
}

/// Entries carry the present time: a web server tells a new page from a cached one by it.
fn zip(files: &Files, executable: &str) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if name.rsplit('/').next() == Some(executable) {
            0o755
        } else {
            0o644
        };
        // Level 10 is Zopfli: 4% smaller, at about two seconds a megabyte.
        let level = if bytes.len() < 2_000_000 { 10 } else { 9 };
        let options = SimpleFileOptions::default().compression_level(Some(level));
        zip.start_file(name, options.unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A project in `folder`, with a red icon and a title that is awkward to quote.
    pub fn game(folder: &Path) -> (Project, Settings) {
        let red = image::RgbaImage::from_pixel(16, 16, image::Rgba([255, 0, 0, 255]));
        fs::create_dir(folder.join("assets")).unwrap();
        red.save(folder.join("assets/an icon.png")).unwrap();
        let toml = "\u{feff}title = 'Tom & <Jerry>'\r\nid = 'my_game'\r\nicon = 'An Icon.png'\r\n";
        fs::write(folder.join("game.toml"), toml).unwrap();
        let project = Project {
            name: "chase".into(),
            id: "chase".into(),
            binary: "chase".into(),
            folder: folder.into(),
            root: folder.into(),
            packages: Vec::new(),
            tools: folder.join("tools"),
            scratch: folder.join("target"),
            features: Vec::new(),
            default_features: true,
        };
        (project, Settings::read(folder).unwrap())
    }

    #[test]
    fn only_the_game_is_marked_executable() {
        let names = ["chase.app/Contents/MacOS/chase", "chase.png"];
        let files = names.map(|name| (name.into(), vec![1])).into();
        let mut zip = zip::ZipArchive::new(Cursor::new(zip(&files, "chase").unwrap())).unwrap();
        let modes = names.map(|name| zip.by_name(name).unwrap().unix_mode().unwrap() & 0o777);
        assert_eq!(modes, [0o755, 0o644]);
    }
}
