//! A game stepped tick by tick, with no window, recording as it goes.

use super::Loaded;
use crate::game::{Game, Requests, Tick};
use std::cell::RefCell;
use std::rc::Rc;
use tickquad_base::config::Config;
use tickquad_base::error::Error;
use tickquad_base::hash::{as_in_format, hash};
use tickquad_base::rng::Rng;
use tickquad_record::input::{Event, Input};
use tickquad_record::replay::{CHECK_EVERY, Replay, Start};
use tickquad_record::storage::{Settings, Storage};
use tickquad_sound::Audio;

pub(crate) struct Simulation<G: Game> {
    pub game: G,
    pub tick: Tick,
    pub loaded: Loaded<G>,
    /// Shared with the panic hook, and so never borrowed while the game's code runs.
    pub replay: Rc<RefCell<Replay>>,
}

impl<G: Game> Simulation<G> {
    /// Starts the game, recording into `replay`.
    pub fn new(
        config: &Config,
        loaded: Loaded<G>,
        start: Start,
        replay: Rc<RefCell<Replay>>,
    ) -> Self {
        let mut tick = first_tick(config, &loaded, &start);
        replay.replace(Replay {
            game: config.id.into(),
            start,
            actions: G::bindings().actions().map(|a| a.to_string()).collect(),
            assets: loaded.checksums.clone(),
            ..Replay::default()
        });
        let game = as_in_format(tick.format, || G::new(&loaded.data, &mut tick));
        Self {
            game,
            tick,
            loaded,
            replay,
        }
    }

    /// Runs one tick.
    pub fn step(&mut self, events: &[Event]) {
        let count = self.tick.count;
        // Recorded before `update`, so that the replay of a panic includes the fatal tick.
        let mut replay = self.replay.borrow_mut();
        let recorded = replay.events.len();
        replay
            .events
            .extend(events.iter().map(|&event| (count, event)));
        replay.ticks = count + 1;
        drop(replay);

        let tick = &mut self.tick;
        tick.input.advance(events);
        tick.requests = Requests::default();
        tick.storage
            .begin_tick(events.contains(&Event::WriteFailed));
        as_in_format(tick.format, || self.game.update(&self.loaded.data, tick));
        tick.input.end_tick();
        tick.settings.save_if_changed(&mut tick.storage);
        tick.audio.end_tick();
        tick.count += 1;
        tick.world_ticks += u64::from(!tick.requests.hold_still);

        let check = (self.tick.count.is_multiple_of(CHECK_EVERY)).then(|| self.hash() as u32);
        let mut replay = self.replay.borrow_mut();
        replay.checks.extend(check);
        replay.events.truncate(recorded);
        let kept = events
            .iter()
            .filter(|&&event| self.tick.input.mattered(event));
        replay.events.extend(kept.map(|&event| (count, event)));
    }

    /// Drops the sounds and saves that were asked for, and returns the storage's problems.
    pub fn discard_requests(&mut self) -> Vec<Error> {
        self.tick.audio.effects.clear();
        self.tick.storage.write_to(None);
        self.tick.storage.take_problems()
    }

    pub fn hash(&self) -> u64 {
        // Not the storage's text: a saved `HashMap` is written in any order.
        let Tick {
            count,
            rng,
            settings,
            ..
        } = &self.tick;
        let volumes = (settings.music_volume(), settings.effects_volume());
        as_in_format(self.tick.format, || {
            hash(&(self.game.hash(), count, rng, volumes))
        })
    }

    /// The replay so far, as a file.
    pub fn recording(&self) -> Vec<u8> {
        let last_hash = Some(self.hash());
        let mut replay = self.replay.borrow_mut();
        replay.last_hash = last_hash;
        let file = replay.encode();
        replay.last_hash = None; // play goes on
        file
    }

    /// Goes back to an earlier state or, given none, to the start.
    #[cfg(any(debug_assertions, not(target_arch = "wasm32")))]
    pub fn go_back(&mut self, to: Option<(G, Tick)>) {
        (self.game, self.tick) = to.unwrap_or_else(|| {
            let start = self.replay.borrow().start.clone();
            let mut tick = first_tick(&self.tick.config, &self.loaded, &start);
            let game = as_in_format(tick.format, || G::new(&self.loaded.data, &mut tick));
            (game, tick)
        });
        self.tick.style = self.loaded.style.clone();
        self.replay.borrow_mut().truncate(self.tick.count);
    }
}

fn first_tick<G: Game>(config: &Config, loaded: &Loaded<G>, start: &Start) -> Tick {
    let mut storage = Storage::holding(&start.storage);
    let settings = Settings::load(&mut storage, G::bindings());
    let (mut config, tick_rate) = (*config, start.tick_rate);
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
        format: start.format,
        requests: Requests::default(),
    }
}
