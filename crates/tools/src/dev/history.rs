//! Going back in time and forward again: both are the recorded input, run fast from a snapshot.

use super::editions::Today;
use super::snapshots::{self, Snapshots};
use crate::run::Run;
use std::rc::Rc;
use tickquad_record::replay::{CHECK_EVERY, Replay};

/// The means to put a run at any of its ticks.
///
/// The run's own recording always ends where the run is, so that a crash report leads to what is
/// on the screen.
pub struct History {
    pub today: Today,
    snapshots: Snapshots,
    /// The input of the whole run, from the first step back until someone plays on.
    tape: Option<Rc<Replay>>,
    /// The recording's hashes up to the latest snapshot at least, for a jump forward.
    checks: Vec<u32>,
}

impl History {
    pub fn new(run: &dyn Run) -> Self {
        let mut today = Today::default();
        today.read(run.assets());
        today.complete(&mut run.recording().borrow_mut().editions);
        Self {
            today,
            snapshots: Snapshots::new(),
            tape: None,
            checks: Vec::new(),
        }
    }

    pub fn tape(&self) -> Option<&Rc<Replay>> {
        self.tape.as_ref()
    }

    /// Gives the run a future: `tape` begins with what has been played so far.
    pub fn insert(&mut self, mut tape: Replay) {
        self.today.complete(&mut tape.editions);
        self.tape = Some(Rc::new(tape));
    }

    /// How many ticks the run has.
    pub fn end(&self, run: &dyn Run) -> u64 {
        self.tape.as_ref().map_or(run.count(), |tape| tape.ticks)
    }

    /// Whether all of the run from `tick` on has today's text files.
    pub fn is_todays_from(&self, run: &dyn Run, tick: u64) -> bool {
        let recording = run.recording().borrow();
        let whole = self.tape.as_deref().unwrap_or(&recording);
        self.today.holds_from(&whole.editions, tick)
    }

    /// Call it after each tick that is played live.
    pub fn after_tick(&mut self, run: &dyn Run) {
        self.snapshots.offer(run, true);
    }

    /// Keeps a snapshot from which `tick` is one step away, in place of the last so kept.
    pub fn pin(&mut self, tick: u64) {
        self.snapshots.pin(tick.saturating_sub(1));
    }

    /// Jumps to the nearest state that [`step`](Self::step) leads from to `goal`. That is before
    /// `goal` where it can be, so that the caller sees what the last tick changed.
    pub fn approach(&mut self, run: &mut dyn Run, goal: u64) {
        let (now, nearest) = (run.count(), self.snapshots.before(goal));
        if now > goal || nearest.is_some_and(|snapshot| snapshot.count > now) {
            self.restore_before(run, goal);
        }
    }

    /// Plays one tick of the tape, on the way to `goal`.
    pub fn step(&mut self, run: &mut dyn Run, goal: u64) {
        let is_near = goal < run.count() + snapshots::NEAR;
        run.play(whole_tape(&mut self.tape, run));
        self.snapshots.offer(run, is_near);
    }

    /// Forgets what came after this tick. Returns whether that has cost the game a reload, so
    /// that it does not have today's files.
    pub fn play_on(&mut self, run: &dyn Run) -> bool {
        self.snapshots.forget_from(run.count() + 1);
        let (tape, had) = (self.tape.take(), run.recording().borrow().editions.len());
        tape.is_some_and(|tape| tape.editions.len() > had) || !run.has_todays_files()
    }

    /// Has today's files apply from this tick on.
    pub fn edit_now(&mut self, run: &mut dyn Run) {
        self.snapshots.forget_from(run.count() + 1);
        let mut editions = run.recording().borrow().editions.clone();
        self.today.add(&mut editions, run.count());
        if let Some(tape) = &mut self.tape {
            Rc::make_mut(tape).editions = editions.clone();
        }
        run.follow(&editions);
    }

    /// Has today's files apply from `tick` on, and leaves the run no later than that.
    pub fn edit_from(&mut self, run: &mut dyn Run, tick: u64) {
        self.snapshots.forget_from(tick);
        let editions = &mut Rc::make_mut(whole_tape(&mut self.tape, run)).editions;
        editions.retain(|edition| edition.from < tick);
        self.today.add(editions, tick);
        self.restore_before(run, tick);
    }

    /// Goes to the latest snapshot before `goal`, or to the start.
    pub fn restore_before(&mut self, run: &mut dyn Run, goal: u64) {
        let played = run.recording().borrow().checks.clone();
        self.checks.resize(self.checks.len().max(played.len()), 0);
        self.checks[..played.len()].copy_from_slice(&played);

        let tape = whole_tape(&mut self.tape, run);
        run.restore(self.snapshots.before(goal), tape);
        // The tape's own may be from before an edit.
        let checks = &self.checks[..(run.count() / CHECK_EVERY) as usize];
        run.recording().borrow_mut().checks = checks.to_vec();
    }
}

/// Until the first step back, the recording is the whole run.
fn whole_tape<'a>(tape: &'a mut Option<Rc<Replay>>, run: &dyn Run) -> &'a mut Rc<Replay> {
    tape.get_or_insert_with(|| Rc::new(run.recording().borrow().clone()))
}
