//! The macOS package: an application bundle.

use super::icon;
use crate::{
    files::{self, Files},
    project::{Project, Settings},
    release::Release,
    tool,
};
use anyhow::Result;
use icns::{IconElement, IconFamily, IconType};
use std::{
    env,
    path::Path,
    process::{self, Command},
};

/// The `native` executable, joined with a build for the other kind of Mac.
pub fn universal(release: &Release, host: &str, native: &Path) -> Result<Vec<u8>> {
    let other = if host.starts_with("aarch64") {
        "x86_64-apple-darwin"
    } else {
        "aarch64-apple-darwin"
    };
    if !tool::has_target(other)? {
        eprintln!(
            "warning: the game is built for this Mac's processor alone. For both Intel and \
             Apple silicon, first run:\n\n    rustup target add {other}\n"
        );
        return files::read(native);
    }
    let second = release.build(Some(other), &[])?.executable;
    let joined = release.project.scratch.join("universal");
    let mut lipo = Command::new("lipo");
    lipo.args(["-create", "-output"]).arg(&joined);
    tool::output(lipo.arg(native).arg(second))?;
    files::read(&joined)
}

pub fn pack(project: &Project, settings: &Settings, executable: Vec<u8>) -> Result<Files> {
    // Not in the project: iCloud keeps adding attributes to a bundle in a folder that it syncs.
    let stage = env::temp_dir().join(format!("{}-bundle-{}", project.name, process::id()));
    files::remove_folder(&stage)?;
    let app = stage.join(format!("{}.app", project.name));
    let contents = app.join("Contents");
    files::write(&contents.join("MacOS").join(&project.binary), &executable)?;
    if let Some(icon) = &settings.icon {
        files::write(&contents.join("Resources/icon.icns"), &icns(icon)?)?;
    }
    files::write(
        &contents.join("Info.plist"),
        info(project, settings).as_bytes(),
    )?;
    if cfg!(all(target_os = "macos", not(test))) {
        sign(&app)?;
    }
    let files = files::read_folder(&stage)?;
    files::remove_folder(&stage)?;
    Ok(files)
}

/// This needs no account. Without it macOS calls a downloaded bundle damaged.
fn sign(app: &Path) -> Result<()> {
    // codesign refuses extended attributes. The full path passes over Python's `xattr`.
    tool::output(Command::new("/usr/bin/xattr").arg("-cr").arg(app))?;
    let mut codesign = Command::new("codesign");
    tool::output(codesign.args(["--force", "--sign", "-"]).arg(app))?;
    Ok(())
}

fn icns(icon: &[u8]) -> Result<Vec<u8>> {
    let mut family = IconFamily::new();
    for kind in [
        IconType::RGBA32_128x128,
        IconType::RGBA32_256x256,
        IconType::RGBA32_512x512,
    ] {
        let png = icon::resized(icon, kind.pixel_width())?;
        family.elements.push(IconElement::new(kind.ostype(), png));
    }
    let mut bytes = Vec::new();
    family.write(&mut bytes)?;
    Ok(bytes)
}

fn info(project: &Project, settings: &Settings) -> String {
    let title = html_escape::encode_text(&settings.title);
    let id = settings
        .id
        .replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let binary = &project.binary;
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>CFBundleName</key><string>{title}</string>
  <key>CFBundleDisplayName</key><string>{title}</string>
  <key>CFBundleIdentifier</key><string>game.{id}</string>
  <key>CFBundleExecutable</key><string>{binary}</string>
  <key>CFBundleIconFile</key><string>icon.icns</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
  <key>LSApplicationCategoryType</key><string>public.app-category.games</string>
  <key>LSMinimumSystemVersion</key><string>11.0</string>
  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundle_has_the_game_its_icon_and_its_title_as_text() {
        let folder = tempfile::tempdir().unwrap();
        let (project, settings) = crate::project::tests::game(folder.path());
        let files = pack(&project, &settings, b"code".to_vec()).unwrap();
        let file = |name: &str| &files[&format!("chase.app/Contents/{name}")][..];
        assert_eq!(file("MacOS/chase"), b"code");

        let info = String::from_utf8_lossy(file("Info.plist"));
        assert!(
            info.contains("<string>Tom &amp; &lt;Jerry&gt;</string>"),
            "{info}"
        );
        assert!(info.contains("<string>game.my-game</string>"), "{info}");

        let family = IconFamily::read(file("Resources/icon.icns")).unwrap();
        let largest = image::load_from_memory(&family.elements[2].data)
            .unwrap()
            .into_rgba8();
        assert_eq!(
            (largest.width(), largest[(0, 0)].0),
            (512, [255, 0, 0, 255])
        );
    }
}
