//! The timeline without its picture: where the playhead is going, the loop, and what an edit or a
//! rebuild does to them. None of it needs a window.

use super::carried::{Carried, Landmark, Place};
use super::clock_face;
use super::traces::Traces;
use crate::game::Game;
use crate::sim::{History, Loaded, Simulation};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::rc::Rc;
use tickquad_base::hash::{hash, tree::Tree};
use tickquad_record::replay::Replay;

/// The states from one count of ticks to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: u64,
    pub to: u64,
}

pub struct Deck<G: Game> {
    pub history: History<G>,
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
}

impl<G: Game> Deck<G> {
    pub fn new(simulation: &Simulation<G>) -> Self {
        Self {
            history: History::new(simulation),
            traces: Traces::default(),
            notes: Vec::new(),
            looped: None,
            has_lapped: false,
            goals: VecDeque::new(),
            is_resuming: false,
            landmark: None,
        }
    }

    /// Sets out for where an earlier build left off. `simulation` is at its start.
    pub fn resume(simulation: &mut Simulation<G>, tape: Rc<Replay>, carried: &Carried) -> Self {
        let (mut deck, place) = (Self::new(simulation), &carried.place);
        let editions = &mut deck.history.editions;
        editions.inherit(&carried.editions);
        if let Some(from) = place.panicked_at.and_then(|at| editions.replace_at(at)) {
            let time = clock_face(from, simulation.tick.config.tick_rate);
            deck.notes.push(format!(
                "The older files led to a panic, so today's apply from {time} on."
            ));
        }
        let playhead = place.goal.unwrap_or(tape.ticks).min(tape.ticks);
        deck.looped = place.looped.filter(|looped| looped.to <= tape.ticks);
        let first = deck.looped.map_or(playhead, |looped| looped.from);
        deck.landmark = place.landmark.clone().filter(|it| it.tick == first);
        deck.traces.before = place.before.clone();
        deck.goals = [first, playhead].into();
        deck.is_resuming = true;
        deck.history.insert(tape);
        deck.history.pin(first);
        if !deck.history.editions.are_todays_from(0) {
            deck.history.restore_before(simulation, 0);
        }
        deck
    }

    /// What the next build needs, besides the input and the files.
    pub fn place(&self) -> Place {
        Place {
            goal: self.goals.back().copied(),
            looped: self.looped,
            landmark: self.landmark.clone(),
            before: self.traces.before.clone(),
            panicked_at: None,
        }
    }

    /// Call it before [`place`](Self::place) when the next build is ready.
    pub fn prepare_to_leave(&mut self, simulation: &Simulation<G>) {
        match self.looped {
            Some(_) => self.keep_trails(),
            None if self.goals.is_empty() => self.landmark = landmark(simulation),
            None => {}
        }
    }

    pub fn playhead(&self, simulation: &Simulation<G>) -> u64 {
        self.goals.back().copied().unwrap_or(simulation.tick.count)
    }

    pub fn looped(&self) -> Option<Stretch> {
        self.looped
    }

    /// The tick that the simulation is being run to, if it is not there yet.
    pub fn goal(&self) -> Option<u64> {
        self.goals.front().copied()
    }

    pub fn seek(&mut self, simulation: &Simulation<G>, tick: u64) {
        self.goals.pop_back();
        (self.goals).push_back(tick.min(self.history.end(simulation)));
    }

    /// Runs towards the goals, in silence, while `has_time`. `arriving` sees the state one tick
    /// before the playhead.
    pub fn work(
        &mut self,
        simulation: &mut Simulation<G>,
        mut has_time: impl FnMut() -> bool,
        mut arriving: impl FnMut(&Simulation<G>),
    ) {
        while let Some(goal) = self.goal() {
            // A snapshot would skip ticks of the loop that have no trace yet.
            let is_tracing = |looped: Stretch| {
                !self.has_lapped && (looped.from..=goal).contains(&simulation.tick.count)
            };
            if !self.looped.is_some_and(is_tracing) {
                self.history.approach(simulation, goal);
            }
            while simulation.tick.count < goal {
                if !has_time() {
                    return;
                }
                if simulation.tick.count + 1 == goal && self.goals.back() == Some(&goal) {
                    arriving(simulation);
                }
                self.step(simulation, goal);
                simulation.tick.audio.effects.clear();
            }
            self.goals.pop_front();
            self.arrived(simulation);
        }
    }

    fn step(&mut self, simulation: &mut Simulation<G>, goal: u64) {
        self.history.step(simulation, goal);
        let tick = &simulation.tick;
        self.traces.record(tick.count, &tick.requests.traced);
    }

    fn arrived(&mut self, simulation: &mut Simulation<G>) {
        let now = simulation.tick.count;
        if std::mem::take(&mut self.is_resuming) {
            self.check_landmark(simulation);
            let last = self.looped.map_or(u64::MAX, |looped| looped.from);
            if !self.history.editions.are_todays_from(last) {
                self.edit(simulation);
            } else if let Some(looped) = self.looped {
                self.goals.push_front(looped.to);
            }
        }
        if let Some(looped) = self.looped {
            self.has_lapped |= now == looped.to;
            if now == looped.from && simulation.tick.count == now {
                self.landmark = landmark(simulation);
            }
        }
    }

    /// Tells the author if the same input has not led to the same place.
    fn check_landmark(&mut self, simulation: &Simulation<G>) {
        let refused = self.history.editions.refused.take();
        let (Some(was), Some(now)) = (self.landmark.take(), landmark(simulation)) else {
            return;
        };
        // A field that the new code adds or drops is no surprise.
        let Some(difference) = was.state.first_shared_difference(&now.state) else {
            return;
        };
        let time = clock_face(now.tick, simulation.tick.config.tick_rate);
        let cause = match refused {
            Some(error) => format!("The older files no longer load ({error}), and with today's"),
            None => "With the new code".into(),
        };
        self.notes.push(format!(
            "{cause} your input leads somewhere else. At {time}, {difference}."
        ));
    }

    /// Plays up to `ticks` of the recorded input, aloud. Returns false at the end of the run.
    pub fn play(&mut self, simulation: &mut Simulation<G>, ticks: u32) -> bool {
        for _ in 0..ticks {
            let now = simulation.tick.count;
            match self.looped {
                Some(Stretch { from, to }) if !(from..to).contains(&now) => {
                    self.goals.push_back(from);
                    break;
                }
                None if now >= self.history.end(simulation) => return false,
                _ => self.step(simulation, now),
            }
        }
        true
    }

    /// Call it after each tick that is played live.
    pub fn after_tick(&mut self, simulation: &Simulation<G>) {
        self.history.after_tick(simulation);
        let tick = &simulation.tick;
        self.traces.record(tick.count, &tick.requests.traced);
    }

    /// Forgets the loop, and all after this tick.
    pub fn play_on(&mut self, simulation: &mut Simulation<G>) {
        self.set_loop(simulation, None);
        self.traces.forget_after(simulation.tick.count);
        self.history.play_on(simulation);
    }

    /// A loop plays with today's files, whichever it was recorded with.
    pub fn set_loop(&mut self, simulation: &mut Simulation<G>, looped: Option<Stretch>) {
        let end = self.history.end(simulation);
        let looped = looped.filter(|it| it.from < it.to && it.to <= end);
        (self.looped, self.has_lapped, self.landmark) = (looped, false, None);
        self.traces.before = Rc::default();
        let Some(Stretch { from, to }) = looped else {
            return;
        };
        self.history.pin(from);
        if self.history.editions.are_todays_from(from) {
            self.goals = [from, to, self.playhead(simulation)].into();
        } else {
            self.traces.keep_as_before(from, to);
            self.edit(simulation);
        }
    }

    /// Has newly saved files apply from the start of the loop, or else from the playhead.
    /// Call it only with no [`goal`](Self::goal).
    pub fn reloaded(&mut self, simulation: &mut Simulation<G>, loaded: Loaded<G>) {
        let texts = self.history.editions.today().clone();
        self.history.reloaded(simulation, loaded);
        // A new picture must not push out the trail from before the last tuning.
        if texts != *self.history.editions.today() {
            self.keep_trails();
        }
        self.edit(simulation);
    }

    fn keep_trails(&mut self) {
        if let Some(looped) = self.looped.filter(|_| self.has_lapped) {
            self.traces.keep_as_before(looped.from, looped.to);
        }
    }

    fn edit(&mut self, simulation: &mut Simulation<G>) {
        let Some(Stretch { from, to }) = self.looped else {
            self.traces.forget_after(simulation.tick.count);
            return self.history.edit_now(simulation);
        };
        // One silent lap, so that the whole new trail shows at once.
        self.goals = [from, to, self.playhead(simulation)].into();
        self.has_lapped = false;
        self.traces.forget_after(from);
        self.history.edit_from(simulation, from);
    }
}

fn landmark<G: Game>(simulation: &Simulation<G>) -> Option<Rc<Landmark>> {
    /// All that shows of a game with no `hash` hook.
    #[derive(Serialize)]
    struct Dice {
        rng: u64,
    }
    let Simulation { game, tick, .. } = simulation;
    let rng = hash(&tick.rng);
    let state = Tree::of(|| game.hash()).or_else(|| Tree::of(|| hash(&Dice { rng })))?;
    let tick = tick.count;
    Some(Rc::new(Landmark { tick, state }))
}
