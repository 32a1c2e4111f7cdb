//! Each format's fixture plays for ever, and no change to one can crash the reader.

use super::walker::Walker;
use super::*;
use crate::ui::TextField;
use macroquad::prelude::Rect;

const V1: &[u8] = include_bytes!("../../../tests/fixtures/v1.replay");
/// Of [`Pads`]: every kind of event, at random, for 200 ticks.
const V2: &[u8] = include_bytes!("../../../tests/fixtures/v2.replay");

/// Of [`Walker`], during which `speed.txt` was saved twice.
const V3: &[u8] = include_bytes!("../../../tests/fixtures/v3.replay");

/// Plays `file` to its end, and returns the inputs that it has and those that the game was given.
fn inputs_played<G: Game>(config: Config, file: &[u8]) -> (Session, [Vec<(u64, Event)>; 2]) {
    let mut session = replaying_any::<G>(config, file).unwrap();
    session.run_to_the_end().unwrap();
    let tape = Replay::open("r", file, config.id, &G::bindings()).unwrap();
    let played = session.simulation.replay.borrow().clone();
    assert_eq!(played.ticks, tape.ticks);
    (session, [tape.events, played.events])
}

#[test]
fn a_replay_of_format_1_plays_every_input() {
    let (session, [stored, played]) = inputs_played::<Toy>(CONFIG, V1);
    assert!(stored.len() > 1000 && stored == played);
    let saves = session.simulation.game::<Toy>().saves.0;
    assert!(saves >= 1000, "the stored count was not restored");
}

#[test]
fn an_older_replay_that_differs_warns_plays_on_and_can_be_recorded_anew() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, V1).unwrap();
    LEAK.set(28_000);
    let play = Harness::<Toy>::replay(CONFIG, &file);
    assert_eq!((play.tick().count(), play.problems().len()), (30_000, 1));
    assert!(play.problems()[0].message().contains("older tickquad"));

    let anew = inputs_played::<Toy>(CONFIG, V1).0.simulation.replay_file();
    assert!(anew.starts_with(b"tickquad replay 3\n"));
    std::fs::write(&file, anew).unwrap();
    let again = Harness::<Toy>::replay(CONFIG, &file);
    assert_eq!((again.hash(), again.problems()), (play.hash(), &[][..]));
}

#[test]
fn a_replay_of_format_3_verifies_with_its_own_text_files() {
    let (session, _) = inputs_played::<Walker>(Walker::WITH_SPEED_9, V3);
    let walker = session.simulation.game::<Walker>();
    assert_eq!((walker.x, walker.reloads), (100 + 200 + 300, 2));
}

/// Reads all that format 2 added.
#[derive(serde::Serialize)]
struct Pads {
    name: TextField,
    seen: u64,
}

impl Game for Pads {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }
    fn new(_: &(), _: &mut Tick) -> Self {
        let name = TextField::new(Rect::new(0.0, 0.0, 200.0, 20.0), 12);
        Self { name, seen: 0 }
    }
    fn update(&mut self, _: &(), tick: &mut Tick) {
        self.name.update(tick);
        let (input, failed) = (&tick.input, tick.storage.write_failed());
        let pads = [1, 2, 3, 4].map(|player| {
            [Side::Left, Side::Right]
                .map(|side| (input.stick_of(player, side), input.trigger_of(player, side)))
        });
        self.seen = hash(&(self.seen, pads, input.device() as u8, failed));
    }
    fn draw(&self, _: &(), _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        Some(hash(self))
    }
}

fn play_pads(bytes: &[u8]) -> Result<Session> {
    let mut session = replaying_any::<Pads>(Config::new("pads"), bytes)?;
    session.run_to_the_end()?;
    Ok(session)
}

#[test]
fn a_replay_of_format_2_plays_every_input() {
    let (_, [stored, played]) = inputs_played::<Pads>(Config::new("pads"), V2);
    assert!(stored.len() > 100 && stored == played);
}

/// How many of 400 copies, each with a byte changed and a good checksum, fail and play.
fn mangle(recording: &[u8], plays: impl Fn(&[u8]) -> bool) -> [u32; 2] {
    let (mut rng, mut outcomes) = (Rng::new(1), [0; 2]);
    for _ in 0..400 {
        let mut bytes = recording[..recording.len() - 4].to_vec();
        let at = rng.range(0..bytes.len() as i32) as usize;
        bytes[at] = rng.next_u32() as u8;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        outcomes[usize::from(plays(&bytes))] += 1;
    }
    outcomes
}

#[test]
fn a_mangled_file_with_a_good_checksum_never_panics() {
    let of_keys = mangle(&monkey(300).simulation.replay_file(), |bytes| {
        let session = replaying(CONFIG, bytes);
        session.is_ok_and(|mut session| session.run_to_the_end().is_ok())
    });
    let pads = play_pads(V2).unwrap().simulation.replay_file();
    let of_pads = mangle(&pads, |bytes| play_pads(bytes).is_ok());
    let of_texts = mangle(V3, |bytes| {
        let session = replaying_any::<Walker>(Walker::WITH_SPEED_9, bytes);
        session.is_ok_and(|mut session| session.run_to_the_end().is_ok())
    });
    for [failed, played] in [of_keys, of_pads, of_texts] {
        assert!(failed > 100 && played > 0, "{failed} and {played}");
    }
}
