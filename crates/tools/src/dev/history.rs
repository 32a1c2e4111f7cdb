//! Going back in time and forward again: both are the recorded input, run fast from a snapshot.

use super::editions::Today;
use super::snapshots::{self, Snapshots};
use crate::run::{Run, Snapshot};
use std::ops::RangeBounds;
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
        let (now, snapshot) = (run.count(), self.snapshots.before(goal));
        let nearest = (snapshot.map(|it| it.count)).max(self.checkpoint_before(run, goal));
        if now > goal || nearest > Some(now) {
            self.restore_before(run, goal);
        }
    }

    /// The tick of the last checkpoint that is no later than `tick`.
    fn checkpoint_before(&self, run: &dyn Run, tick: u64) -> Option<u64> {
        let recording = run.recording().borrow();
        let whole = self.tape.as_deref().unwrap_or(&recording);
        whole
            .checkpoints
            .iter()
            .map(|it| it.tick)
            .rfind(|&it| it <= tick)
    }

    fn forget_checkpoints(&mut self, ticks: impl RangeBounds<u64>) {
        if let Some(tape) = &mut self.tape
            && tape.checkpoints.iter().any(|it| ticks.contains(&it.tick))
        {
            (Rc::make_mut(tape).checkpoints).retain(|it| !ticks.contains(&it.tick));
        }
    }

    /// Has all from the tick `from` to `to` played by today's code, with no jump to a state that
    /// an earlier build left.
    pub fn smooth_over(&mut self, run: &mut dyn Run, from: u64, to: u64) {
        if self.checkpoint_before(run, to) >= Some(from) {
            whole_tape(&mut self.tape, run);
            self.forget_checkpoints(from..);
            self.snapshots.forget_from(from);
            self.restore_before(run, from);
        }
    }

    /// Keeps this very state, for the next build.
    pub fn keep(&mut self, run: &dyn Run) {
        self.snapshots.keep(run);
    }

    pub fn snapshots(&self) -> Vec<Snapshot> {
        self.snapshots.all().cloned().collect()
    }

    /// Plays one tick of the tape, on the way to `goal`.
    pub fn step(&mut self, run: &mut dyn Run, goal: u64) {
        let is_near = goal < run.count() + snapshots::NEAR;
        let tape = whole_tape(&mut self.tape, run);
        run.play(tape);
        let now = run.count();
        if !tape.checkpoints.is_empty() && run.recording().borrow().first_tick() < now {
            self.forget_checkpoints(now..=now); // any that is there could not be read
        }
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
        self.forget_checkpoints(run.count() + 1..);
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
        self.forget_checkpoints(tick..);
        self.restore_before(run, tick);
    }

    /// Goes to the latest snapshot before `goal`, or to a later checkpoint, or to the start.
    pub fn restore_before(&mut self, run: &mut dyn Run, goal: u64) {
        let played = run.recording().borrow().checks.clone();
        self.checks.resize(self.checks.len().max(played.len()), 0);
        self.checks[..played.len()].copy_from_slice(&played);

        let checkpoint = self.checkpoint_before(run, goal);
        let snapshot = (self.snapshots.before(goal)).filter(|it| Some(it.count) >= checkpoint);
        let tape = whole_tape(&mut self.tape, run);
        if let Some(snapshot) = snapshot {
            run.restore(snapshot, tape);
        } else {
            run.restart(tape, goal);
            self.forget_checkpoints(run.count() + 1..=goal); // they could not be read
            if run.count() > 0 {
                self.snapshots.offer(run, false);
                self.snapshots.keep(run);
            }
        }
        // The tape's own may be from before an edit. Those before a checkpoint are never compared.
        let count = (run.count() / CHECK_EVERY) as usize;
        self.checks.resize(self.checks.len().max(count), 0);
        run.recording().borrow_mut().checks = self.checks[..count].to_vec();
    }
}

/// Until the first step back, the recording is the whole run.
fn whole_tape<'a>(tape: &'a mut Option<Rc<Replay>>, run: &dyn Run) -> &'a mut Rc<Replay> {
    tape.get_or_insert_with(|| Rc::new(run.recording().borrow().clone()))
}
