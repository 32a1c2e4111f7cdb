//! `cargo dist`: the packages that players download.

#[cfg(any(windows, target_os = "macos", test))]
mod icon;
#[cfg(any(target_os = "macos", test))]
mod macos;
mod notices;
#[cfg(any(windows, test))]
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
    let mut files = Site::build(project, Mode::Ship)?.files;
    // Without sound and gamepads, a native build needs no system package.
    let bare = Project {
        default_features: false,
        ..project.clone()
    };
    check_assets(
        &cargo::build_native(&bare, Profile::Dev)?.executable,
        project,
    )?;
    files.insert(
        NOTICES.into(),
        notices::collect(project, cargo::WASM)?.into(),
    );
    write(project, "web", &files)
}

pub fn native(project: &Project) -> Result<()> {
    let executable = cargo::build_native(project, Profile::Release)?.executable;
    check_assets(&executable, project)?;
    let settings = Settings::read(&project.folder)?;
    let mut files = pack(project, &settings, files::read(&executable)?)?;
    files.insert(
        NOTICES.into(),
        notices::collect(project, &cargo::host()?)?.into(),
    );
    write(project, env::consts::OS, &files)
}

#[cfg(target_os = "macos")]
use macos::pack;
#[cfg(windows)]
use windows::pack;

/// An executable here holds no icon for file managers, so it lies alongside for launchers.
#[cfg(not(any(windows, target_os = "macos")))]
fn pack(project: &Project, settings: &Settings, executable: Vec<u8>) -> Result<Files> {
    let mut files = Files::from([(project.binary.clone(), executable)]);
    files.extend(
        settings
            .icon
            .clone()
            .map(|icon| (format!("{}.png", project.binary), icon)),
    );
    Ok(files)
}

/// Has the game load everything and run one tick. It reports a broken file itself.
fn check_assets(executable: &Path, project: &Project) -> Result<()> {
    fs::create_dir_all(&project.scratch)?;
    let mut game = Command::new(executable);
    game.args(["--headless", "--ticks", "1"])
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

fn write(project: &Project, system: &str, files: &Files) -> Result<()> {
    let path = project
        .root
        .join("dist")
        .join(format!("{}-{system}.zip", project.name));
    let zip = zip(files, &project.binary)?;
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
            binary: "chase".into(),
            folder: folder.into(),
            root: folder.into(),
            packages: Vec::new(),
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
