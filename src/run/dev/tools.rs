//! What a frame does with the tools, for one run of the game. None of it needs a window.

use super::carried::Carried;
use super::command::Command;
use super::deck::Deck;
use super::switches::Switches;
use crate::game::Game;
use crate::run::flags::Flags;
use crate::run::session::Session;
use crate::sim::{Loaded, Simulation};
use std::rc::Rc;
use tickquad_base::assets::Patch;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_base::platform;
use tickquad_record::replay::{Replay, Start};

pub struct Tools<G: Game> {
    pub deck: Deck<G>,
    pub switches: Switches,
    /// Whether one tick is to be played live, once the playhead is in place.
    steps: bool,
    /// Whether the player has been kept waiting, so that their taps are stale.
    was_held: bool,
}

impl<G: Game> Tools<G> {
    /// Starts a run, and sets out for the place in `resume` if there is one.
    pub fn start(
        config: &Config,
        flags: &Flags,
        loaded: Loaded<G>,
        resume: Option<Vec<u8>>,
        looks_back: bool,
    ) -> Result<(Self, Session<G>)> {
        let resume = resume.and_then(|file| unpack::<G>(config, &file, looks_back));
        // A replay or a monkey starts over, unless the author had taken it in hand.
        let resume = resume.filter(|(carried, _)| flags.is_live() || carried.switches.replays);
        let Some((carried, tape)) = resume else {
            Carried::default().publish();
            let session = Session::new(config, flags, loaded)?;
            let tools = Self::new(Deck::new(&session.simulation), Switches::default());
            tools.publish();
            return Ok((tools, session));
        };
        carried.clone().publish(); // a panic in `Game::new` must not lose the run
        let start = Start {
            tick_rate: config.tick_rate,
            ..tape.start.clone()
        };
        let mut session = Session::play(config, loaded, start);
        let deck = Deck::resume(&mut session.simulation, tape, &carried);
        let tools = Self::new(deck, carried.switches);
        tools.publish();
        Ok((tools, session))
    }

    fn new(deck: Deck<G>, switches: Switches) -> Self {
        Self {
            deck,
            switches,
            steps: false,
            was_held: false,
        }
    }

    /// Call it before the game's code runs on anything new, in case that panics.
    fn publish(&self) {
        let history = &self.deck.history;
        let carried = Carried {
            tape: history.tape().cloned(),
            editions: history.editions.list().to_vec(),
            today: Some(history.editions.today().clone()),
            place: self.deck.place(),
            switches: self.switches.clone(),
        };
        carried.publish();
    }

    pub fn prepare_to_leave(&mut self, session: &Session<G>) {
        self.deck.prepare_to_leave(&session.simulation);
        self.publish();
    }

    /// Loads the files again. `announce` sees them before the game does.
    pub fn reload(
        &mut self,
        session: &mut Session<G>,
        announce: impl FnOnce(&Loaded<G>),
    ) -> Result<()> {
        let simulation = &mut session.simulation;
        let loaded = (simulation.loaded).reload(&simulation.tick.config, Patch::new())?;
        announce(&loaded);
        self.deck.reloaded(simulation, loaded);
        Ok(())
    }

    pub fn obey(&mut self, command: Command, session: &mut Session<G>) {
        if command == Command::ToggleTimeline
            && let Some(mut replay) = session.take_replay()
        {
            if replay.panic.is_some() {
                let played = session.simulation.tick.count;
                replay.truncate(replay.ticks.saturating_sub(1).max(played));
            }
            (replay.panic, replay.last_hash) = (None, None);
            self.deck.history.insert(Rc::new(replay));
        }
        self.steps |= command.obey(&mut self.switches, &mut self.deck, &mut session.simulation);
    }

    /// Moves the playhead, or plays `due` ticks of the recorded input. If it is the player's turn
    /// instead, it returns how many ticks they get.
    pub fn advance(
        &mut self,
        due: u32,
        session: &mut Session<G>,
        has_time: impl FnMut() -> bool,
        arriving: impl FnMut(&Simulation<G>),
    ) -> u32 {
        let simulation = &mut session.simulation;
        self.publish();
        if self.switches.replays && !self.switches.paused && self.deck.goal().is_none() {
            self.switches.paused = !self.deck.play(simulation, due);
        }
        self.deck.work(simulation, has_time, arriving);

        let is_there = self.deck.goal().is_none();
        let steps = is_there && std::mem::take(&mut self.steps);
        let runs = is_there && !self.switches.paused && !self.switches.replays;
        if steps || runs {
            let went_back = self.deck.history.tape().is_some();
            if went_back {
                self.deck.play_on(simulation);
            }
            // Keys tapped during a pause are dropped, except by a step; keys still held count.
            if went_back || runs && self.was_held {
                session.latch.restart_from(simulation.tick.input.down());
            }
        }
        self.was_held = !runs;
        self.publish();
        if runs { due } else { steps.into() }
    }
}

fn unpack<G: Game>(
    config: &Config,
    file: &[u8],
    looks_back: bool,
) -> Option<(Carried, Rc<Replay>)> {
    let (mut carried, tape) = Carried::unpack(file);
    let tape = Replay::open("resuming", tape, config.id, &G::bindings());
    let mut tape = tape
        .inspect_err(|error| platform::warn(&error.to_string()))
        .ok()?;
    if let Some(ticks) = carried.place.panicked_at.take_if(|_| looks_back) {
        tape.truncate(ticks.saturating_sub(1).min(tape.ticks));
        carried.place.goal = None;
        let switches = &mut carried.switches;
        (switches.shows_timeline, switches.paused, switches.replays) = (true, true, true);
    }
    let tape = Rc::new(tape);
    carried.tape = Some(tape.clone());
    carried.place.goal.get_or_insert(tape.ticks);
    Some((carried, tape))
}
