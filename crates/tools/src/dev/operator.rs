//! What a frame does with the tools, for one run of the game. None of it needs a window.

use super::carried::Carried;
use super::command::Command;
use super::deck::Deck;
use super::switches::Switches;
use crate::run::{Remark, Run};
use std::rc::Rc;
use tickquad_base::config::Config;
use tickquad_base::platform;
use tickquad_record::input::Bindings;
use tickquad_record::replay::Replay;
use tickquad_sound::Audio;

/// Where an earlier build left off.
pub struct Resume {
    tape: Replay,
    carried: Carried,
}

impl Resume {
    /// If it `looks_back`, it stops short of the panic, with the timeline open.
    pub fn open(file: &[u8], config: &Config, keys: &Bindings, looks_back: bool) -> Option<Self> {
        let (mut carried, tape) = Carried::unpack(file);
        let mut tape = Replay::open("resuming", tape, config.id, keys)
            .inspect_err(|error| platform::warn(&error.to_string()))
            .ok()?;
        tape.start.tick_rate = config.tick_rate;
        if let Some(ticks) = carried.place.panicked_at.take_if(|_| looks_back) {
            let last = ticks.saturating_sub(1).min(tape.ticks);
            carried.place.goal = Some(last);
            // A loop needs the input after the panic, for when that has been mended.
            match carried.place.looped {
                Some(_) => carried.place.fence = Some(last),
                None => tape = tape.until(last),
            }
            let switches = &mut carried.switches;
            (switches.shows_timeline, switches.paused, switches.replays) = (true, true, true);
        }
        carried.place.goal.get_or_insert(tape.ticks);
        Some(Self { tape, carried })
    }

    /// Start the game as this did, and hand both to [`Operator::new`].
    pub fn beginning(&self) -> Replay {
        self.tape.until(0)
    }

    /// Whether the author had taken the run in hand, with the timeline.
    pub fn was_in_hand(&self) -> bool {
        self.carried.switches.replays || self.carried.switches.took_over
    }

    /// Call it before the game starts: a panic in `Game::new` must not lose the run.
    pub fn publish(resume: Option<&Self>) {
        let carried = resume.map(|resume| Carried {
            tape: Some(Rc::new(resume.tape.clone())),
            ..resume.carried.clone()
        });
        carried.unwrap_or_default().publish();
    }
}

pub struct Operator {
    pub deck: Deck,
    pub switches: Switches,
    /// Whether one tick is to be played live, once the playhead is in place.
    steps: bool,
    /// Whether the player has been kept waiting, so that their taps are stale.
    was_held: bool,
    /// Whether the runner is playing a replay, which brings its own files.
    pub watches_replay: bool,
    /// Why a resume has to play the input again, if it has.
    pub why_replayed: Option<String>,
}

/// The player's part of a frame.
#[derive(Default)]
pub struct Turn {
    /// How many ticks to play live.
    pub ticks: u32,
    /// Whether the input that has been waiting for a tick is to be dropped.
    pub drops_input: bool,
}

impl Operator {
    /// Takes charge of a run that is at its start, and sets out for the place in `resume`.
    pub fn new(run: &mut dyn Run, resume: Option<Resume>) -> Self {
        let mut operator = Self {
            deck: Deck::new(run),
            switches: Switches::default(),
            steps: false,
            was_held: false,
            watches_replay: false,
            why_replayed: None,
        };
        let Some(Resume { tape, carried }) = resume else {
            operator.publish(run);
            return operator;
        };
        operator.switches = carried.switches;
        operator.deck.resume(run, tape, &carried.place);
        operator.publish(run);
        let first = operator.deck.goal().unwrap_or(0);
        operator.deck.history.restore_before(run, first);
        operator.explain(carried.unwritten.map(Remark::Unread), run);
        operator
    }

    fn explain(&mut self, of_last_build: Option<Remark>, run: &mut dyn Run) {
        let remark = of_last_build.or(run.take_remark());
        self.deck
            .notes
            .extend(remark.as_ref().map(Remark::to_string));
        self.why_replayed = match remark {
            Some(unread @ Remark::Unread(_)) => Some(unread.to_string()),
            _ if run.resumes_from_state() => None,
            _ => Some("The game has no `resume` hook, so the input is played again.".into()),
        };
    }

    /// Call it before the game's code runs on anything new, in case that panics.
    fn publish(&self, run: &dyn Run) {
        let history = &self.deck.history;
        let carried = Carried {
            recording: Some(run.recording().clone()),
            tape: history.tape().cloned(),
            today: Some(history.today.texts.clone()),
            place: self.deck.place(),
            switches: self.switches.clone(),
            snapshots: history.snapshots(),
            unwritten: None,
        };
        carried.publish();
    }

    pub fn prepare_to_leave(&mut self, run: &dyn Run) {
        self.deck.prepare_to_leave(run);
        self.publish(run);
    }

    /// Takes over the replay that the runner was playing, short of its panic.
    pub fn take_over(&mut self, replay: &Replay, run: &dyn Run) {
        let end = replay.ticks.saturating_sub(replay.panic.is_some().into());
        self.deck.history.insert(replay.until(end.max(run.count())));
        (self.watches_replay, self.switches.took_over) = (false, true);
    }

    pub fn obey(&mut self, command: Command, run: &mut dyn Run) {
        self.steps |= command.obey(&mut self.switches, &mut self.deck, run);
    }

    /// Moves the playhead, or plays `due` ticks of the recorded input for `hear`, or else gives
    /// the player their turn.
    pub fn advance(
        &mut self,
        due: u32,
        run: &mut dyn Run,
        has_time: impl FnMut() -> bool,
        arriving: impl FnMut(&dyn Run),
        hear: impl FnMut(&Audio),
    ) -> Turn {
        self.publish(run);
        if self.switches.replays && !self.switches.paused && self.deck.goal().is_none() {
            self.switches.paused = !self.deck.play(run, due, hear);
        }
        self.deck.work(run, has_time, arriving);

        let is_there = self.deck.goal().is_none();
        let steps = is_there && std::mem::take(&mut self.steps);
        let runs = is_there && !self.switches.paused && !self.switches.replays;
        let went_back = (steps || runs) && self.deck.history.tape().is_some();
        if went_back && self.deck.play_on(run) && !self.watches_replay {
            self.deck.history.edit_now(run);
        }
        let was_held = std::mem::replace(&mut self.was_held, !runs);
        self.publish(run);
        Turn {
            ticks: if runs { due } else { steps.into() },
            // Keys tapped during a pause are dropped, except by a step; keys still held count.
            drops_input: went_back || runs && was_held,
        }
    }
}
