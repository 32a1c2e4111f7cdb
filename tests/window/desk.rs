//! A private X server with a window manager, and programs running on it.

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fs, thread};
use tickquad::{Asset, Assets, Texture};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PATIENCE: Duration = Duration::from_secs(60);

/// Builds the starters and the probes, and returns the program that holds the game `name`.
pub fn program(name: &str) -> PathBuf {
    static BUILT: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let args = "build --workspace --bins --example probes --message-format=json";
        let output = Command::new(env!("CARGO"))
            .args(args.split(' '))
            .current_dir(ROOT)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        messages
            .filter_map(|message| Some(message.unwrap()["executable"].as_str()?.into()))
            .collect()
    });
    let find = |name| BUILT.iter().find(|path| path.file_stem().unwrap() == name);
    find(name).or(find("probes")).unwrap().clone()
}

pub fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !done() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A process that ends with the test.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let spawned = command.stdout(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let ((sender, lines), output) = (channel(), BufReader::new(child.stdout.take().unwrap()));
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The probe's next frame.
    pub fn frame(&self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(PATIENCE).unwrap()).unwrap()
    }

    /// The probe's first frame from now on that is `wanted`.
    #[track_caller]
    pub fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.lines.try_iter().count();
        let deadline = Instant::now() + PATIENCE;
        loop {
            let frame = self.frame();
            if wanted(&frame) {
                return frame;
            }
            assert!(Instant::now() < deadline, "still {frame}");
        }
    }

    /// Waits for the end, and returns the exit code and the last line.
    pub fn finish(&mut self) -> (i32, String) {
        wait_for("the game to end", || {
            self.child.try_wait().unwrap().is_some()
        });
        (
            self.child.wait().unwrap().code().unwrap(),
            self.lines.iter().last().unwrap_or_default(),
        )
    }

    pub fn signal(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Politely first, so that the X server removes its lock file.
        if self.child.try_wait().unwrap().is_none() {
            self.signal("TERM");
        }
        self.child.wait().unwrap();
    }
}

/// A folder that is home, working directory and the probe's assets; with or without a display.
pub struct Desk {
    servers: Vec<Running>,
    display: String,
    folder: tempfile::TempDir,
}

impl Desk {
    pub fn without_display() -> Self {
        let desk = Self {
            servers: Vec::new(),
            display: String::new(),
            folder: tempfile::tempdir().unwrap(),
        };
        fs::create_dir(desk.path("assets")).unwrap();
        desk.copy("assets/blank/player.png", "assets/picture.png");
        desk.copy("assets/jrpg/sounds/confirm.wav", "assets/beep.wav");
        fs::write(desk.path("assets/note.txt"), "first").unwrap();
        // No sound device, even on a machine that has one.
        fs::write(desk.path("alsa.conf"), "").unwrap();
        desk
    }

    pub fn new() -> Self {
        let mut desk = Self::without_display();
        let args = "-displayfd 1 -noreset -screen 0 1920x1080x24";
        let server = Running::start(
            Command::new("Xvfb")
                .args(args.split(' '))
                .stderr(Stdio::null()),
        );
        desk.display = format!(":{}", server.lines.recv_timeout(PATIENCE).unwrap());
        let manager = Running::start(desk.command("openbox").args(["--startup", "echo ready"]));
        manager.lines.recv_timeout(PATIENCE).unwrap();
        desk.servers = vec![manager, server];
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn copy(&self, from: &str, to: &str) {
        fs::copy(Path::new(ROOT).join(from), self.path(to)).unwrap();
    }

    /// What the last program wrote to standard error.
    pub fn errors(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display)
            .env("RUST_BACKTRACE", "0");
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        for variable in ["HOME", "XDG_DATA_HOME", "TMPDIR"] {
            command.env(variable, self.folder.path());
        }
        command
    }

    /// The command that runs a starter or a probe.
    pub fn game(&self, name: &str) -> Command {
        let mut command = self.command(program(name));
        command.env("PROBE", name);
        command
    }

    pub fn start(&self, name: &str, args: &str) -> Running {
        let errors = fs::File::create(self.path("stderr")).unwrap();
        Running::start(self.game(name).args(args.split_whitespace()).stderr(errors))
    }

    /// Starts the probe as `cargo dev` does: closing its standard input asks it to hand over.
    pub fn start_as_cargo_dev(&self) -> Running {
        let mut command = self.game("probe");
        command.env("TICKQUAD_RESUME", self.path("resume"));
        Running::start(command.stdin(Stdio::piped()))
    }

    pub fn focused_window(&self) -> Vec<u8> {
        self.try_xdotool("getactivewindow").stdout
    }

    /// Starts a game and waits until its window takes keys.
    pub fn play(&self, name: &str, args: &str) -> Running {
        let game = self.start(name, args);
        wait_for("a window", || self.has_focus());
        game
    }

    pub fn has_focus(&self) -> bool {
        self.try_xdotool("getactivewindow").status.success()
    }

    pub fn run(&self, name: &str, args: &str) -> (i32, String) {
        self.start(name, args).finish()
    }

    fn try_xdotool(&self, args: &str) -> Output {
        self.command("xdotool")
            .args(args.split(' '))
            .output()
            .unwrap()
    }

    pub fn xdotool(&self, args: &str) {
        let output = self.try_xdotool(args);
        assert!(output.status.success(), "{args}: {output:?}");
    }

    pub fn image(&self, name: &str) -> macroquad::texture::Image {
        Texture::load(&Assets::anywhere(&self.folder), name)
            .unwrap()
            .image()
            .clone()
    }
}
