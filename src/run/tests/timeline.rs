//! The tools, frame by frame, with no window.

mod resume;

use super::replaying_any;
use super::walker::*;
use crate::run::session::Session;
use crate::sim::{Hooks, Loaded};
use crate::*;
use macroquad::prelude::{Image, WHITE, ivec2};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use tickquad_record::input::Event;
use tickquad_record::replay::Replay;
use tickquad_tools::Run;
use tickquad_tools::dev::Command::{self, *};
use tickquad_tools::dev::{Operator, Resume, Stretch, carried};

struct Rig {
    tools: Operator,
    session: Session,
    /// How many effects the tools have had played.
    heard: usize,
    config: Config,
    folder: tempfile::TempDir,
}

fn start<G: Game>(config: &Config, resume: Option<Vec<u8>>, back: bool) -> (Operator, Session) {
    let loaded = Loaded::load_now(Hooks::of::<G>(), config).unwrap();
    let resume = resume.map(|file| Resume::open(&file, config, &G::bindings(), back).unwrap());
    Resume::publish(resume.as_ref());
    let mut session = Session::play(
        loaded,
        &resume.as_ref().map_or(Replay::default(), Resume::beginning),
        None,
    );
    (Operator::new(&mut session.simulation, resume), session)
}

impl Rig {
    /// A game at speed 1.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("beep.wav"), Walker::BEEP).unwrap();
        fs::write(folder.path().join("speed.txt"), "1").unwrap();
        let mut config = Config::new(Walker::ID);
        config.folder = String::from(folder.path().to_str().unwrap()).leak();
        let (tools, session) = start::<Walker>(&config, None, false);
        Self {
            tools,
            heard: 0,
            session,
            config,
            folder,
        }
    }

    fn frame(&mut self, due: u32) {
        let hear = |audio: &Audio| self.heard += audio.effects().len();
        let run = &mut self.session.simulation;
        let live = self.tools.advance(due, run, || true, |_| {}, hear).ticks;
        assert!(live == 0 || self.tools.deck.history.tape().is_none());
    }

    /// Plays live, with Right held in two ticks of each three.
    fn walk(&mut self, ticks: u64) -> &mut Self {
        self.obey(PlayOn);
        let right = Bindings::default()
            .actions()
            .position(|it| it == Action::RIGHT);
        let (simulation, right) = (&mut self.session.simulation, right.unwrap() as u16);
        for _ in 0..ticks {
            match simulation.tick.count % 30 {
                0 => simulation.step(&[Event::Press(right)]),
                20 => simulation.step(&[Event::Release(right)]),
                _ => simulation.step(&[]),
            }
            self.tools.deck.after_tick(simulation);
            simulation.discard_requests();
        }
        self
    }

    fn obey(&mut self, command: Command) -> &mut Self {
        self.tools.obey(command, &mut self.session.simulation);
        self.frame(0);
        self
    }

    fn write(&mut self, speed: &str) -> &mut Self {
        fs::write(self.folder.path().join("speed.txt"), speed).unwrap();
        self
    }

    fn save(&mut self, speed: &str) -> &mut Self {
        self.write(speed);
        self.tools
            .deck
            .reload(&mut self.session.simulation)
            .unwrap();
        self.frame(0);
        self
    }

    fn rebuild(&mut self) -> &mut Self {
        self.tools.prepare_to_leave(&self.session.simulation);
        self.restart(false)
    }

    fn restart(&mut self, looks_back: bool) -> &mut Self {
        (self.tools, self.session) = start::<Walker>(&self.config, carried::latest(), looks_back);
        self.frame(0);
        self
    }

    /// Returns whether the tools would try again by themselves.
    fn panics(&mut self, work: fn(&mut Self) -> &mut Self) -> bool {
        assert!(catch_unwind(AssertUnwindSafe(|| _ = work(self))).is_err());
        carried::note_panic()
    }

    fn place(&self) -> (u64, i64) {
        let simulation = &self.session.simulation;
        (simulation.tick.count, simulation.game::<Walker>().x)
    }

    fn replay_file(&self) -> Vec<u8> {
        self.session.simulation.replay_file()
    }

    /// Where the trail is at `tick`: before the last edit, and now.
    fn trails(&self, tick: u64) -> [Option<f32>; 2] {
        let traces = &self.tools.deck.traces;
        let lines = [traces.before.first(), traces.lines.first()];
        lines.map(|line| Some(line?.at(tick)?.x))
    }
}

#[test]
fn any_jump_in_an_hour_is_exact_short_and_silent() {
    let (mut rig, mut seen) = (Rig::new(), Vec::new());
    for ticks in [1, 59, 940, 30_719, 1, 100_003, 84_276, 1] {
        rig.walk(ticks);
        seen.push((rig.place().0, rig.replay_file()));
    }
    assert!(Rc::strong_count(&rig.session.simulation.game::<Walker>().alive) <= 128 + 12 + 1);
    for index in [3, 0, 7, 2, 5, 4, 6, 1, 7] {
        UPDATES.set(0);
        rig.obey(GoTo(seen[index].0));
        assert!(UPDATES.get() <= 1920, "{} ticks", UPDATES.get());
        let tick = &rig.session.simulation.tick;
        assert!(rig.heard == 0 && !tick.storage.has_requests());
        assert!(rig.replay_file() == seen[index].1, "at {}", seen[index].0);
    }
    rig.obey(GoTo(50_000));
    UPDATES.set(0);
    rig.obey(GoTo(49_999));
    assert!(UPDATES.get() <= 30, "a step back");
}

#[test]
fn playing_on_forgets_what_came_later() {
    let mut rig = Rig::new();
    rig.walk(900).obey(GoTo(300)).save("2").walk(300);
    assert_eq!(rig.obey(GoTo(u64::MAX)).place(), (600, 600));
    assert_eq!(rig.obey(GoTo(0)).obey(GoTo(510)).place(), (510, 480));
    assert_eq!(rig.trails(700), [None, None]);
}

#[test]
fn the_past_keeps_its_numbers_and_playing_on_takes_todays() {
    for has_snapshot in [true, false] {
        HAS_SNAPSHOT.set(has_snapshot);
        let mut rig = Rig::new();
        // More sets of files than stay loaded.
        for speed in 1..=12 {
            rig.save(&speed.to_string()).walk(150);
        }
        let end = rig.session.simulation.hash();
        for speed in [3, 12, 1, 7, 2] {
            let (tick, x) = (150 * speed as u64, 100 * (1..=speed).sum::<i64>());
            assert_eq!(rig.obey(GoTo(tick)).place(), (tick, x));
        }
        assert_eq!(rig.obey(GoTo(1800)).session.simulation.hash(), end);
        assert_eq!(rig.rebuild().session.simulation.hash(), end);
        assert_eq!(rig.obey(GoTo(90)).walk(30).place(), (120, 60 + 240));
    }
}

#[test]
fn a_loop_takes_each_edit_from_its_start_and_keeps_the_trail_before() {
    for has_snapshot in [true, false] {
        HAS_SNAPSHOT.set(has_snapshot);
        BONUS.set(0);
        let mut rig = Rig::new();
        rig.walk(900).obey(Loop(Stretch { from: 300, to: 600 }));
        let laps = Vec::from_iter((0..1000).map(|_| {
            rig.frame(7);
            rig.place().0
        }));
        assert_eq!(
            (laps.iter().min(), laps.iter().max()),
            (Some(&300), Some(&594))
        );
        assert!(rig.heard > 100 && !rig.session.simulation.tick.storage.has_requests());

        assert_eq!(rig.obey(GoTo(450)).save("2").place(), (450, 400));
        assert_eq!(rig.trails(600), [Some(400.0), Some(600.0)]);
        rig.save("3").save("3");
        assert_eq!(rig.trails(600), [Some(600.0), Some(800.0)]);
        assert_eq!(rig.session.simulation.game::<Walker>().reloads, 1);

        assert_eq!(rig.write("4").rebuild().place(), (450, 600));
        assert_eq!(rig.trails(600), [Some(800.0), Some(1000.0)]);
        assert!(rig.tools.deck.notes.is_empty());
        BONUS.set(1);
        assert_eq!(rig.rebuild().trails(600), [Some(1000.0), Some(1400.0)]);
        assert!(rig.tools.deck.notes[0].ends_with("At 0:05.00, x was 200, then 400."));
        assert_eq!(rig.obey(GoTo(u64::MAX)).place().0, 900);
    }
}

#[test]
fn a_loop_over_an_edit_shows_todays_numbers() {
    let mut rig = Rig::new();
    rig.walk(300)
        .save("5")
        .obey(Loop(Stretch { from: 0, to: 150 }));
    assert_eq!(rig.trails(150), [Some(100.0), Some(500.0)]);
}

#[test]
fn a_rebuild_keeps_the_player_and_the_switches_in_place() {
    let mut rig = Rig::new();
    rig.walk(300).save("2").walk(300).write("3");
    rig.obey(ToggleOverlay).obey(TogglePause).rebuild();
    assert_eq!(rig.place(), (600, 600));
    assert!(rig.tools.switches.paused && rig.tools.switches.shows_overlay);
    assert_eq!(rig.walk(30).rebuild().place(), (630, 660));
    assert!(rig.tools.deck.notes.is_empty());
}

#[test]
fn old_files_that_no_longer_load_are_named() {
    let mut rig = Rig::new();
    rig.walk(300).save("2").walk(300);
    LEAST_SPEED.set(2);
    assert_eq!(rig.rebuild().place(), (600, 800));
    let note = &rig.tools.deck.notes[0];
    assert!(note.contains("speed.txt: no speed") && note.contains("x was 600, then 800"));
}

#[test]
fn a_file_that_led_to_a_panic_is_not_played_again() {
    let mut rig = Rig::new();
    rig.walk(300).save("2").walk(300).save("13");
    assert!(!rig.panics(|rig| rig.walk(1)));
    assert_eq!(rig.write("3").restart(false).place(), (601, 603));

    // New code that only the older files break.
    BONUS.set(11);
    assert!(rig.panics(Rig::rebuild));
    assert_eq!(rig.restart(false).place(), (601, 200 * 12 + 201 * 14));
    assert!(rig.tools.deck.notes[0].contains("from 0:05.00 on"));
}

#[test]
fn looking_back_stops_short_of_the_panic() {
    let mut rig = Rig::new();
    rig.walk(300).save("13").panics(|rig| rig.walk(1));
    assert_eq!(rig.restart(true).obey(GoTo(u64::MAX)).place(), (300, 200));
    assert!(rig.tools.switches.shows_timeline);
}

#[test]
fn a_resume_shows_the_state_one_tick_before_its_end() {
    let mut rig = Rig::new();
    rig.walk(300).obey(ToggleTimeline);
    (rig.tools, rig.session) = start::<Walker>(&rig.config, carried::latest(), false);
    let mut seen = Vec::new();
    (rig.tools).advance(
        0,
        &mut rig.session.simulation,
        || true,
        |it| seen.push(it.count()),
        |_| {},
    );
    assert_eq!(seen, [299]);
}

#[test]
fn a_resume_that_is_cut_short_loses_nothing() {
    let mut rig = Rig::new();
    rig.walk(300).save("2").walk(300).rebuild();
    (rig.tools, rig.session) = start::<Walker>(&rig.config, carried::latest(), false);
    let mut time = 0..100;
    (rig.tools).advance(
        1,
        &mut rig.session.simulation,
        || time.next().is_some(),
        |_| {},
        |_| {},
    );
    assert_eq!(rig.place().0, 100);
    assert_eq!(rig.rebuild().place(), (600, 600));
}

impl Rig {
    /// Plays `file` with the files that are on disk now.
    fn replayed(&self, file: &[u8]) -> Session {
        let mut session = replaying_any::<Walker>(self.config, file).unwrap();
        session.run_to_the_end().unwrap();
        session
    }
}

#[test]
fn a_replay_that_spans_saves_plays_with_any_version_of_the_file() {
    let mut rig = Rig::new();
    rig.walk(150).save("2").walk(150).save("3").walk(150);
    let (file, hash) = (rig.replay_file(), rig.session.simulation.hash());
    for speed in ["1", "3", "8"] {
        let replayed = rig.write(speed).replayed(&file).simulation;
        assert_eq!(replayed.hash(), hash);
        assert!(replayed.replay_file() == file, "recording it anew");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, rig.write("3").rebuild().save("4").replay_file()).unwrap();
    let mut play = Harness::<Walker>::replay(rig.config, &file);
    assert_eq!((play.game().x, play.problems()), (600, &[][..]));
    play.check();
}

#[test]
fn a_replay_carries_only_the_files_that_were_saved_during_it() {
    let mut rig = Rig::new();
    let texts = |rig: &mut Rig| {
        let editions = Replay::decode("r", &rig.replay_file()).unwrap().editions;
        Vec::from_iter(editions.iter().map(|edition| edition.texts.len()))
    };
    assert_eq!(texts(rig.walk(10)), [0; 0]);
    assert_eq!(texts(rig.save("1").walk(10)), [0, 0]);
    assert_eq!(texts(rig.save("2").walk(10)), [1, 1, 1]);
}

#[test]
fn a_crash_during_tuning_replays_after_the_number_is_put_back() {
    let mut rig = Rig::new();
    rig.walk(300).save("13").panics(|rig| rig.walk(1));
    let file = rig.session.simulation.recording().borrow().encode();
    let mut session = replaying_any::<Walker>(rig.write("1").config, &file).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| session.run_to_the_end())).is_err());
    assert_eq!(session.simulation.tick.count, 300);
}

#[test]
fn a_replay_that_spans_saves_can_be_scrubbed() {
    let mut rig = Rig::new();
    let file = rig.walk(150).save("2").walk(150).replay_file();
    let tape = Replay::decode("r", &file).unwrap();
    rig.session = replaying_any::<Walker>(rig.write("7").config, &file).unwrap();
    rig.tools = Operator::new(&mut rig.session.simulation, None);
    rig.tools.take_over(&tape, &rig.session.simulation);
    let places = [300, 150, 210].map(|tick| rig.obey(GoTo(tick)).place().1);
    assert_eq!(places, [300, 100, 180]);
    assert_eq!(rig.walk(30).place(), (240, 180 + 140));
    // So a rebuild goes on from here, and does not start the replay again.
    let carried = carried::latest().unwrap();
    let resume = Resume::open(&carried, &rig.config, &Walker::bindings(), false);
    assert!(resume.unwrap().was_in_hand());
}

/// Builds a wall in a random cell in each tick.
#[derive(Clone)]
struct Mason(Map);

impl Game for Mason {
    type Data = Map;

    async fn load(_: &Assets) -> Result<Map> {
        let tiles = Texture::from_image(Image::gen_image_color(8, 8, WHITE));
        let mut map = Map::new(ivec2(30, 30), ivec2(8, 8), &tiles);
        map.add_layer("walls", &[("solid", "true")]);
        Ok(map)
    }
    fn new(map: &Map, _: &mut Tick) -> Self {
        Self(map.clone())
    }
    fn update(&mut self, map: &Map, tick: &mut Tick) {
        let cell = ivec2(tick.rng.range(0..30), tick.rng.range(0..30));
        self.0.set_tile("walls", cell, map.tile_id("", 0));
    }
    fn draw(&self, _: &Map, _: &Frame) {}
    fn snapshot(&self) -> Option<Self> {
        HAS_SNAPSHOT.get().then(|| self.clone())
    }
}

#[test]
fn a_rewind_and_a_resume_restore_a_map_that_was_changed_in_code() {
    let walls = |session: &Session| {
        let map = &session.simulation.game::<Mason>().0;
        Vec::from_iter(map.cells().filter(|&cell| map.is_solid(cell)))
    };
    for has_snapshot in [true, false] {
        HAS_SNAPSHOT.set(has_snapshot);
        let config = Config::new("tickquad-timeline-test");
        let (mut tools, mut session) = start::<Mason>(&config, None, false);
        let mut seen = vec![walls(&session)];
        for _ in 0..300 {
            session.simulation.step(&[]);
            tools.deck.after_tick(&session.simulation);
            seen.push(walls(&session));
        }
        assert!(seen[0].is_empty() && seen[130].len() < seen[250].len());
        for tick in [130, 0, 300, 250] {
            tools.obey(GoTo(tick as u64), &mut session.simulation);
            tools.advance(0, &mut session.simulation, || true, |_| {}, |_| {});
            assert_eq!(walls(&session), seen[tick], "at {tick}");
        }
        (tools, session) = start::<Mason>(&config, carried::latest(), false);
        tools.advance(0, &mut session.simulation, || true, |_| {}, |_| {});
        assert_eq!(walls(&session), seen[250]);
    }
}
