//! `--check`: finds the first tick and field at which a game is not repeatable.
//!
//! It plays the run once, and then the same input again in ways that each bring out a kind of
//! fault, comparing the hash after every tick.

use super::witness::{self, Account};
use crate::game::Game;
use crate::run::{flags::Flags, session::Session};
use crate::sim::{Loaded, Simulation};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_record::replay::Replay;

/// A map of two entries has the same order every other time, so one repeat is not enough.
const REPEATS: usize = 16;
/// How long the repeats after the first may take in all.
const REPEAT_TIME: Duration = Duration::from_secs(4);
/// Long enough to show on a clock that is read in whole seconds.
const PAUSE: Duration = Duration::from_millis(1100);

const OUTSIDE: &str = "`new` or `update` uses something besides its data and its tick: the order \
                       of a `HashMap`, a static or a clock.";
const SNAPSHOT: &str = "That is after a `snapshot`, which must copy all of the state.";
const BUILDS: &str = "That is this build, and then the other one.";

struct Check<'a> {
    config: &'a Config,
    this_program: PathBuf,
    tape: Replay,
    /// The first run's, after `new` and after each tick.
    hashes: Vec<u64>,
    /// The run that left those soonest, up to where it did, and the likely cause.
    earliest: Option<(Account, &'static str)>,
}

pub(super) fn run<G: Game>(config: &Config, flags: &Flags) -> Result<()> {
    let mut session = Session::<G>::new(config, flags, Loaded::load_now(config)?)?;
    if session.simulation.game.hash().is_none() {
        platform::warn("warning: with no `Game::hash`, only the dice and the volumes are checked");
    }
    let (mut hashes, mut as_recorded) = (vec![session.simulation.hash()], Ok(()));
    while !session.is_over() {
        as_recorded = as_recorded.and(session.step());
        session.simulation.discard_requests();
        hashes.push(session.simulation.hash());
    }
    let mut check = Check {
        config,
        this_program: std::env::current_exe().map_err(|error| Error::new("--check", error))?,
        tape: session.simulation.replay.borrow().clone(),
        hashes,
        earliest: None,
    };
    check.try_every_way::<G>(flags.against.as_deref())?;
    if let Some(finding) = check.finding()? {
        if let Some(path) = &flags.record {
            session.save_recording(path)?;
        }
        platform::print(&finding);
        return Err(Error::new("--check", "the game is not repeatable"));
    }
    as_recorded?;
    platform::print("The game is repeatable.");
    session.finish(flags)
}

impl Check<'_> {
    fn try_every_way<G: Game>(&mut self, other_build: Option<&Path>) -> Result<()> {
        // Later, and with the statics as the first run left them.
        self.repeat::<G>(OUTSIDE, |simulation| {
            if simulation.tick.count == 0 {
                std::thread::sleep(PAUSE);
            }
        })?;
        let deadline = platform::clock() + REPEAT_TIME;
        for _ in (1..REPEATS).take_while(|_| platform::clock() < deadline) {
            self.repeat::<G>(OUTSIDE, |_| {})?;
        }
        self.ask(&self.this_program.clone(), OUTSIDE)?;
        if self.earliest.is_some() {
            return Ok(()); // it would show in the rest too, and be blamed on them
        }
        self.repeat::<G>(SNAPSHOT, |simulation| {
            if let Some(copy) = simulation.game.snapshot() {
                simulation.game = copy;
            }
        })?;
        other_build.map_or(Ok(()), |program| self.ask(program, BUILDS))
    }

    /// How many ticks a run must agree for, to be no news.
    fn horizon(&self) -> u64 {
        let hashes = self
            .earliest
            .as_ref()
            .map_or(&self.hashes, |(run, _)| &run.hashes);
        hashes.len() as u64 - 1
    }

    fn repeat<G: Game>(
        &mut self,
        cause: &'static str,
        mut before_tick: impl FnMut(&mut Simulation<G>),
    ) -> Result<()> {
        let account = witness::play(self.config, &self.tape, |simulation, hash| {
            let count = simulation.tick.count;
            let goes_on = hash == self.hashes[count as usize] && count < self.horizon();
            if goes_on {
                before_tick(simulation);
            }
            goes_on
        })?;
        self.note(account, cause);
        Ok(())
    }

    fn ask(&mut self, program: &Path, cause: &'static str) -> Result<()> {
        let theirs = witness::ask(program, &self.tape, self.horizon())?.hashes;
        if let Some(count) = theirs.iter().zip(&self.hashes).position(|(a, b)| a != b) {
            self.note(witness::ask(program, &self.tape, count as u64)?, cause);
        }
        Ok(())
    }

    fn note(&mut self, run: Account, cause: &'static str) {
        let is_sooner = self.earliest.is_none() || run.hashes.len() as u64 <= self.horizon();
        if is_sooner && !self.hashes.starts_with(&run.hashes) {
            self.earliest = Some((run, cause));
        }
    }

    /// The first run is over, so a fresh process stands in for it. By chance that can go the way
    /// of the run that differed, and is then asked again.
    fn finding(&self) -> Result<Option<String>> {
        let Some((differing, cause)) = &self.earliest else {
            return Ok(None);
        };
        let mut what =
            "`tick.rng` differs, or something that `Game::hash` does not pass to `hash`".into();
        for attempt in 0..REPEATS {
            let fresh = witness::ask(&self.this_program, &self.tape, self.horizon())?;
            let trees = fresh.tree.as_ref().zip(differing.tree.as_ref());
            if let Some(difference) = trees.and_then(|(was, then)| was.first_difference(then)) {
                what = difference.to_string();
                break;
            } else if attempt == 0 {
                std::thread::sleep(PAUSE);
            }
        }
        // As `tick.count()` was in the `update` that did it.
        let tick = self.horizon().saturating_sub(1);
        Ok(Some(format!("tick {tick}: {what}\n{cause}")))
    }
}
