//! Replays, through the same sessions that the window and `--headless` use.

mod checks;
mod files;
mod formats;
#[cfg(debug_assertions)]
mod saves;
mod timeline;
mod timing;
mod walker;

use super::{flags::Flags, session::Session};
use crate::screens::{Outcome, Screens};
use crate::sim::{Hooks, Loaded};
use crate::*;
use macroquad::prelude::Vec2;
use std::cell::Cell;
use tickquad_record::input::Event;
use tickquad_record::replay::Replay;

thread_local! {
    /// What a careless game might read from outside its tick.
    static LEAK: Cell<u64> = const { Cell::new(u64::MAX) };
    static UPDATES: Cell<u64> = const { Cell::new(0) };
}

/// Uses every kind of input, and the library's own state, so that the fixture pins them all.
#[derive(Clone, serde::Serialize)]
struct Toy {
    screens: Screens,
    at: Interpolated<Vec2>,
    shake: Shake,
    tween: Tween<f32>,
    dice: i32,
    typed: String,
    saves: Count,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Count(u32);

impl Saved for Count {}

impl Game for Toy {
    type Data = Sound;

    async fn load(assets: &Assets) -> Result<Sound> {
        assets.load("beep.wav").await
    }

    fn new(_: &Sound, tick: &mut Tick) -> Self {
        Self {
            screens: Screens::new(tick, "Credits"),
            at: Interpolated::default(),
            shake: Shake::default(),
            tween: Tween::new(0.0, 1.0, 9000, Ease::Overshoot),
            dice: 0,
            typed: String::new(),
            saves: tick.storage.load("count").unwrap_or_default(),
        }
    }

    fn update(&mut self, beep: &Sound, tick: &mut Tick) {
        UPDATES.set(UPDATES.get() + 1);
        self.dice += i32::from(tick.count() == LEAK.get());
        if self.screens.update(tick) != Outcome::Playing {
            return;
        }
        (self.at).set(self.at.get() * 0.999 + tick.input.direction() + tick.input.pointer() / 7.0);
        self.dice += tick.rng.range(-3..=3) + tick.input.wheel();
        self.typed += tick.input.text();
        self.shake.tick();
        self.tween.tick();
        if tick.input.pressed(Action::CONFIRM) {
            self.saves.0 += 1;
            self.shake.start(3.0, 30);
            tick.storage.save("count", &self.saves);
            tick.audio.play(beep);
        }
    }

    fn draw(&self, _: &Sound, _: &Frame) {}

    fn hash(&self) -> Option<u64> {
        Some(hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

const CONFIG: Config = {
    let mut config = Config::new("toy");
    config.embedded = Some(&[(
        "beep.wav",
        include_bytes!("../../../assets/jrpg/sounds/move.wav"),
    )]);
    config
};

fn flags(args: &[&str]) -> Flags {
    Flags::parse(args.iter().map(Into::into).collect()).unwrap()
}

fn start(config: Config, args: &[&str]) -> Result<Session> {
    start_any::<Toy>(config, args)
}

fn start_any<G: Game>(config: Config, args: &[&str]) -> Result<Session> {
    Session::new(&flags(args), Loaded::load_now(Hooks::of::<G>(), &config)?)
}

fn monkey(ticks: u64) -> Session {
    let args = ["--monkey", "--seed", "7", "--ticks", &ticks.to_string()];
    let mut session = start(CONFIG, &args).unwrap();
    session.run_to_the_end().unwrap();
    session
}

fn replaying(config: Config, bytes: &[u8]) -> Result<Session> {
    replaying_any::<Toy>(config, bytes)
}

fn replaying_any<G: Game>(config: Config, bytes: &[u8]) -> Result<Session> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    start_any::<G>(config, &["--replay", file.path().to_str().unwrap()])
}

#[test]
fn a_divergence_names_its_ticks_and_the_changed_assets() {
    let recording = monkey(1000).simulation.replay_file();
    let diverge = |config, at| {
        LEAK.set(at);
        let error = replaying(config, &recording)
            .unwrap()
            .run_to_the_end()
            .unwrap_err();
        error.message().to_owned()
    };
    assert!(
        diverge(CONFIG, 130).contains("between ticks 120 and 180. The files that `load` reads")
    );
    assert!(diverge(CONFIG, 990).contains("between ticks 960 and 1000"));
    let mut config = CONFIG;
    config.embedded = Some(&[(
        "beep.wav",
        include_bytes!("../../../assets/jrpg/sounds/text.wav"),
    )]);
    let edited = diverge(config, 0);
    assert!(
        edited.ends_with("differ from the recording's: beep.wav."),
        "{edited}"
    );
}

#[test]
fn a_replay_survives_reordered_actions() {
    let mut replay = Replay {
        actions: vec!["Gone".into(), "Confirm".into()],
        events: vec![(0, Event::Press(0)), (1, Event::Press(1))],
        ..Replay::default()
    };
    replay.adapt_to(&Bindings::default());
    assert_eq!(replay.events, [(1, Event::Press(4))]);
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    for args in [
        "--headless",
        "--replay r --seed 1",
        "--replay r --monkey --headless",
        "--replay r --gif r",
        "--replay r --gif g --size 0x9",
        "--replay r --from 1",
        "--shrink r --record r",
        "--replay r --record ./r",
        "--replay Cargo.toml --ticks 10 --record src/../Cargo.toml",
        "--replay r --wav new/folder/../../r",
        "--check",
        "--ticks -1",
        "--seed",
        "--tick 1",
    ] {
        assert!(
            Flags::parse(args.split(' ').map(Into::into).collect()).is_err(),
            "{args}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_replay_is_not_overwritten_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).into_os_string();
    std::fs::write(path("keep"), "").unwrap();
    std::os::unix::fs::symlink("keep", path("link")).unwrap();
    std::os::unix::fs::symlink(".", path("here")).unwrap();
    let is_taken = |read, written| {
        let args = vec![
            "--replay".into(),
            path(read),
            "--record".into(),
            path(written),
        ];
        Flags::parse(args).is_ok()
    };
    assert!(!is_taken("link", "keep") && !is_taken("keep", "here/keep"));
    assert!(is_taken("keep", "here/other"));
}

#[test]
fn a_harness_plays_a_replay_and_goes_on_from_its_end() {
    let recorded = monkey(1000).simulation;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, recorded.replay_file()).unwrap();
    let mut play = Harness::<Toy>::replay(CONFIG, &file);
    assert_eq!((play.hash(), play.problems()), (recorded.hash(), &[][..]));
    assert_eq!(play.wait(5).tick().count(), 1005);
    LEAK.set(130);
    let changed = Harness::<Toy>::replay(CONFIG, &file);
    assert!(
        changed.problems()[0]
            .message()
            .contains("between ticks 120 and 180")
    );
}
