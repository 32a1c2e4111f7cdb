//! A game with the `resume` hook, through rebuilds.

use super::*;
use serde::{Deserialize, Serialize};
use tickquad_record::replay::Start;

/// It has walked 20 of every 30 ticks at speed 1, and the new code adds 1 to the speed.
fn resumed_after(ticks: u64) -> Rig {
    HAS_RESUME.set(true);
    BONUS.set(0);
    let mut rig = Rig::new();
    rig.walk(ticks);
    BONUS.set(1);
    UPDATES.set(0);
    rig.rebuild();
    rig
}

#[test]
fn a_resume_plays_no_tick_and_moves_nothing() {
    for has_snapshot in [true, false] {
        HAS_SNAPSHOT.set(has_snapshot);
        let mut rig = resumed_after(36_005);
        assert_eq!((rig.place(), UPDATES.get()), ((36_005, 24_005), 0));
        assert!(rig.tools.deck.notes.is_empty() && rig.tools.why_replayed.is_none());
        assert_eq!(rig.walk(5).place(), (36_010, 24_015), "Right is still held");
    }
}

#[test]
fn with_the_same_code_a_resume_changes_nothing_at_all() {
    HAS_RESUME.set(true);
    let play = |rebuilds: bool| {
        let mut rig = Rig::new();
        for (ticks, speed) in [(77, "2"), (0, "3"), (400, "3"), (13, "1")] {
            rig.walk(ticks).save(speed);
            if rebuilds {
                rig.rebuild();
            }
        }
        let simulation = &rig.walk(100).session.simulation;
        let (tick, saves) = (&simulation.tick, simulation.tick.storage.saves());
        let music = (tick.audio.music().is_some(), tick.audio.music_position());
        (simulation.hash(), tick.world_ticks, saves, music)
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn going_back_after_a_resume_is_short_and_finds_the_old_places() {
    let mut rig = resumed_after(36_000);
    assert_eq!(rig.obey(Rewind).place(), (35_700, 23_800));
    assert!(UPDATES.get() <= 30);
    assert_eq!(rig.walk(30).place(), (35_730, 23_840));

    let mut rig = resumed_after(3000);
    let end = rig.walk(100).session.simulation.hash();
    for tick in [10, 2999, 3000, 0, 2500] {
        assert_eq!(rig.obey(GoTo(tick)).place().0, tick);
        assert_eq!(rig.obey(GoTo(3100)).session.simulation.hash(), end);
    }
    rig.obey(GoTo(2990)).obey(ToggleTimeline).obey(TogglePause);
    rig.frame(110);
    assert_eq!(rig.session.simulation.hash(), end, "played through it");
}

#[test]
fn a_loop_starts_where_it_did_and_runs_the_new_code() {
    let mut rig = resumed_after(3000);
    rig.walk(300).obey(Loop(Stretch {
        from: 3150,
        to: 3240,
    }));
    BONUS.set(2);
    UPDATES.set(0);
    assert_eq!(rig.rebuild().trails(3240), [Some(2320.0), Some(2380.0)]);
    assert!(UPDATES.get() < 300 && rig.tools.deck.looped().is_some());

    // One over the moment of a resume has no jump there.
    let mut rig = resumed_after(3000);
    rig.walk(60).obey(Loop(Stretch {
        from: 2970,
        to: 3030,
    }));
    let [from, to] = [2970, 3030].map(|tick| rig.obey(GoTo(tick)).place().1);
    assert_eq!(to - from, 80);
}

#[test]
fn a_replay_of_a_resumed_run_begins_there() {
    let mut rig = resumed_after(3005);
    rig.walk(100).save("2").walk(100).obey(GoTo(2000));
    let file = rig.obey(GoTo(3205)).replay_file();
    UPDATES.set(0);
    let replayed = rig.write("5").replayed(&file).simulation;
    assert_eq!(
        (replayed.hash(), UPDATES.get()),
        (rig.session.simulation.hash(), 200)
    );

    let path = rig.folder.path().join("r");
    fs::write(&path, file).unwrap();
    let mut play = Harness::<Walker>::replay(rig.config, &path);
    assert_eq!((play.game().x, play.problems()), (rig.place().1, &[][..]));
    play.check();
}

#[test]
fn a_panic_after_a_resume_replays_and_its_fix_resumes_nearby() {
    let mut rig = resumed_after(3000);
    rig.walk(100).save("12").panics(|rig| rig.walk(1));
    let file = rig.session.simulation.recording().borrow().encode();
    let mut session = replaying_any::<Walker>(rig.config, &file).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| session.run_to_the_end())).is_err());
    assert_eq!(session.simulation.tick.count, 3100);

    assert_eq!(rig.restart(true).place(), (3100, 2140), "looking back");
    rig.panics(|rig| rig.walk(1));
    UPDATES.set(0);
    assert_eq!(rig.write("4").restart(false).place(), (3101, 2145));
    assert!(UPDATES.get() <= 31);
}

#[test]
fn a_panic_in_a_loop_keeps_the_loop() {
    for (has_resume, looks_back) in [(false, false), (false, true), (true, false), (true, true)] {
        HAS_RESUME.set(has_resume);
        let (mut rig, looped) = (Rig::new(), Stretch { from: 300, to: 600 });
        FATAL_X.set(500);
        rig.walk(700).obey(Loop(looped)).panics(|rig| rig.save("3"));
        if looks_back {
            rig.restart(true).obey(TogglePause).frame(1000);
            assert_eq!(
                rig.obey(GoTo(600)).place(),
                (450, 500),
                "short of the panic"
            );
            rig.save("1");
        } else {
            rig.write("1").restart(false);
        }
        assert_eq!(rig.tools.deck.looped(), Some(looped));
        assert_eq!(rig.obey(GoTo(600)).place(), (600, 400));
    }
}

/// Holds a `T`, and a map. It reads the save `late` in tick 100.
#[derive(Clone, Serialize, Deserialize)]
struct Holder<T, const REBUILDS: bool = true> {
    held: T,
    ticks: u32,
    map: Map,
    late: Option<String>,
}

impl<T, const REBUILDS: bool> Game for Holder<T, REBUILDS>
where
    T: Default + Clone + Serialize + serde::de::DeserializeOwned + 'static,
{
    type Data = Map;

    async fn load(assets: &Assets) -> Result<Map> {
        Mason::load(assets).await
    }
    fn new(map: &Map, _: &mut Tick) -> Self {
        Self {
            held: T::default(),
            ticks: 0,
            map: map.clone(),
            late: None,
        }
    }
    fn update(&mut self, map: &Map, tick: &mut Tick) {
        self.ticks += 1;
        let cell = ivec2(tick.rng.range(0..30), tick.rng.range(0..30));
        self.map.set_tile("walls", cell, map.tile_id("", 0));
        if tick.count() == 100 {
            self.late = tick.storage.load("late");
        }
    }
    fn draw(&self, _: &Map, _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        Some(hash(self))
    }
    fn resume() -> crate::Resume<Self> {
        crate::Resume::rebuilding(|state, map| {
            if REBUILDS {
                state.map.rebuild(map);
            }
        })
    }
}

const HOLDER: Config = Config::new("tickquad-timeline-test");

/// Plays 50 ticks of `Old`, with two saves, and resumes as `New`.
fn rebuilt<Old: Game, New: Game>() -> (Operator, Session) {
    let save = |key| (key, format!(r#"{{"version":1,"data":"the {key} words"}}"#));
    let tape = Replay::new(Start {
        storage: ["late", "secret"].map(save).into_iter().collect(),
        ..Start::default()
    });
    let loaded = Loaded::load_now(Hooks::of::<Old>(), &HOLDER).unwrap();
    let mut run = Session::play(loaded, &tape, None).simulation;
    let mut tools = Operator::new(&mut run, None);
    (0..50).for_each(|_| run.step(&[]));
    tools.prepare_to_leave(&run);
    let (mut tools, mut session) = start::<New>(&HOLDER, carried::latest(), false);
    tools.advance(0, &mut session.simulation, || true, |_| {}, |_| {});
    assert_eq!(session.simulation.tick.count, 50);
    (tools, session)
}

#[test]
fn a_resumed_replay_holds_only_the_saves_that_it_reads() {
    let mut run = rebuilt::<Holder<u8>, Holder<u8>>().1.simulation;
    let holds = |file: &[u8], text| String::from_utf8_lossy(file).contains(text);
    assert!(!holds(&run.replay_file(), "secret") && !holds(&run.replay_file(), "words"));
    (0..100).for_each(|_| run.step(&[]));
    let file = run.replay_file();
    assert!(!holds(&file, "secret"));
    let mut replayed = replaying_any::<Holder<u8>>(HOLDER, &file).unwrap();
    replayed.run_to_the_end().unwrap();
    let late = &replayed.simulation.game::<Holder<u8>>().late;
    assert_eq!(late.as_deref(), Some("the late words"));
}

#[test]
fn a_new_field_keeps_the_place_and_a_new_type_says_why_not() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Old {
        gone: u8,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct New {
        lives: u8,
    }
    impl Default for New {
        fn default() -> Self {
            Self { lives: 3 }
        }
    }
    let (tools, session) = rebuilt::<Holder<Old>, Holder<New>>();
    let game = session.simulation.game::<Holder<New>>();
    assert!(tools.deck.notes.is_empty() && game.held.lives == 3);
    assert!(game.map.cells().filter(|&it| game.map.is_solid(it)).count() > 40);

    let (tools, session) = rebuilt::<Holder<u8>, Holder<String>>();
    assert!(tools.deck.notes[0].ends_with("held: invalid type: integer `0`, expected a string."));
    assert_eq!(session.simulation.game::<Holder<String>>().ticks, 50);

    let (tools, _) = rebuilt::<Holder<u8>, Holder<u8, false>>();
    assert!(tools.deck.notes[0].contains("needs `Map::rebuild`"));
    let (tools, _) = rebuilt::<Mason, Mason>();
    assert!(tools.why_replayed.unwrap().contains("no `resume` hook"));
}

#[test]
#[should_panic(expected = "needs `Map::rebuild`")]
fn a_check_tries_the_hook() {
    Harness::<Holder<u8, false>>::new(HOLDER).wait(5).check();
}

#[test]
fn snapshots_of_a_large_state_are_bounded_in_bytes() {
    HAS_RESUME.set(true);
    let mut rig = Rig::new();
    let walker = rig.session.simulation.game_mut::<Walker>();
    walker.luggage = "x".repeat(4 << 20);
    // Not live ticks, which would hash it all.
    for count in (0..36_000).step_by(30) {
        rig.session.simulation.tick.count = count;
        rig.tools.deck.after_tick(&rig.session.simulation);
    }
    let states = Rc::strong_count(&rig.session.simulation.game::<Walker>().alive);
    assert!((8..=18).contains(&states), "{states}");
}
