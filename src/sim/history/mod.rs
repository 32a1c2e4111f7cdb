//! Going back in time and forward again: both are the recorded input, run fast from a snapshot.

mod editions;
mod snapshots;

pub(crate) use editions::{Edition, Texts};

use crate::game::Game;
use crate::sim::{Loaded, Simulation};
use editions::Editions;
use snapshots::Snapshots;
use std::rc::Rc;
use tickquad_record::replay::{CHECK_EVERY, Replay};

/// A run, and the means to put its simulation at any tick of it.
///
/// The simulation's own replay always ends where the simulation is, so that a recording or a
/// crash report leads to what is on the screen.
pub(crate) struct History<G: Game> {
    pub editions: Editions<G>,
    snapshots: Snapshots<G>,
    /// The input of the whole run, from the first step back until someone plays on.
    tape: Option<Rc<Replay>>,
    /// The replay's hashes up to the latest snapshot at least, for a jump forward.
    checks: Vec<u32>,
}

impl<G: Game> History<G> {
    pub fn new(simulation: &Simulation<G>) -> Self {
        Self {
            editions: Editions::new(&simulation.loaded),
            snapshots: Snapshots::new(),
            tape: None,
            checks: Vec::new(),
        }
    }

    pub fn tape(&self) -> Option<&Rc<Replay>> {
        self.tape.as_ref()
    }

    /// Gives the run a future: `tape` begins with what has been played so far.
    pub fn insert(&mut self, tape: Rc<Replay>) {
        self.tape = Some(tape);
    }

    /// How many ticks the run has.
    pub fn end(&self, simulation: &Simulation<G>) -> u64 {
        (self.tape.as_ref()).map_or(simulation.tick.count, |tape| tape.ticks)
    }

    /// Call it after each tick that is played live.
    pub fn after_tick(&mut self, simulation: &Simulation<G>) {
        self.snapshots.offer(simulation, true);
    }

    /// Keeps a snapshot from which `tick` is one step away, in place of the last so kept.
    pub fn pin(&mut self, tick: u64) {
        self.snapshots.pin(tick.saturating_sub(1));
    }

    /// Jumps to the nearest state that [`step`](Self::step) leads from to `goal`. That is before
    /// `goal` where it can be, so that the caller sees what the last tick changed.
    pub fn approach(&mut self, simulation: &mut Simulation<G>, goal: u64) {
        let now = simulation.tick.count;
        if now > goal || self.snapshots.latest_before(goal) > Some(now) {
            self.restore_before(simulation, goal);
        }
    }

    /// Plays one tick of the tape, on the way to `goal`. It saves nothing.
    pub fn step(&mut self, simulation: &mut Simulation<G>, goal: u64) {
        let now = simulation.tick.count;
        let events = Vec::from_iter(self.tape.iter().flat_map(|tape| tape.events_at(now)));
        simulation.step(&events);
        let effects = std::mem::take(&mut simulation.tick.audio.effects);
        self.snapshots
            .offer(simulation, goal < now + snapshots::NEAR);
        self.editions.apply_due(simulation);
        simulation.discard_requests();
        simulation.tick.audio.effects = effects;
    }

    /// Forgets what came after this tick. Play goes on with today's files.
    pub fn play_on(&mut self, simulation: &mut Simulation<G>) {
        self.tape = None;
        self.snapshots.forget_after(simulation.tick.count);
        if !self.editions.is_up_to_date() {
            self.edit_now(simulation);
        }
    }

    /// Takes `loaded` as today's files. One of the two `edit` calls must follow.
    pub fn reloaded(&mut self, simulation: &Simulation<G>, loaded: Loaded<G>) {
        self.editions.set_today(&simulation.loaded, loaded);
    }

    /// Has today's files apply from this tick on.
    pub fn edit_now(&mut self, simulation: &mut Simulation<G>) {
        self.snapshots.forget_after(simulation.tick.count);
        self.editions.edit_now(simulation);
    }

    /// Has today's files apply from `tick` on, and leaves the simulation no later than that.
    pub fn edit_from(&mut self, simulation: &mut Simulation<G>, tick: u64) {
        self.snapshots.forget_after(tick);
        self.editions.edit_from(tick);
        self.restore_before(simulation, tick);
    }

    /// Goes to the latest snapshot before `goal`, or to the start.
    pub fn restore_before(&mut self, simulation: &mut Simulation<G>, goal: u64) {
        let played = simulation.replay.borrow();
        let tape = self.tape.get_or_insert_with(|| Rc::new(played.clone()));
        let known = played.checks.len();
        self.checks.resize(self.checks.len().max(known), 0);
        self.checks[..known].copy_from_slice(&played.checks);
        drop(played);

        let snapshot = self.snapshots.copy_before(goal);
        let (from, to) = (
            simulation.tick.count,
            snapshot.as_ref().map_or(0, |(_, tick)| tick.count),
        );
        self.editions.go_to(simulation, to);
        simulation.go_back(snapshot);

        let mut replay = simulation.replay.borrow_mut();
        if to == 0 {
            replay.assets = simulation.loaded.checksums.clone();
        } else if to > from {
            let index = |tick| tape.events.partition_point(|&(at, _)| at < tick);
            replay.events.extend(&tape.events[index(from)..index(to)]);
            replay.checks = self.checks[..(to / CHECK_EVERY) as usize].to_vec();
        }
        drop(replay);
        self.editions.apply_due(simulation);
        simulation.discard_requests();
    }
}
