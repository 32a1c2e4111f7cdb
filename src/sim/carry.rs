//! A simulation's state as a checkpoint, and back.

use super::hooks::State;
use super::loaded::Loaded;
use crate::game::Tick;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tickquad_base::hash::Tree;
use tickquad_base::rng::Rng;
use tickquad_base::time::Date;
use tickquad_record::input::Seats;
use tickquad_record::replay::{Checkpoint, Replay};
use tickquad_record::storage::{Settings, Storage};
use tickquad_sound::CarriedAudio;

/// What lasts in a `Tick`, and follows neither from the events nor from the storage.
#[derive(Serialize, Deserialize)]
struct Surroundings {
    rng: Rng,
    audio: CarriedAudio,
    seats: Seats,
    world_ticks: u64,
    today: Date,
    hold_still: bool,
}

pub(super) fn checkpoint(state: Rc<Tree>, tick: &Tick, editions: usize) -> Checkpoint {
    // Every field is named, so that a new one cannot be forgotten here.
    let Tick {
        input,
        rng,
        audio,
        storage,
        count,
        world_ticks,
        today,
        requests,
        // These come from the storage, the game's files or the replay's start, or last one tick.
        settings: _,
        style: _,
        config: _,
        can_quit: _,
        letters: _,
    } = tick;
    let surroundings = Surroundings {
        rng: rng.clone(),
        audio: CarriedAudio::of(audio),
        seats: input.seats,
        world_ticks: *world_ticks,
        today: *today,
        hold_still: requests.hold_still,
    };
    Checkpoint {
        tick: *count,
        editions,
        storage: storage.held(),
        state,
        surroundings: Tree::of(&surroundings).expect("it is plain data").into(),
    }
}

/// Moves `tick`, which is as it was before `Game::new`, to `checkpoint`. Returns the state there,
/// and its fields that are new and zero.
pub(super) fn arrive(
    checkpoint: &Checkpoint,
    tape: &Replay,
    loaded: &Loaded,
    fresh: &dyn State,
    tick: &mut Tick,
) -> Result<(Box<dyn State>, Vec<String>), String> {
    let read = fresh.read(&checkpoint.state, &*loaded.data)?;
    let around: Surroundings = (checkpoint.surroundings.read()).map_err(|it| it.to_string())?;

    // Input is worked out again, since the new code may have other actions. That is quick.
    let (mut events, mut played) = (Vec::new(), 0);
    for count in 0..checkpoint.tick {
        events.clear();
        while let Some(&(_, event)) = tape.events.get(played).filter(|it| it.0 == count) {
            events.push(event);
            played += 1;
        }
        tick.input.advance(&events);
    }
    let bindings = (loaded.hooks.bindings)();
    if bindings.has_seats() {
        tick.input.seats = around.seats;
    }
    tick.storage = Storage::resuming(&checkpoint.storage);
    tick.settings = Settings::load(&mut tick.storage, bindings);
    tick.audio = around.audio.unpack(tick.config.tick_rate, &loaded.sounds);
    (tick.count, tick.world_ticks) = (checkpoint.tick, around.world_ticks);
    (tick.rng, tick.today) = (around.rng, around.today);
    tick.requests.hold_still = around.hold_still;
    Ok(read)
}
