//! What replays hold of sticks, devices and typing.

use crate::game::{Frame, Game, Tick};
use crate::sim::{Hooks, Loaded, Simulation};
use crate::ui::TextField;
use macroquad::prelude::{KeyCode, MouseButton, Rect, Vec2};
use tickquad_base::assets::Assets;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_base::rng::Rng;
use tickquad_record::input::*;
use tickquad_record::monkey::Monkey;
use tickquad_record::replay::{Replay, Start};

const CONFIG: Config = Config::new("reader");

// How a `Reader` gets at its input.
const NOT_AT_ALL: u8 = 0;
const ALWAYS: u8 = 1;
const NOW_AND_THEN: u8 = 2;
const FROM_A_CLONE: u8 = 3;
const A_TICK_LATE: u8 = 4;
const IN_A_FIELD: u8 = 5;
const ONCE: u8 = 6;

#[derive(Clone)]
struct Reader<const HOW: u8> {
    /// Of all that it has read.
    hash: u64,
    kept: Option<Input>,
    field: TextField,
}

impl<const HOW: u8> Reader<HOW> {
    fn read(&mut self, input: &Input) {
        let analog = [1, 2].map(|player| {
            [Side::Left, Side::Right]
                .map(|side| (input.stick_of(player, side), input.trigger_of(player, side)))
        });
        let control = input.control().map(Control::name);
        self.hash =
            tickquad_base::hash::hash(&(self.hash, analog, input.device(), input.text(), control));
    }
}

impl<const HOW: u8> Game for Reader<HOW> {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(_: &(), _: &mut Tick) -> Self {
        Self {
            hash: 0,
            kept: None,
            field: TextField::new(Rect::default(), 8),
        }
    }

    fn bindings() -> Bindings {
        Bindings::two_players()
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        let clone = tick.input.clone();
        match HOW {
            ALWAYS => self.read(&tick.input),
            NOW_AND_THEN if tick.rng.chance(0.05) => self.read(&tick.input),
            ONCE if tick.count() == 0 => self.read(&tick.input),
            FROM_A_CLONE => self.read(&clone),
            A_TICK_LATE => self
                .kept
                .replace(clone)
                .iter()
                .for_each(|old| self.read(old)),
            IN_A_FIELD => {
                self.field.update(tick);
                self.read(&clone);
            }
            _ => {}
        }
    }

    fn draw(&self, _: &(), _: &Frame) {}

    fn hash(&self) -> Option<u64> {
        Some(tickquad_base::hash::hash(&(self.hash, &self.field)))
    }
}

fn start<const HOW: u8>() -> Simulation {
    let start = Start {
        tick_rate: 60,
        ..Start::default()
    };
    let loaded = Loaded::load_now(Hooks::of::<Reader<HOW>>(), &CONFIG).unwrap();
    Simulation::new(loaded, &Replay::new(start), Default::default())
}

fn monkey<const HOW: u8>(ticks: u32) -> Simulation {
    let mut simulation = start::<HOW>();
    let mut monkey = Monkey::new(1, &Bindings::two_players(), CONFIG.size());
    for _ in 0..ticks {
        let mut events = Vec::new();
        monkey.play(&simulation.tick.input, &mut events);
        simulation.step(&events);
    }
    simulation
}

/// The hash that a replay ends with, and the one that it should.
fn play<const HOW: u8>(bytes: &[u8]) -> Result<(Option<u64>, Option<u64>)> {
    let (mut replay, mut simulation) = (Replay::decode("r", bytes)?, start::<HOW>());
    replay.adapt_to(&Bindings::two_players());
    for tick in 0..replay.ticks {
        simulation.step(&Vec::from_iter(replay.events_at(tick)));
    }
    Ok((Some(simulation.hash()), replay.last_hash))
}

fn replays<const HOW: u8>() -> bool {
    let (ours, theirs) = play::<HOW>(&monkey::<HOW>(3000).replay_file()).unwrap();
    ours == theirs
}

#[test]
fn whatever_was_read_replays_however_it_was_read() {
    assert!(replays::<ALWAYS>());
    assert!(replays::<NOW_AND_THEN>());
    assert!(replays::<FROM_A_CLONE>());
    assert!(replays::<A_TICK_LATE>());
    assert!(replays::<IN_A_FIELD>());
}

/// Plays a minute at the keys: ten presses a second, each also typed, and key repeat at 30.
fn type_for_a_minute<const HOW: u8>() -> Replay {
    let (mut simulation, mut latch) = (start::<HOW>(), Latch::default());
    let w = Control::Key(KeyCode::W);
    for tick in 0..60 * 60 {
        if tick % 6 == 1 || tick % 6 == 5 {
            latch.set(&Bindings::two_players(), Source::Desk, w, tick % 6 == 1);
        }
        if tick % 2 == 1 {
            latch.push(Event::Char('w'));
        }
        let mut events = Vec::new();
        latch.take(&simulation.tick.input, &mut events);
        simulation.step(&events);
    }
    simulation.replay.take()
}

/// How many letters and controls a replay holds.
fn typing_in(replay: Replay) -> [usize; 2] {
    let count = |is: fn(Event) -> bool| replay.events.iter().filter(|it| is(it.1)).count();
    let letters = count(|event| matches!(event, Event::Char(_)));
    [letters, count(|event| matches!(event, Event::Control(_)))]
}

#[test]
fn typing_is_given_and_recorded_only_while_the_game_asks_for_it() {
    assert_eq!(typing_in(type_for_a_minute::<NOT_AT_ALL>()), [0, 0]);
    assert_eq!(typing_in(type_for_a_minute::<ONCE>()), [1, 1]);
    assert_eq!(typing_in(type_for_a_minute::<ALWAYS>()), [1800, 600]);
    assert_eq!(typing_in(type_for_a_minute::<FROM_A_CLONE>()), [1800, 600]);
}

#[test]
fn an_hour_of_busy_keyboard_play_is_160_kb() {
    let minute = type_for_a_minute::<NOT_AT_ALL>();
    let mut idle = minute.clone();
    (idle.events, idle.checks) = Default::default();
    let size = minute.encode().len() - idle.encode().len();
    assert_eq!(size * 60, 158_400);
}

#[test]
fn the_monkey_leaves_alone_the_sticks_that_nobody_reads() {
    let replay = monkey::<NOT_AT_ALL>(3000).replay.take();
    let is_stick = |(_, event): &(u64, Event)| matches!(event, Event::Analog(..));
    assert!(replay.events.len() > 100 && !replay.events.iter().any(is_stick));
}

#[test]
fn escape_and_a_cancelled_click_are_in_the_file() {
    let mut simulation = start::<NOT_AT_ALL>();
    simulation.step(&[Event::Escape, Event::ClickCancelled]);
    let replay = Replay::decode("r", &simulation.replay_file()).unwrap();
    assert_eq!(
        replay.events,
        [(0, Event::Escape), (0, Event::ClickCancelled)]
    );
}

#[test]
fn an_hour_in_which_a_whole_pad_never_rests_is_under_2_mb() {
    let (mut rng, mut replay) = (Rng::new(1), Replay::default());
    let mut simulation = start::<ALWAYS>();
    let mut latch = Latch::default();
    let minute = 60 * 60;
    for _ in 0..minute {
        let (mut pad, mut events) = (Pad::default(), Vec::new());
        for side in [Side::Left, Side::Right] {
            pad.analog
                .set_stick(side, Vec2::from_angle(rng.between(0.0, 7.0)));
            pad.analog.set_trigger(side, rng.between(0.1, 1.0));
        }
        latch.set_pad(&Bindings::two_players(), Source::Pad(0), pad);
        latch.take(&simulation.tick.input, &mut events);
        simulation.step(&events);
    }
    let without = replay.encode().len();
    replay.events = simulation.replay.borrow().events.clone();
    assert_eq!((replay.encode().len() - without) * 60, 1_728_000);
}

#[test]
fn mangled_sticks_devices_and_edits_never_panic() {
    let (recording, mut rng) = (monkey::<IN_A_FIELD>(120).replay_file(), Rng::new(1));
    let whole = &recording[..recording.len() - 4];
    let mut line_ends = (0..).zip(whole).filter(|&(_, &byte)| byte == b'\n');
    let (body, _) = line_ends.nth(1).unwrap();
    let mut outcomes = [0; 2];
    for _ in 0..400 {
        let mut bytes = whole.to_vec();
        for _ in 0..rng.range(1..4) {
            let at = rng.range(body + 1..bytes.len() as i32) as usize;
            let byte = [140, 141, 192, 255, rng.next_u32() as u8][rng.range(0..5) as usize];
            match rng.range(0..8) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, byte),
                _ => bytes[at] = byte,
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        outcomes[usize::from(play::<IN_A_FIELD>(&bytes).is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}

#[test]
fn a_mangled_stick_stays_in_range() {
    let analog = Analog::read(15, &mut &[128, 127, 255, 0, 0, 255][..]).unwrap();
    assert!(analog.stick(Side::Left).length() < 1.000_001);
    assert_eq!(analog.trigger(Side::Right), 1.0);
}

#[test]
fn the_numbers_in_replays_do_not_shift() {
    let number = |control| Control::all().position(|other| other == control).unwrap();
    let controls = [
        Control::Key(KeyCode::RightSuper),
        Control::Mouse(MouseButton::Left),
        Control::Pad(Button::South),
        Control::Pad(Button::RightStickDown),
    ];
    assert_eq!(controls.map(number), [120, 121, 124, 148]);
    assert_eq!(DEVICES.map(|device| device as u8), [0, 1, 2, 3]);
    assert_eq!(EDITS.map(|edit| edit as u8), [0, 1, 2, 3, 4, 5, 6, 7]);
}
