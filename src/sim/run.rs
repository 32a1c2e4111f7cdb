//! A simulation as the tools see it.

use super::hooks::{State, typed};
use super::shelf::Shelf;
use super::simulation::{Simulation, begin};
use crate::game::Tick;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tickquad_base::assets::{Assets, Patch};
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::hash::{Tree, hash, tree_of};
use tickquad_graphics::Canvas;
use tickquad_record::input::Bindings;
use tickquad_record::replay::{Edition, Replay};
use tickquad_record::trace::Traced;
use tickquad_sound::Audio;
use tickquad_tools::{Run, Snapshot};

/// What a [`Snapshot`] holds.
struct Kept {
    state: Box<dyn State>,
    tick: Tick,
    /// How many editions the game had been given.
    editions: usize,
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
        let kept = Kept {
            state: self.state.snapshot()?,
            tick: self.tick.clone(),
            editions: self.replay.borrow().editions.len(),
        };
        Some(Snapshot {
            count: self.tick.count,
            state: Box::new(kept),
        })
    }

    fn restore(&mut self, snapshot: Option<&Snapshot>, tape: &Replay) {
        let kept = snapshot.map(|snapshot| typed::<Kept>(&*snapshot.state));
        if let Some((kept, state)) = kept.and_then(|it| Some((it, it.state.snapshot()?))) {
            let had = kept.editions.min(tape.editions.len());
            let mut replay = self.replay.borrow_mut();
            *replay = Replay {
                assets: std::mem::take(&mut replay.assets),
                editions: tape.editions[..had].to_vec(),
                ..tape.until(kept.tick.count)
            };
            drop(replay);
            self.loaded = self.shelf.fetch(&tape.editions[had.saturating_sub(1)..]);
            (self.state, self.tick) = (state, kept.tick.clone());
            self.tick.style = self.loaded.style.clone();
        } else {
            self.loaded = self.shelf.fetch(&tape.editions);
            (self.state, self.tick) = begin(&self.loaded, tape, &self.replay);
        }
        self.reload_if_due(&tape.editions);
        self.discard_requests();
    }

    fn become_snapshot(&mut self) {
        if let Some(copy) = self.state.snapshot() {
            self.state = copy;
        }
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
