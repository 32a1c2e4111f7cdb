//! A simulation as the tools see it.

use super::carry;
use super::hooks::{State, typed};
use super::shelf::Shelf;
use super::simulation::Simulation;
use super::start::begin;
use crate::game::Tick;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tickquad_base::assets::{Assets, Patch};
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::hash::{Tree, hash, tree_of};
use tickquad_graphics::Canvas;
use tickquad_record::input::Bindings;
use tickquad_record::replay::{Checkpoint, Edition, Replay};
use tickquad_record::trace::Traced;
use tickquad_sound::Audio;
use tickquad_tools::{Kept, Remark, Run, Snapshot};

/// What a [`Snapshot`] holds.
struct Moment {
    state: Copied,
    tick: Tick,
    /// How many editions the game had been given.
    editions: usize,
}

enum Copied {
    Cloned(Box<dyn State>),
    /// For a game that has the `resume` hook, but no `snapshot`.
    Written(Rc<Tree>),
}

impl Kept for Moment {
    fn checkpoint(&self) -> Option<Result<Checkpoint, String>> {
        let tree = match &self.state {
            Copied::Cloned(state) => state.is_carried().then(|| state.write().map(Rc::new))?,
            Copied::Written(tree) => Ok(tree.clone()),
        };
        Some(tree.map(|tree| carry::checkpoint(tree, &self.tick, self.editions)))
    }
}

impl Simulation {
    /// Returns `None` if the state cannot be had again.
    fn go_to(&mut self, moment: &Moment, tape: &Replay) -> Option<()> {
        let had = moment.editions.min(tape.editions.len());
        let loaded = self.shelf.fetch(&tape.editions[had.saturating_sub(1)..]);
        self.state = match &moment.state {
            Copied::Cloned(state) => state.snapshot()?,
            Copied::Written(tree) => self.state.read(tree, &*loaded.data).ok()?.0,
        };
        let mut replay = self.replay.borrow_mut();
        *replay = Replay {
            assets: std::mem::take(&mut replay.assets),
            editions: tape.editions[..had].to_vec(),
            ..tape.until(moment.tick.count)
        };
        (self.loaded, self.tick) = (loaded, moment.tick.clone());
        self.tick.style = self.loaded.style.clone();
        Some(())
    }
}

impl Run for Simulation {
    fn name(&self) -> &'static str {
        self.loaded.hooks.name
    }

    fn config(&self) -> &Config {
        &self.tick.config
    }

    fn bindings(&self) -> Bindings {
        (self.loaded.hooks.bindings)()
    }

    fn count(&self) -> u64 {
        self.tick.count
    }

    fn recording(&self) -> &Rc<RefCell<Replay>> {
        &self.replay
    }

    fn hash(&self) -> u64 {
        Simulation::hash(self)
    }

    fn state(&self) -> Option<Tree> {
        tree_of(|| self.state.hash())
    }

    fn dice(&self) -> u64 {
        hash(&self.tick.rng)
    }

    fn traced(&self) -> &[Traced] {
        &self.tick.requests.traced
    }

    fn audio(&self) -> &Audio {
        &self.tick.audio
    }

    fn draw(&self, canvas: Canvas, alpha: f32) {
        Simulation::draw(self, &self.frame(canvas, alpha, &Cell::default()));
    }

    fn play(&mut self, tape: &Replay) {
        self.step_along(tape);
        self.discard_requests();
    }

    fn snapshot(&self) -> Option<Snapshot> {
        let written = || Some(Copied::Written(self.state.write().ok()?.into()));
        let moment = Moment {
            state: (self.state.snapshot().map(Copied::Cloned)).or_else(written)?,
            tick: self.tick.clone(),
            editions: self.replay.borrow().editions.len(),
        };
        Some(Snapshot {
            count: self.tick.count,
            state: Rc::new(moment),
        })
    }

    fn weight(&self) -> Option<usize> {
        let tree = self.state.write().ok().or_else(|| self.state())?;
        Some(tree.weight())
    }

    fn restart(&mut self, tape: &Replay, latest: u64) {
        let usable = tape.checkpoints.partition_point(|it| it.tick <= latest);
        let checkpoints = &tape.checkpoints[..usable];
        let begun = begin(&mut self.shelf, tape, checkpoints, &self.replay);
        self.take_up(begun);
        self.reload_if_due(&tape.editions);
        self.discard_requests();
    }

    fn restore(&mut self, snapshot: &Snapshot, tape: &Replay) {
        if self.go_to(typed(&*snapshot.state), tape).is_none() {
            return self.restart(tape, snapshot.count);
        }
        self.reload_if_due(&tape.editions);
        self.discard_requests();
    }

    fn become_snapshot(&mut self) {
        if let Some(copy) = self.state.snapshot() {
            self.state = copy;
        }
    }

    fn resumes_from_state(&self) -> bool {
        self.state.is_carried()
    }

    fn become_resumed(&mut self) -> Result<(), String> {
        let (state, data) = (&self.state, &*self.loaded.data);
        self.state = state.read(&state.write()?, data)?.0;
        Ok(())
    }

    fn take_remark(&mut self) -> Option<Remark> {
        self.remark.take()
    }

    fn assets(&self) -> &Assets {
        &self.shelf.today.assets
    }

    fn load_again(&mut self) -> Result<()> {
        self.shelf = Shelf::new(self.shelf.today.reload(Patch::new())?);
        Ok(())
    }

    fn follow(&mut self, editions: &[Edition]) {
        self.reload_if_due(editions);
    }

    fn has_todays_files(&self) -> bool {
        Rc::ptr_eq(&self.loaded, &self.shelf.today)
    }

    fn take_refusal(&mut self) -> Option<Error> {
        self.shelf.refusal.take()
    }
}
