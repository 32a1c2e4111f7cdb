//! Each format's fixture plays for ever, and no change to one can crash the reader.

use super::*;
use crate::ui::TextField;
use macroquad::prelude::Rect;

const V1: &[u8] = include_bytes!("../../../tests/fixtures/v1.replay");
/// Of [`Pads`]: every kind of event, at random, for 200 ticks.
const V2: &[u8] = include_bytes!("../../../tests/fixtures/v2.replay");

/// It clicks beside the volume bars, wraps them, binds Escape and double-clicks.
#[test]
fn a_replay_of_format_1_still_meets_the_old_faults_of_the_screens() {
    let replay = include_bytes!("../../../tests/fixtures/v1-screens.replay");
    let mut session = replaying(CONFIG, replay).unwrap();
    session.run_to_the_end().unwrap();
    assert_eq!(session.simulation.hash(), 0xdea93a4b78c523b0);
}

#[test]
fn a_replay_of_format_1_still_plays() {
    let mut session = replaying(CONFIG, V1).unwrap();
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
    let fixture = include_bytes!("../../../tests/fixtures/v1-zero.replay");
    let mut session = replaying_any::<Zero>(Config::new("zero"), fixture).unwrap();
    session.run_to_the_end().unwrap();
    assert_eq!(session.simulation.tick.count, 130);
    assert_eq!(hash(&-0.0), hash(&0.0), "the old rule outlived the replay");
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

fn play_pads(bytes: &[u8]) -> Result<Session<Pads>> {
    let mut session = replaying_any(Config::new("pads"), bytes)?;
    session.run_to_the_end()?;
    Ok(session)
}

#[test]
fn a_replay_of_format_2_still_plays() {
    let simulation = play_pads(V2).unwrap().simulation;
    assert_eq!(
        (simulation.tick.count, simulation.hash()),
        (200, 0xa908222da4fc2b48)
    );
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
    let of_keys = mangle(&monkey(300).simulation.recording(), |bytes| {
        let session = replaying(CONFIG, bytes);
        session.is_ok_and(|mut session| session.run_to_the_end().is_ok())
    });
    let of_pads = mangle(V2, |bytes| play_pads(bytes).is_ok());
    for [failed, played] in [of_keys, of_pads] {
        assert!(failed > 100 && played > 0, "{failed} and {played}");
    }
}
