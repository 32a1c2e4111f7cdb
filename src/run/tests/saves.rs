//! Saves through a player's session, with a real folder.

use super::{flags, replaying_any};
use crate::run::{crash, play::Play, session::Session};
use crate::sim::{Hooks, Loaded};
use crate::*;
use macroquad::input::KeyCode;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use tickquad_base::platform::Store;
use tickquad_record::input::Event;
use tickquad_record::replay::{Replay, Start};
use tickquad_record::storage::Disk;
use tickquad_tools::Run;

const CONFIG: Config = {
    let mut config = Config::new("keeper");
    config.embedded = Some(&[]);
    config
};

/// Does as each typed letter says, and follows "best" elsewhere.
#[derive(Clone, serde::Serialize)]
struct Keeper {
    best: u32,
    diary: Option<String>,
    answers: Vec<bool>,
}

impl Game for Keeper {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }
    fn new(_: &(), tick: &mut Tick) -> Self {
        Self {
            best: tick.storage.load("best").unwrap_or(0),
            diary: None,
            answers: Vec::new(),
        }
    }
    fn update(&mut self, _: &(), tick: &mut Tick) {
        if tick.storage.changed_elsewhere("best") {
            self.best = self.best.max(tick.storage.load("best").unwrap_or(0));
        }
        for letter in tick.input.text().to_owned().chars() {
            match letter {
                '+' => self.best += 1,
                's' => self.answers.push(tick.storage.save("best", &self.best)),
                'f' => self.answers.push(tick.storage.write_failed()),
                'x' => self.answers.push(tick.storage.remove("old")),
                'd' => self.diary = tick.storage.load("diary"),
                'k' => assert!(tick.settings.try_rebind(Action::UP, I)),
                'm' => tick.settings.set_music_volume(0.1),
                'e' => tick.settings.set_effects_volume(0.3),
                _ => panic!("told to"),
            }
        }
    }
    fn draw(&self, _: &(), _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        Some(hash(self))
    }
    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

const I: Control = Control::Key(KeyCode::I);

/// One copy of the game.
struct Player(Play);

impl Player {
    fn new(folder: impl AsRef<Path>) -> Self {
        let storage = Disk::open(Store::at(folder.as_ref())).saves();
        let start = Start {
            storage,
            ..Start::default()
        };
        Self::resume(folder, &Replay::new(start))
    }

    fn resume(folder: impl AsRef<Path>, tape: &Replay) -> Self {
        let loaded = Loaded::load_now(Hooks::of::<Keeper>(), &CONFIG).unwrap();
        let disk = Disk::open(Store::at(folder.as_ref()));
        let mut session = Session::play(loaded, tape, Some(disk));
        (0..tape.ticks).for_each(|_| session.simulation.play(tape));
        let mut player = Self(Play::new(session));
        if tape.ticks == 0 {
            player.types(""); // typing reaches only a game that has asked for it
        }
        player
    }

    /// One tick, with no look at the disk before it.
    fn types(&mut self, letters: &str) -> &mut Self {
        let session = &mut self.0.session;
        for letter in letters.chars() {
            session.latch.push(Event::Char(letter));
        }
        session.step().unwrap();
        session.write_saves();
        self
    }

    /// Plays frames until `done`.
    fn until(&mut self, done: impl Fn(&Keeper, &Tick) -> bool) -> &mut Self {
        for _ in 0..6000 {
            self.0.update(1, &flags(&[]), |_| {}).unwrap();
            if done(self.game(), self.tick()) {
                return self;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never happened");
    }

    fn game(&self) -> &Keeper {
        self.0.session.simulation.game()
    }

    fn tick(&self) -> &Tick {
        &self.0.session.simulation.tick
    }

    fn tape(&self) -> Replay {
        self.0.session.simulation.replay.borrow().clone()
    }

    /// The replay as text, once it has been played and verified.
    fn replay(&self) -> String {
        let file = self.0.session.simulation.replay_file();
        let mut again = replaying_any::<Keeper>(CONFIG, &file).unwrap();
        again.run_to_the_end().unwrap();
        String::from_utf8_lossy(&file).into()
    }
}

fn store(folder: impl AsRef<Path>, key: &str, value: &impl Saved) {
    let text = tickquad_record::storage::document(value).unwrap();
    fs::write(folder.as_ref().join(format!("{key}.json")), text).unwrap();
}

fn stored(folder: impl AsRef<Path>, name: &str) -> serde_json::Value {
    let file = fs::read(folder.as_ref().join(format!("{name}.json"))).unwrap();
    serde_json::from_slice::<serde_json::Value>(&file).unwrap()["data"].take()
}

fn with_secrets() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for key in ["diary", "old", "unused"] {
        store(&folder, key, &format!("secret {key}"));
    }
    folder
}

#[test]
fn a_save_from_elsewhere_is_heard_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let [mut a, mut b] = [Player::new(&folder), Player::new(&folder)];
    a.types("+++s");
    store(&folder, "unused", &"secret".to_owned());
    b.until(|game, _| game.best == 3).types("+s");
    assert_eq!(stored(&folder, "best"), 4);
    assert!(!b.replay().contains("secret"));

    let mut cut = b.tape();
    cut.start.arrivals = Default::default();
    assert!(Replay::decode("cut", &cut.encode_whole()).is_err());
}

#[test]
fn settings_merge_whether_or_not_they_were_heard_of_first() {
    let folder = tempfile::tempdir().unwrap();
    let [mut a, mut b] = [Player::new(&folder), Player::new(&folder)];
    let has_keys = |tick: &Tick| tick.settings.bindings().controls(Action::UP).contains(&I);
    a.types("k");
    b.types("m").until(|_, tick| has_keys(tick));
    a.until(|_, tick| tick.settings.music_volume() == 0.1)
        .types("e");
    b.until(|_, tick| tick.settings.effects_volume() == 0.3);
    for player in [a, b, Player::new(&folder)] {
        let settings = &player.tick().settings;
        let volumes = (settings.music_volume(), settings.effects_volume());
        assert!(has_keys(player.tick()) && volumes == (0.1, 0.3));
        player.replay();
    }
}

#[test]
fn the_settings_of_each_release_open_whole_and_stay_whole() {
    for text in [
        include_str!("../../../tests/fixtures/settings-v1.json"),
        include_str!("../../../tests/fixtures/settings-v1-options.json"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("tickquad-settings.json"), text).unwrap();
        let mut expected = stored(&folder, "tickquad-settings");
        let mut player = Player::new(&folder);
        let settings = &player.types("e").tick().settings;
        assert_eq!(settings.bindings().controls(Action::UP)[0], I);
        let shake = expected["options"]["Screen shake"].as_str();
        assert_eq!(settings.option("Screen shake"), shake);
        expected["effects"] = 0.3.into();
        assert_eq!(stored(&folder, "tickquad-settings"), expected);
    }
}

#[test]
fn a_failed_write_is_told_once_retried_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let in_the_way = folder.path().join("best.json");
    fs::create_dir(&in_the_way).unwrap();
    let mut player = Player::new(&folder);
    player.types("f+s").types("fm").types("f");
    fs::remove_dir(in_the_way).unwrap();
    player
        .until(|_, tick| !tick.storage.write_failed())
        .types("f");
    assert_eq!(player.game().answers, [false, true, true, true, false]);
    assert_eq!(stored(&folder, "best"), 1);
    let told = Vec::from_iter(player.0.session.problems.iter().map(|it| it.words));
    assert_eq!(told, ["The game could not be saved."]);
    player.replay();
}

#[test]
fn a_slow_frame_never_claims_a_save_and_a_panic_loses_none() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new(&folder);
    // Enough to use up a frame's time for writing, on any disk.
    for best in 1..=500 {
        player.types("+s").types("");
        assert!(player.tick().storage.write_failed() || stored(&folder, "best") == best);
    }
    assert!(catch_unwind(AssertUnwindSafe(move || _ = player.types("+s!"))).is_err());
    assert_eq!(stored(&folder, "best"), 500);
}

#[test]
fn going_back_and_saving_keeps_the_real_save() {
    for resumes in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let mut player = Player::new(&folder);
        player.types("+s").until(|_, _| true);
        let snapshot = player.0.session.simulation.snapshot();
        let tape = player.types("++s").until(|_, _| true).tape();
        match resumes {
            true => player = Player::resume(&folder, &tape.until(3)),
            false => (player.0.session.simulation).restore(&snapshot.unwrap(), &tape),
        }
        assert_eq!(player.game().best, 1);
        player.types("+s");
        assert_eq!(stored(&folder, "best"), 4, "it heard of the 3");
        assert_eq!(stored(&folder, "best.replaced-1"), 3);
        player.replay();
    }
}

#[test]
fn a_replay_holds_only_the_saves_that_were_read() {
    let folder = with_secrets();
    let mut player = Player::new(&folder);
    let replay = player.types("x").replay();
    assert!(!replay.contains("secret") && !replay.contains("unused"));

    let snapshot = player.0.session.simulation.snapshot();
    let tape = player.types("+").tape();
    (player.0.session.simulation).restore(&snapshot.unwrap(), &tape);
    let replay = player.types("d").replay();
    assert!(replay.contains("secret diary") && replay.matches("secret").count() == 1);
}

#[test]
fn the_replay_of_a_panic_holds_what_its_last_tick_read() {
    let folder = with_secrets();
    let mut player = Player::new(&folder);
    assert!(catch_unwind(AssertUnwindSafe(|| _ = player.types("d!"))).is_err());
    let file = crash::recording().unwrap().encode();
    let replay = String::from_utf8_lossy(&file);
    assert!(replay.contains("secret diary") && replay.matches("secret").count() == 1);
}

#[test]
fn the_next_build_is_handed_every_save_and_passes_on_none() {
    let folder = with_secrets();
    let handed = Player::new(&folder).types("+").tape().encode_whole();
    let mut player = Player::resume(&folder, &Replay::decode("", &handed).unwrap());
    assert!(
        player
            .tape()
            .start
            .storage
            .keys()
            .eq(["diary", "old", "unused"])
    );
    assert!(!player.types("+").replay().contains("secret"));
}

#[test]
fn a_test_can_play_another_tab_and_a_full_disk() {
    let mut play = Harness::<Keeper>::with_save(CONFIG, "best", &2_u32);
    assert_eq!(play.save_elsewhere("Best", &7_u32).wait(1).game().best, 7);
    play.store_elsewhere("best", None).fail_write().wait(5);
    assert!(!play.tick().storage.contains("best"));
    play.type_text("fs").type_text("f");
    assert_eq!(play.game().answers, [true, true, false]);
    assert_eq!(play.check().restart().game().best, 7);
}
