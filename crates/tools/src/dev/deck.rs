//! The timeline without its picture: where the playhead is going, the loop, and what an edit or a
//! rebuild does to them. None of it needs a window.

use super::history::History;
use super::place::{Landmark, Place, Stretch, clock_face};
use super::traces::Traces;
use crate::run::Run;
use serde::Serialize;
use std::collections::VecDeque;
use std::rc::Rc;
use tickquad_base::error::Result;
use tickquad_base::hash::{hash, tree_of};
use tickquad_record::replay::Replay;
use tickquad_sound::Audio;

pub struct Deck {
    pub history: History,
    pub traces: Traces,
    /// What the author should be told.
    pub notes: Vec<String>,
    looped: Option<Stretch>,
    /// Whether the traces cover the whole loop.
    has_lapped: bool,
    /// The ticks to visit. The playhead is at the last.
    goals: VecDeque<u64>,
    /// Whether the first goal is where an earlier build left off.
    is_resuming: bool,
    /// The state that the next build is to find again; while resuming, that this one is.
    landmark: Option<Rc<Landmark>>,
    /// A tick not to go past, because the next would panic. An edit lifts it.
    fence: u64,
}

impl Deck {
    pub fn new(run: &dyn Run) -> Self {
        Self {
            history: History::new(run),
            traces: Traces::default(),
            notes: Vec::new(),
            looped: None,
            has_lapped: false,
            goals: VecDeque::new(),
            is_resuming: false,
            landmark: None,
            fence: u64::MAX,
        }
    }

    /// Sets out for where an earlier build left off.
    pub fn resume(&mut self, run: &dyn Run, mut tape: Replay, place: &Place) {
        let playhead = place.goal.unwrap_or(tape.ticks).min(tape.ticks);
        let last = place.last_to_carry(playhead);
        tape.checkpoints.retain(|it| it.tick <= last);
        self.fence = place.fence.unwrap_or(u64::MAX);
        let today = &self.history.today;
        today.complete(&mut tape.editions);
        if let Some(from) = (place.panicked_at).and_then(|at| today.replace_at(&mut tape, at)) {
            let time = clock_face(from, run.config().tick_rate);
            self.notes.push(format!(
                "The older files led to a panic, so today's apply from {time} on."
            ));
        }
        self.looped = place.looped.filter(|looped| looped.to <= tape.ticks);
        let first = self.looped.map_or(playhead, |looped| looped.from);
        self.landmark = place.landmark.clone().filter(|it| it.tick == first);
        self.traces.before = place.before.clone();
        self.goals = [first, playhead].into();
        self.is_resuming = true;
        self.history.insert(tape);
        self.history.pin(first);
    }

    /// What the next build needs, besides the input and the files.
    pub fn place(&self) -> Place {
        Place {
            goal: self.goals.back().map(|&goal| goal.min(self.fence)),
            looped: self.looped,
            landmark: self.landmark.clone(),
            before: self.traces.before.clone(),
            ..Place::default()
        }
    }

    /// Call it before [`place`](Self::place) when the next build is ready.
    pub fn prepare_to_leave(&mut self, run: &dyn Run) {
        match self.looped {
            Some(_) => self.keep_trails(),
            None if run.resumes_from_state() => self.history.keep(run),
            None if self.goals.is_empty() => self.landmark = landmark(run),
            None => {}
        }
    }

    pub fn playhead(&self, run: &dyn Run) -> u64 {
        (self.goals.back()).map_or(run.count(), |&goal| goal.min(self.fence))
    }

    pub fn looped(&self) -> Option<Stretch> {
        self.looped
    }

    /// The tick that the run is being run to, if it is not there yet.
    pub fn goal(&self) -> Option<u64> {
        self.goals.front().map(|&goal| goal.min(self.fence))
    }

    pub fn seek(&mut self, run: &dyn Run, tick: u64) {
        self.goals.pop_back();
        (self.goals).push_back(tick.min(self.history.end(run)));
    }

    /// Runs towards the goals, in silence, while `has_time`. `arriving` sees the state one tick
    /// before the playhead.
    pub fn work(
        &mut self,
        run: &mut dyn Run,
        mut has_time: impl FnMut() -> bool,
        mut arriving: impl FnMut(&dyn Run),
    ) {
        while let Some(goal) = self.goal() {
            // A snapshot would skip ticks of the loop that have no trace yet.
            let is_tracing =
                |looped: Stretch| !self.has_lapped && (looped.from..=goal).contains(&run.count());
            if !self.looped.is_some_and(is_tracing) {
                self.history.approach(run, goal);
            }
            while run.count() < goal {
                if !has_time() {
                    return;
                }
                if run.count() + 1 == goal && self.goals.back() == Some(&goal) {
                    arriving(run);
                }
                self.step(run, goal);
            }
            self.goals.pop_front();
            self.arrived(run);
        }
    }

    fn step(&mut self, run: &mut dyn Run, goal: u64) {
        self.history.step(run, goal);
        self.traces.record(run.count(), run.traced());
    }

    fn arrived(&mut self, run: &mut dyn Run) {
        let now = run.count();
        if std::mem::take(&mut self.is_resuming) {
            self.check_landmark(run);
            let last = self.looped.map_or(u64::MAX, |looped| looped.from);
            if !self.history.is_todays_from(run, last) {
                self.edit(run);
            } else if let Some(looped) = self.looped {
                self.goals.push_front(looped.to);
            }
        }
        if let Some(looped) = self.looped {
            self.has_lapped |= now == looped.to;
            let is_wanted =
                !run.resumes_from_state() && (self.landmark.is_none() || !self.has_lapped);
            if now == looped.from && run.count() == now && is_wanted {
                self.landmark = landmark(run);
            }
        }
    }

    /// Tells the author if the same input has not led to the same place.
    fn check_landmark(&mut self, run: &mut dyn Run) {
        let refused = run.take_refusal();
        let (Some(was), Some(now)) = (self.landmark.take(), landmark(run)) else {
            return;
        };
        // A field that the new code adds or drops is no surprise.
        let Some(difference) = was.state.first_shared_difference(&now.state) else {
            return;
        };
        let time = clock_face(now.tick, run.config().tick_rate);
        let cause = match refused {
            Some(error) => format!("The older files no longer load ({error}), and with today's"),
            None => "With the new code".into(),
        };
        self.notes.push(format!(
            "{cause} your input leads somewhere else. At {time}, {difference}."
        ));
    }

    /// Plays up to `ticks` of the recorded input for `hear`. Returns false at the end of the run.
    pub fn play(&mut self, run: &mut dyn Run, ticks: u32, mut hear: impl FnMut(&Audio)) -> bool {
        for _ in 0..ticks {
            let now = run.count();
            match self.looped {
                Some(Stretch { from, to }) if !(from..to.min(self.fence)).contains(&now) => {
                    self.goals.push_back(from);
                    break;
                }
                None if now >= self.history.end(run).min(self.fence) => return false,
                _ => self.step(run, now),
            }
            hear(run.audio());
        }
        true
    }

    /// Call it after each tick that is played live.
    pub fn after_tick(&mut self, run: &dyn Run) {
        self.history.after_tick(run);
        self.traces.record(run.count(), run.traced());
    }

    /// Forgets the loop, and all after this tick. Returns whether the game lacks today's files.
    pub fn play_on(&mut self, run: &mut dyn Run) -> bool {
        self.set_loop(run, None);
        self.fence = u64::MAX;
        self.traces.forget_after(run.count());
        self.history.play_on(run)
    }

    /// A loop plays with today's files, whichever it was recorded with.
    pub fn set_loop(&mut self, run: &mut dyn Run, looped: Option<Stretch>) {
        let end = self.history.end(run);
        let looped = looped.filter(|it| it.from < it.to && it.to <= end);
        (self.looped, self.has_lapped, self.landmark) = (looped, false, None);
        self.traces.before = Rc::default();
        let Some(Stretch { from, to }) = looped else {
            return;
        };
        self.history.pin(from);
        self.goals = [from, to, self.playhead(run)].into();
        self.history.smooth_over(run, from, to);
        if !self.history.is_todays_from(run, from) {
            self.traces.keep_as_before(from, to);
            self.edit(run);
        }
    }

    /// Has newly saved files apply from the start of the loop, or else from the playhead.
    /// Call it only with no [`goal`](Self::goal).
    pub fn reload(&mut self, run: &mut dyn Run) -> Result<()> {
        run.load_again()?;
        self.fence = u64::MAX;
        let texts = self.history.today.texts.clone();
        self.history.today.read(run.assets());
        // A new picture must not push out the trail from before the last tuning.
        if texts != self.history.today.texts {
            self.keep_trails();
        }
        self.edit(run);
        Ok(())
    }

    fn keep_trails(&mut self) {
        if let Some(looped) = self.looped.filter(|_| self.has_lapped) {
            self.traces.keep_as_before(looped.from, looped.to);
        }
    }

    fn edit(&mut self, run: &mut dyn Run) {
        let Some(Stretch { from, to }) = self.looped else {
            self.traces.forget_after(run.count());
            return self.history.edit_now(run);
        };
        // One silent lap, so that the whole new trail shows at once.
        self.goals = [from, to, self.playhead(run)].into();
        self.has_lapped = false;
        self.traces.forget_after(from);
        self.history.edit_from(run, from);
    }
}

fn landmark(run: &dyn Run) -> Option<Rc<Landmark>> {
    /// All that shows of a game with no `hash` hook.
    #[derive(Serialize)]
    struct Dice {
        rng: u64,
    }
    let dice = || tree_of(|| hash(&Dice { rng: run.dice() }));
    let (tick, state) = (run.count(), run.state().or_else(dice)?);
    Some(Rc::new(Landmark { tick, state }))
}
