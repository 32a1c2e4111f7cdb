//! Where a run begins: at `Game::new`, or at a checkpoint of its tape.

use super::carry;
use super::hooks::{CAN_CARRY, State};
use super::loaded::Loaded;
use super::shelf::Shelf;
use crate::game::{Requests, Tick};
use std::cell::RefCell;
use std::rc::Rc;
use tickquad_base::rng::Rng;
use tickquad_record::input::Input;
use tickquad_record::replay::{CHECK_EVERY, Checkpoint, Replay, Start};
use tickquad_record::storage::{Settings, Storage};
use tickquad_sound::Audio;
use tickquad_tools::Remark;

pub(super) struct Begun {
    pub loaded: Rc<Loaded>,
    pub state: Box<dyn State>,
    pub tick: Tick,
    pub remark: Option<Remark>,
}

/// Begins at the last of `checkpoints` that can be read, or else as `tape` did. It starts
/// `recording` over.
pub(super) fn begin(
    shelf: &mut Shelf,
    tape: &Replay,
    checkpoints: &[Checkpoint],
    recording: &RefCell<Replay>,
) -> Begun {
    let mut unread = None;
    for checkpoint in checkpoints.iter().rev().filter(|_| CAN_CARRY) {
        match land(shelf, tape, checkpoint, recording) {
            Ok(begun) => {
                let remark = unread.or(begun.remark);
                return Begun { remark, ..begun };
            }
            Err(why) => _ = unread.get_or_insert(Remark::Unread(why)),
        }
    }
    let loaded = shelf.fetch(&tape.editions);
    recording.replace(Replay {
        editions: Vec::from_iter(tape.editions.first().cloned()),
        ..empty_recording(&loaded, tape)
    });
    let (state, tick) = new_game(&loaded, tape);
    Begun {
        loaded,
        state,
        tick,
        remark: unread,
    }
}

/// Begins at one checkpoint. If that cannot be read, `recording` stays as it is.
pub(super) fn land(
    shelf: &mut Shelf,
    tape: &Replay,
    checkpoint: &Checkpoint,
    recording: &RefCell<Replay>,
) -> Result<Begun, String> {
    let had = checkpoint.editions.max(1).min(tape.editions.len());
    let loaded = shelf.fetch(&tape.editions[had.saturating_sub(1)..]);
    let (fresh, mut tick) = (new_game(&loaded, tape).0, first_tick(&loaded, &tape.start));
    let (state, zeroed) = carry::arrive(checkpoint, tape, &loaded, &*fresh, &mut tick)?;
    let mut past = tape.until(checkpoint.tick);
    past.checks.resize((past.ticks / CHECK_EVERY) as usize, 0);
    recording.replace(Replay {
        editions: tape.editions[..had].to_vec(),
        checkpoints: past.checkpoints,
        ticks: past.ticks,
        events: past.events,
        checks: past.checks,
        ..empty_recording(&loaded, tape)
    });
    Ok(Begun {
        loaded,
        state,
        tick,
        remark: (!zeroed.is_empty()).then_some(Remark::Zeroed(zeroed)),
    })
}

fn empty_recording(loaded: &Loaded, tape: &Replay) -> Replay {
    let bindings = (loaded.hooks.bindings)();
    Replay {
        game: loaded.config.id.into(),
        start: tape.start.clone(),
        actions: bindings.actions().map(|a| a.to_string()).collect(),
        assets: loaded.checksums.clone(),
        ..Replay::default()
    }
}

/// Calls `Game::new` as `tape` did.
fn new_game(loaded: &Loaded, tape: &Replay) -> (Box<dyn State>, Tick) {
    let mut tick = first_tick(loaded, &tape.start);
    let state = match &tape.start.run {
        Some(code) => (loaded.hooks.watch)(&*loaded.data, code, &tick),
        None => (loaded.hooks.new)(&*loaded.data, &mut tick),
    };
    (state, tick)
}

fn first_tick(loaded: &Loaded, start: &Start) -> Tick {
    let mut storage = Storage::holding(&start.storage);
    let settings = Settings::load(&mut storage, (loaded.hooks.bindings)());
    let (mut config, tick_rate) = (loaded.config, start.tick_rate);
    config.tick_rate = tick_rate;
    Tick {
        input: Input::new(settings.bindings(), tick_rate),
        rng: Rng::new(start.seed),
        audio: Audio::new(tick_rate),
        storage,
        settings,
        style: loaded.style.clone(),
        config,
        count: 0,
        world_ticks: 0,
        can_quit: start.can_quit,
        today: start.today,
        letters: Vec::new(),
        requests: Requests::default(),
    }
}
