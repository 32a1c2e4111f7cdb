use crate::assets::{Assets, Shipping, Source};
use crate::platform;
use macroquad::math::{Vec2, vec2};
use std::path::{Path, PathBuf};
use tickquad_decode::Decoders;

/// What a game is called, how large it is, and where its files are.
///
/// A generated project gets it from `game.toml` with `config!`; the fields are that file's keys.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Shown on the window and the title screen.
    pub title: &'static str,
    /// Keeps this game's saves and replays apart from other games': letters, digits, `-`, `_`.
    pub id: &'static str,
    /// The canvas's width in pixels.
    pub width: u16,
    /// The canvas's height in pixels.
    pub height: u16,
    /// Ticks a second.
    pub tick_rate: u32,
    /// The asset that is the window's icon.
    pub icon: Option<&'static str>,
    /// Whole-number scaling and unfiltered textures. Otherwise the canvas fills the window.
    pub pixel_art: bool,
    /// Whether a `FramePacer` cleans the frame timestamps.
    pub pacing: bool,
    /// The most frames a second that a native window draws when vsync does not hold it back.
    pub max_fps: u32,
    /// The size of the default font, in canvas pixels.
    pub font_size: u16,
    /// The files and folders that `cargo dist` ships although `load` does not read them.
    pub ship: &'static [&'static str],
    /// The MQTT brokers on which online rooms meet, as `ws://` or `wss://` addresses.
    pub brokers: &'static [&'static str],
    /// The STUN and TURN servers that help browsers to reach each other.
    pub ice_servers: &'static [&'static str],
    /// Of the game's code and data, if `game.toml` has the key `brokers`.
    #[doc(hidden)]
    pub fingerprint: u32,
    /// The folder that assets are read from, unless they are `embedded`.
    pub folder: &'static str,
    /// The assets compiled into the program, as for [`Assets::embedded`].
    pub embedded: Option<&'static [(&'static str, &'static [u8])]>,
    /// Where the workspace was at the build, if the program was built inside it.
    #[doc(hidden)]
    pub workspace: Option<&'static str>,
    /// In a package: those of `embedded` that have only their name there.
    #[doc(hidden)]
    pub left_out: Option<&'static [&'static str]>,
    /// Whether to warn of reading a file that a package could lack. The runner turns it off for
    /// its own copy, since what `load` reads is shipped.
    #[doc(hidden)]
    pub checks_reads: bool,
    #[doc(hidden)]
    pub decoders: Decoders,
}

impl Config {
    /// 320x180 pixel art at 60 ticks a second, with its files in `./assets`.
    pub const fn new(id: &'static str) -> Self {
        Self {
            title: id,
            id,
            width: 320,
            height: 180,
            tick_rate: 60,
            icon: None,
            pixel_art: true,
            pacing: true,
            max_fps: 360,
            font_size: 12,
            ship: &[],
            brokers: &[],
            ice_servers: &[],
            fingerprint: 0,
            folder: "assets",
            embedded: None,
            workspace: None,
            left_out: None,
            checks_reads: false,
            decoders: Decoders::ALL,
        }
    }

    /// The game's files.
    pub fn assets(&self) -> Assets {
        let source = match self.embedded {
            Some(files) => Source::Embedded(files),
            None => Source::Folder(self.folder_now()),
        };
        let mut assets = Assets::new(source, self.decoders);
        assets.tick_rate = self.tick_rate;
        #[cfg(debug_assertions)]
        let assets = assets.patched(platform::saved_assets());
        assets.shipped(Shipping::new(self.ship, self.left_out, self.checks_reads))
    }

    /// `folder`, in the workspace that the program is in now: both may have been moved or copied.
    #[doc(hidden)]
    pub fn folder_now(&self) -> PathBuf {
        let now = || moved(self.folder, self.workspace?, &std::env::current_exe().ok()?);
        let now = platform::IS_NATIVE.then(now).flatten();
        now.unwrap_or_else(|| self.folder.into())
    }

    #[doc(hidden)]
    pub fn size(&self) -> Vec2 {
        vec2(self.width.into(), self.height.into())
    }
}

/// Where `folder` is if the `workspace` that held it is now the one around `program`.
fn moved(folder: &str, workspace: &str, program: &Path) -> Option<PathBuf> {
    let within = Path::new(folder).strip_prefix(workspace).ok()?;
    let mut above = program.ancestors();
    let now = above.find(|it| it.join("Cargo.toml").is_file())?;
    Some(now.join(within))
}

#[test]
fn the_assets_follow_a_program_that_is_copied_with_its_project() {
    let copy = tempfile::tempdir().unwrap();
    std::fs::write(copy.path().join("Cargo.toml"), "").unwrap();
    let now = |folder| moved(folder, "/game", &copy.path().join("target/debug/game"));
    assert_eq!(now("/game/assets"), Some(copy.path().join("assets")));
    assert_eq!(now("/art"), None);
}
