//! A game stepped tick by tick, with no window, recording as it goes.

use super::hooks::{CAN_CARRY, State, typed};
use super::loaded::Loaded;
use super::shelf::Shelf;
use super::start::{Begun, begin, land};
use crate::game::{Frame, Game, Requests, Tick};
use crate::time::FixedLoop;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tickquad_base::hash::hash;
use tickquad_base::platform;
use tickquad_graphics::Canvas;
use tickquad_record::input::{Claims, Event};
use tickquad_record::replay::{CHECK_EVERY, Edition, Replay};
use tickquad_record::storage::Problem;
use tickquad_tools::Remark;

pub(crate) struct Simulation {
    pub(super) state: Box<dyn State>,
    pub tick: Tick,
    /// The data that the game has now, which is on the `shelf` too.
    pub loaded: Rc<Loaded>,
    pub shelf: Shelf,
    /// Shared with the panic hook, and so never borrowed while the game's code runs.
    pub replay: Rc<RefCell<Replay>>,
    /// What the author should know about the last checkpoint.
    pub remark: Option<Remark>,
    /// Kept so that a tick need not allocate.
    spare_events: Vec<Event>,
}

impl Simulation {
    /// Starts the game where `tape` begins, recording into `replay`.
    pub fn new(today: Loaded, tape: &Replay, replay: Rc<RefCell<Replay>>) -> Self {
        let mut shelf = Shelf::new(today);
        let begun = begin(&mut shelf, tape, &tape.checkpoints, &replay);
        let mut simulation = Self {
            state: begun.state,
            tick: begun.tick,
            loaded: begun.loaded,
            remark: begun.remark,
            shelf,
            replay,
            spare_events: Vec::new(),
        };
        simulation.reload_if_due(&tape.editions);
        simulation
    }

    pub(super) fn take_up(&mut self, begun: Begun) {
        (self.state, self.tick) = (begun.state, begun.tick);
        (self.loaded, self.remark) = (begun.loaded, begun.remark);
    }

    pub fn game<G: Game>(&self) -> &G {
        typed(&*self.state)
    }

    pub fn game_mut<G: Game>(&mut self) -> &mut G {
        let state: &mut dyn Any = &mut *self.state;
        state.downcast_mut().expect("a run has one game")
    }

    pub fn data<G: Game>(&self) -> &G::Data {
        typed(&*self.loaded.data)
    }

    /// Runs one tick.
    pub fn step(&mut self, events: &[Event]) {
        let count = self.tick.count;
        // Recorded before `update`, so that the replay of a panic includes the fatal tick.
        let mut replay = self.replay.borrow_mut();
        replay
            .events
            .extend(events.iter().map(|&event| (count, event)));
        replay.ticks = count + 1;
        let tick = &mut self.tick;
        if tick.storage.begin_tick(events, &replay.start.arrivals) {
            tick.settings.follow_changes_elsewhere(&mut tick.storage);
        }
        tick.open_mail(events, &replay.start.mail);
        drop(replay);

        tick.input.advance(events);
        tick.requests = Requests::default();
        tick.audio.begin_tick();
        self.state.update(&*self.loaded.data, tick);
        tick.settings.save_if_changed(&mut tick.storage);
        tick.audio.end_tick();
        tick.count += 1;
        tick.world_ticks += u64::from(!tick.requests.hold_still);

        if self.tick.count.is_multiple_of(CHECK_EVERY) {
            let check = self.hash() as u32;
            self.replay.borrow_mut().checks.push(check);
        }
    }

    /// Runs the next tick of `tape`, and then the reloads that followed it.
    pub fn step_along(&mut self, tape: &Replay) {
        let mut events = std::mem::take(&mut self.spare_events);
        events.clear();
        // A run along a tape has recorded just those of its events that came before.
        let played = self.replay.borrow().events.len();
        events.extend(tape.events_near(self.tick.count, played));
        self.step(&events);
        self.spare_events = events;
        if CAN_CARRY && !tape.checkpoints.is_empty() {
            self.land_if_due(tape);
        }
        self.reload_if_due(&tape.editions);
    }

    fn land_if_due(&mut self, tape: &Replay) {
        let (count, mut checkpoints) = (self.tick.count, tape.checkpoints.iter());
        let Some(checkpoint) = checkpoints.find(|it| it.tick == count) else {
            return;
        };
        let checks = self.replay.borrow().checks.clone();
        if let Ok(begun) = land(&mut self.shelf, tape, checkpoint, &self.replay) {
            self.take_up(begun);
            self.replay.borrow_mut().checks = checks;
        }
    }

    /// Gives the game each of `editions` that has begun by now and is not yet in the recording.
    pub fn reload_if_due(&mut self, editions: &[Edition]) {
        loop {
            let next = self.replay.borrow().editions.len();
            if (editions.get(next)).is_none_or(|edition| edition.from > self.tick.count) {
                return;
            }
            self.replay.borrow_mut().editions = editions[..=next].to_vec();
            self.loaded = self.shelf.fetch(&editions[next..]);
            self.tick.style = self.loaded.style.clone();
            self.state.reloaded(&*self.loaded.data, &mut self.tick);
        }
    }

    /// Drops the saves that were asked for, and returns the storage's problems.
    pub fn discard_requests(&mut self) -> Vec<Problem> {
        if !self.tick.storage.has_requests() {
            return Vec::new();
        }
        self.tick.storage.take_changes();
        self.tick.storage.take_problems()
    }

    pub fn hash(&self) -> u64 {
        // Not the storage's text: a saved `HashMap` is written in any order.
        let (tick, settings) = (&self.tick, &self.tick.settings);
        let volumes = (settings.music_volume(), settings.effects_volume());
        hash(&(self.state.hash(), tick.count, &tick.rng, volumes))
    }

    /// Whether the game has a `hash` hook.
    pub fn hashes_state(&self) -> bool {
        self.state.hash().is_some()
    }

    /// The replay so far, as a file.
    pub fn replay_file(&self) -> Vec<u8> {
        let last_hash = Some(self.hash());
        let mut replay = self.replay.borrow_mut();
        replay.last_hash = last_hash;
        let file = replay.encode();
        replay.last_hash = None; // play goes on
        file
    }

    /// The frame at `alpha` of the last tick.
    pub fn frame<'a>(&'a self, canvas: Canvas, alpha: f32, claims: &'a Cell<Claims>) -> Frame<'a> {
        let tick = &self.tick;
        let frame = Frame {
            alpha,
            ticks: tick.count,
            world_ticks: tick.world_ticks,
            time: FixedLoop::new(tick.config.tick_rate).time_of(tick.world_ticks),
            delta: tick.delta(),
            canvas,
            pointer: tick.input.pointer(),
            device: tick.input.device(),
            seats: tick.input.seats,
            font: tick.font(),
            style: tick.style(),
            settings: &tick.settings,
            title: tick.config.title,
            fullscreen: platform::is_fullscreen(),
            debug: false,
            claims,
        };
        if tick.requests.hold_still {
            frame.at_rest()
        } else {
            frame
        }
    }

    pub fn draw(&self, frame: &Frame) {
        frame.canvas.reset();
        self.state.draw(&*self.loaded.data, frame);
    }
}
