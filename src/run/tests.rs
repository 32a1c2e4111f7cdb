//! Replays, through the same sessions that the window and `--headless` use.

use super::{flags::Flags, play::Play, session::Session};
use crate::input::Event;
use crate::screens::{Outcome, Screens};
use crate::sim::Loaded;
use crate::sim::replay::Replay;
use crate::*;
use macroquad::prelude::{KeyCode, Vec2};
use std::cell::Cell;
use std::time::Duration;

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

const CONFIG: Config = Config {
    embedded: Some(&[(
        "beep.wav",
        include_bytes!("../../assets/jrpg/sounds/move.wav"),
    )]),
    ..Config::new("toy")
};

fn flags(args: &[&str]) -> Flags {
    Flags::parse(args.iter().map(Into::into).collect()).unwrap()
}

fn start(config: Config, args: &[&str]) -> Result<Session<Toy>> {
    Session::new(&config, &flags(args), Loaded::load_now(&config)?)
}

fn monkey(ticks: u64) -> Session<Toy> {
    let args = ["--monkey", "--seed", "7", "--ticks", &ticks.to_string()];
    let mut session = start(CONFIG, &args).unwrap();
    session.run_to_the_end().unwrap();
    session
}

fn replaying(config: Config, bytes: &[u8]) -> Result<Session<Toy>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    start(config, &["--replay", file.path().to_str().unwrap()])
}

fn refusal(bytes: &[u8]) -> String {
    replaying(CONFIG, bytes).err().unwrap().message().into()
}

/// Displays, as hertz and the chance that a frame stalls.
const TIMINGS: [(u32, f32); 5] = [(30, 0.0), (60, 0.0), (144, 0.0), (240, 0.0), (60, 0.02)];

/// Plays to the end as a window does, with someone pressing keys between the frames.
fn in_frames(session: Session<Toy>, (hertz, stalls): (u32, f32)) -> sim::Simulation<Toy> {
    let (mut play, unsaved) = (Play::new(session), flags(&["--monkey"]));
    let (mut now, mut rng) = (Duration::ZERO, Rng::new(hertz.into()));
    let (mut frames, mut ticks) = (0, 0);
    while !play.session.is_over() {
        let key = *rng
            .pick(&[KeyCode::Left, KeyCode::Right, KeyCode::Enter])
            .unwrap();
        let (device, down) = (crate::input::Source::Desk, rng.chance(0.5));
        play.session
            .latch
            .set(&Bindings::default(), device, Control::Key(key), down);
        now += Duration::from_secs(if rng.chance(stalls) { 300 } else { 1 }) / hertz;
        let due = play.due(now, |paced| paced);
        play.update(due, &unsaved, |_| ticks += 1).unwrap();
        frames += 1;
    }
    assert_eq!(ticks, play.session.simulation.tick.count);
    if stalls == 0.0 {
        let expected = ticks * u64::from(hertz) / 60;
        assert!(
            expected.abs_diff(frames) < 8,
            "{frames} frames at {hertz} Hz"
        );
    }
    play.session.simulation
}

#[test]
fn a_replay_has_one_hash_under_any_frame_timing() {
    let recorded = monkey(5003).simulation;
    for timing in TIMINGS {
        let played = in_frames(replaying(CONFIG, &recorded.recording()).unwrap(), timing);
        assert_eq!(played.hash(), recorded.hash(), "{timing:?}");
    }
}

#[test]
fn play_under_any_frame_timing_replays_without_frames() {
    for timing in TIMINGS {
        let session = start(CONFIG, &["--headless", "--ticks", "1003"]).unwrap();
        let played = in_frames(session, timing);
        assert!(played.game.saves.0 > 0, "the keys did not arrive");
        let mut replayed = replaying(CONFIG, &played.recording()).unwrap();
        replayed.run_to_the_end().unwrap();
        assert_eq!(replayed.simulation.hash(), played.hash(), "{timing:?}");
    }
}

#[test]
fn a_replay_over_64_mib_opens() {
    let long = Replay {
        ticks: 17_000_000 * 60,
        checks: vec![0; 17_000_000],
        ..Replay::default()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    platform::write_kept(file.path(), &long.encode()).unwrap();
    let bytes = platform::read_replay(file.path()).unwrap();
    assert!(bytes.len() > 64 << 20 && Replay::decode("r", &bytes).unwrap() == long);
}

/// It clicks beside the volume bars, wraps them, binds Escape and double-clicks.
#[test]
fn a_replay_of_format_1_still_meets_the_old_faults_of_the_screens() {
    let replay = include_bytes!("../../tests/fixtures/v1-screens.replay");
    let mut session = replaying(CONFIG, replay).unwrap();
    session.run_to_the_end().unwrap();
    assert_eq!(session.simulation.hash(), 0xdea93a4b78c523b0);
}

#[test]
fn a_replay_of_format_1_still_plays() {
    let mut session = replaying(CONFIG, include_bytes!("../../tests/fixtures/v1.replay")).unwrap();
    session.run_to_the_end().unwrap();
    let simulation = session.simulation;
    assert_eq!(
        (simulation.tick.count, simulation.hash()),
        (30_000, 0x4a20b4f669dd583d)
    );
    assert!(
        simulation.game.saves.0 > 1000,
        "the stored count was not restored"
    );
}

#[test]
fn a_divergence_names_its_ticks_and_the_changed_assets() {
    let recording = monkey(1000).simulation.recording();
    let diverge = |config, at| {
        LEAK.set(at);
        let error = replaying(config, &recording)
            .unwrap()
            .run_to_the_end()
            .unwrap_err();
        error.message().to_owned()
    };
    assert!(diverge(CONFIG, 130).contains("between ticks 120 and 180. The assets are the same"));
    assert!(diverge(CONFIG, 990).contains("between ticks 960 and 1000"));
    let embedded: Option<&[(&str, &[u8])]> = Some(&[(
        "beep.wav",
        include_bytes!("../../assets/jrpg/sounds/text.wav"),
    )]);
    let edited = diverge(Config { embedded, ..CONFIG }, 0);
    assert!(
        edited.ends_with("differ from the recording's: beep.wav."),
        "{edited}"
    );
}

#[test]
fn bad_files_are_refused_with_the_reason() {
    let recording = monkey(300).simulation.recording();
    let good = Replay::decode("r", &recording).unwrap();
    for len in 16..recording.len() {
        let error = Replay::decode("r", &recording[..len]).unwrap_err();
        assert_eq!(error.message(), "the replay is truncated or damaged");
    }
    assert_eq!(refusal(b"\x89PNG"), "this is not a tickquad replay");
    assert!(refusal(b"tickquad replay 3\n").contains("newer format 3"));
    assert!(
        refusal(
            &Replay {
                game: "other".into(),
                ..good.clone()
            }
            .encode()
        )
        .contains("of `other`")
    );
    assert!(
        refusal(
            &Replay {
                ticks: u64::MAX,
                ..good.clone()
            }
            .encode()
        )
        .contains("absurd")
    );
    assert!(
        refusal(
            &Replay {
                ticks: 900_000_000,
                ..good
            }
            .encode()
        )
        .contains("damaged")
    );
}

#[test]
fn a_mangled_file_with_a_good_checksum_never_panics() {
    let (recording, mut rng) = (monkey(300).simulation.recording(), Rng::new(1));
    let mut outcomes = [0; 2];
    for _ in 0..400 {
        let mut bytes = recording[..recording.len() - 4].to_vec();
        let at = rng.range(0..bytes.len() as i32) as usize;
        bytes[at] = rng.next_u32() as u8;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let played = replaying(CONFIG, &bytes).and_then(|mut session| session.run_to_the_end());
        outcomes[usize::from(played.is_ok())] += 1;
    }
    assert!(outcomes[0] > 200 && outcomes[1] > 0, "{outcomes:?}");
}

#[test]
fn an_hour_of_busy_keyboard_play_is_under_200_kb() {
    let mut simulation = start(CONFIG, &["--headless", "--ticks", "1"])
        .unwrap()
        .simulation;
    for tick in 0..60 * 60 * 60 {
        // Ten presses a second, each also typed, and key repeat at 30 a second.
        let action = (tick / 6 % 4) as u8;
        simulation.step(&match tick % 6 {
            0 => vec![
                Event::Control(Control::Key(KeyCode::W)),
                Event::Char('w'),
                Event::Press(action),
            ],
            2 | 4 => vec![Event::Char('w')],
            5 => vec![Event::Release(action)],
            _ => vec![],
        });
    }
    let size = simulation.recording().len();
    assert!((150_000..200_000).contains(&size), "{size} bytes");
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

#[test]
fn a_failed_write_reaches_the_next_tick_and_its_replay() {
    let unwritable = Config {
        id: "no\0folder",
        ..CONFIG
    };
    let mut session = start(unwritable, &["--headless", "--ticks", "2"]).unwrap();
    session.step().unwrap();
    session.simulation.tick.storage.save("s", &1);
    assert!(session.write_saves(true) && session.problems.len() == 1);
    session.step().unwrap();
    assert!(session.simulation.tick.storage.write_failed());

    let mut replayed = replaying(unwritable, &session.simulation.recording()).unwrap();
    replayed.run_to_the_end().unwrap();
    assert!(replayed.simulation.tick.storage.write_failed());
}

/// A state that is all -0.0, and that uses its own hash.
struct Zero(f32, u64);

impl Game for Zero {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }
    fn new(_: &(), _: &mut Tick) -> Self {
        Self(-0.0, hash(&-0.0))
    }
    fn update(&mut self, _: &(), _: &mut Tick) {
        self.1 = hash(&(self.0, self.1));
    }
    fn draw(&self, _: &(), _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        Some(hash(&(self.0, self.1)))
    }
}

#[test]
fn a_replay_of_format_1_whose_state_held_minus_zero_verifies() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1-zero.replay");
    let (config, flags) = (Config::new("zero"), flags(&["--replay", fixture]));
    let mut session =
        Session::<Zero>::new(&config, &flags, Loaded::load_now(&config).unwrap()).unwrap();
    session.run_to_the_end().unwrap();
    assert_eq!(session.simulation.tick.count, 130);
    assert_eq!(hash(&-0.0), hash(&0.0), "the old rule outlived the replay");
}

#[test]
fn a_harness_plays_a_replay_and_goes_on_from_its_end() {
    let recorded = monkey(1000).simulation;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, recorded.recording()).unwrap();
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
