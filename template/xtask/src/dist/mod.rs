//! `cargo dist`: the packages that players download.

mod icon;
mod macos;
mod notices;
mod windows;

use crate::{
    cargo,
    files::{self, Files},
    online,
    project::{Project, Settings},
    release::{self, Release},
    tool,
    web::{self, Mode, Site},
};
use anyhow::Result;
use std::{
    env,
    io::{Cursor, Write},
};
use zip::{ZipWriter, write::SimpleFileOptions};

const NOTICES: &str = "THIRD-PARTY-LICENSES.txt";

pub fn web(project: &Project) -> Result<()> {
    web::check_tools()?;
    let release = Release::plan(project)?;
    let files = Site::build(project, Mode::Ship(&release))?.files;
    release.report_web();
    write(&release, "web", cargo::WASM, files)
}

pub fn windows(project: &Project) -> Result<()> {
    let target = windows::target(&tool::rustc_print("host-tuple")?);
    windows::check_tools(&target)?;
    let release = Release::plan(project)?;
    let executable = release.build(Some(&target), &[])?.executable;
    if cfg!(windows) {
        release.try_out(&executable)?;
    }
    let files = windows::pack(project, &release.settings, files::read(&executable)?)?;
    write(&release, "windows", &target, files)
}

pub fn native(project: &Project) -> Result<()> {
    if cfg!(windows) {
        return windows(project);
    }
    let release = Release::plan(project)?;
    let executable = release.build(None, &[])?.executable;
    release.try_out(&executable)?;
    let (host, settings) = (tool::rustc_print("host-tuple")?, &release.settings);
    let files = match env::consts::OS {
        "macos" => macos::pack(
            project,
            settings,
            macos::universal(&release, &host, &executable)?,
        )?,
        _ => pack_plainly(project, settings, files::read(&executable)?),
    };
    write(&release, env::consts::OS, &host, files)
}

/// A Linux executable holds no icon for file managers, so it lies alongside for launchers.
fn pack_plainly(project: &Project, settings: &Settings, executable: Vec<u8>) -> Files {
    let mut files = Files::from([(project.binary.clone(), executable)]);
    if let Some(icon) = settings.icon.clone() {
        files.insert(format!("{}.png", project.binary), icon);
    }
    files
}

/// Writes the zip for `system`, with the notices of what is linked for `target`.
fn write(release: &Release, system: &str, target: &str, mut files: Files) -> Result<()> {
    let project = release.project;
    files.insert(NOTICES.into(), notices::collect(project, target)?.into());
    release.report_assets();
    if release.is_online
        && let Some(advice) = online::advice(&release.settings, system == "web")
    {
        eprintln!("{advice}");
    }
    release::warn_of_paths(project, &files);
    let path = project
        .root
        .join("dist")
        .join(format!("{}-{system}.zip", project.name));
    let zip = zip(&files, &project.binary, project.quick)?;
    files::write(&path, &zip)?;
    println!("Wrote {} ({} kB)", path.display(), zip.len().div_ceil(1000));
    Ok(())
}

/// Entries carry the present time: a web server tells a new page from a cached one by it.
fn zip(files: &Files, executable: &str, quick: bool) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if name.rsplit('/').next() == Some(executable) {
            0o755
        } else {
            0o644
        };
        // Level 10 is Zopfli: 4% smaller, at about two seconds a megabyte.
        let level = match bytes.len() {
            _ if quick => 1,
            ..2_000_000 => 10,
            _ => 9,
        };
        let options = SimpleFileOptions::default().compression_level(Some(level));
        zip.start_file(name, options.unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_game_is_marked_executable() {
        let names = ["chase.app/Contents/MacOS/chase", "chase.png"];
        let files = names.map(|name| (name.into(), vec![1])).into();
        let mut zip =
            zip::ZipArchive::new(Cursor::new(zip(&files, "chase", false).unwrap())).unwrap();
        let modes = names.map(|name| zip.by_name(name).unwrap().unix_mode().unwrap() & 0o777);
        assert_eq!(modes, [0o755, 0o644]);
    }
}
