//! The Windows package: an executable with the icon among its resources.

use super::icon;
use crate::{
    files::Files,
    project::{Project, Settings},
    tool,
};
use anyhow::{Result, ensure};
use image::{
    ColorType,
    codecs::ico::{IcoEncoder, IcoFrame},
};
use std::env;

const MINGW: &str = "x86_64-pc-windows-gnu";
const LINKER: &str = "x86_64-w64-mingw32-gcc";

/// Package managers, and how each installs the linker.
const INSTALLERS: [(&str, &str); 5] = [
    ("apt", "sudo apt install gcc-mingw-w64-x86-64"),
    (
        "dnf",
        "sudo dnf install mingw64-gcc mingw64-winpthreads-static",
    ),
    ("pacman", "sudo pacman -S mingw-w64-gcc"),
    ("zypper", "sudo zypper install mingw64-cross-gcc"),
    ("port", "sudo port install mingw-w64"),
];

/// Always x86-64, which Windows on ARM runs too: in a build for ARM, miniquad takes no input.
pub fn target(host: &str) -> String {
    match host.split_once('-') {
        Some((_, system)) if system.contains("windows") => format!("x86_64-{system}"),
        _ => MINGW.into(),
    }
}

/// Fails with the one command that installs whatever a build for Windows lacks.
pub fn check_tools(target: &str) -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    // Windows links it with the linker that built this tool.
    let is_installed =
        |name: &str| cfg!(windows) || env::split_paths(&path).any(|bin| bin.join(name).is_file());
    let missing = (!tool::has_target(target)?).then_some(target);
    let command = install_command(missing, is_installed);
    ensure!(
        command.is_empty(),
        "a build for Windows needs tools that are missing. Install them with:\n\n    {command}\n"
    );
    Ok(())
}

fn install_command(missing_target: Option<&str>, is_installed: impl Fn(&str) -> bool) -> String {
    let mut steps = Vec::from_iter(missing_target.map(|name| format!("rustup target add {name}")));
    if !is_installed(LINKER) {
        let known = INSTALLERS.iter().find(|(name, _)| is_installed(name));
        let step = known.map_or("brew install mingw-w64", |(_, step)| step);
        steps.push(step.into());
    }
    steps.join(" && ")
}

pub fn pack(project: &Project, settings: &Settings, executable: Vec<u8>) -> Result<Files> {
    let executable = match &settings.icon {
        Some(icon) => with_icon(executable, icon)?,
        None => executable,
    };
    Ok([(format!("{}.exe", project.binary), executable)].into())
}

fn with_icon(executable: Vec<u8>, icon: &[u8]) -> Result<Vec<u8>> {
    let mut frames = Vec::new();
    for side in [256, 48, 32, 16] {
        let png = icon::resized(icon, side)?;
        frames.push(IcoFrame::with_encoded(png, side, side, ColorType::Rgba8)?);
    }
    let mut ico = Vec::new();
    IcoEncoder::new(&mut ico).encode_images(&frames)?;

    let mut image = editpe::Image::parse(executable)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico)?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The headers and one empty section of a 64-bit executable with no resources.
    fn bare_executable() -> Vec<u8> {
        let mut bytes = vec![0; 0x600];
        let fields: [(usize, &[u8]); 11] = [
            (0x00, b"MZ"),
            (0x3c, &[0x40]),                         // where the next header is
            (0x40, b"PE\0\0\x64\x86\x01"),           // x86-64, one section
            (0x54, &[0xf0, 0, 0x22, 0, 0x0b, 0x02]), // a PE32+ program
            (0x78, &[0, 0x10, 0, 0, 0, 0x02]),       // alignments
            (0x90, &[0, 0x20, 0, 0, 0, 0x04]),       // sizes of the image and its headers
            (0x9c, &[2]),                            // no console
            (0xc4, &[16]),                           // data directories
            (0x148, b".text"),                       // the section
            (0x150, &[0, 0x02, 0, 0, 0, 0x10]),      // its size and place in memory
            (0x158, &[0, 0x02, 0, 0, 0, 0x04]),      // and in the file
        ];
        for (at, field) in fields {
            bytes[at..at + field.len()].copy_from_slice(field);
        }
        bytes
    }

    #[test]
    fn every_machine_builds_for_x86_64() {
        assert_eq!(target("aarch64-pc-windows-msvc"), "x86_64-pc-windows-msvc");
        assert_eq!(target("x86_64-pc-windows-msvc"), "x86_64-pc-windows-msvc");
        assert_eq!(target("aarch64-apple-darwin"), MINGW);
    }

    #[test]
    fn one_command_installs_all_that_is_missing() {
        assert_eq!(install_command(None, |name| name == LINKER), "");
        assert_eq!(
            install_command(None, |name| name == "brew"),
            "brew install mingw-w64"
        );
        assert_eq!(
            install_command(Some(MINGW), |name| name == "apt"),
            "rustup target add x86_64-pc-windows-gnu && sudo apt install gcc-mingw-w64-x86-64"
        );
    }

    #[test]
    fn the_executable_holds_the_icon() {
        let folder = tempfile::tempdir().unwrap();
        let (project, settings) = crate::project::tests::game(folder.path());
        let files = pack(&project, &settings, bare_executable()).unwrap();
        let image = editpe::Image::parse(&files["chase.exe"]).unwrap();
        let icon = image
            .resource_directory()
            .unwrap()
            .get_main_icon()
            .unwrap()
            .unwrap();
        let icon = image::load_from_memory(icon).unwrap().into_rgba8();
        assert_eq!((icon.width(), icon[(0, 0)].0), (256, [255, 0, 0, 255]));
    }
}
