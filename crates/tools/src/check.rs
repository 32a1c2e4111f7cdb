//! `--check`: finds the first tick and field at which a game is not repeatable.
//!
//! It plays the input of a first run again, in ways that each bring out a kind of fault, and
//! compares the hash after every tick.

use crate::run::Run;
use crate::witness::{self, Account};
use std::path::Path;
use std::time::Duration;
use tickquad_base::error::Result;
use tickquad_base::platform;
use tickquad_record::replay::Replay;

/// A map of two entries has the same order every other time, so one repeat is not enough.
const REPEATS: usize = 16;
/// How long the repeats after the first may take in all.
const REPEAT_TIME: Duration = Duration::from_secs(4);
/// Long enough to show on a clock that is read in whole seconds.
const PAUSE: Duration = Duration::from_millis(1100);
/// The ticks from one trial of a resume to the next.
const RESUME_EVERY: u64 = 20;

const OUTSIDE: &str = "`new` or `update` uses something besides its data and its tick: the order \
                       of a `HashMap`, a static or a clock.";
const SNAPSHOT: &str = "That is after a `snapshot`, which must copy all of the state.";
const RESUME: &str = "That is after a resume, which must carry or rebuild all of the state. Look \
                      for `#[serde(skip)]`.";
const BUILDS: &str = "That is this build, and then the other one.";

/// A playthrough, and where it can be played again.
pub struct Check<'a> {
    pub tape: &'a Replay,
    /// Starts the game as the tape did, on freshly loaded data.
    pub start: &'a dyn Fn() -> Result<Box<dyn Run>>,
    /// This game's executable, for a process in which no static has been touched. A test has none.
    pub program: Option<&'a Path>,
    /// Another build of the game.
    pub against: Option<&'a Path>,
}

/// The run that left the first one soonest, up to where it did, and the likely cause.
type Stray = (Account, &'static str);

impl Check<'_> {
    /// The hashes of a new run: after `new`, and after each tick.
    pub fn first_run(&self) -> Result<Vec<u64>> {
        Ok(self.play_here(self.tape.ticks)?.hashes)
    }

    /// Says where and why the game does not repeat the run that gave `hashes`, unless it does.
    pub fn finding(&self, hashes: &[u64]) -> Result<Option<String>> {
        let mut refusal = None;
        let stray = match self.try_every_way(hashes)? {
            None => (self.try_resuming(hashes, &mut refusal)?).map(|it| (it, RESUME)),
            stray => stray,
        };
        let Some((stray, cause)) = stray else {
            return Ok(refusal);
        };
        let ticks = self.tape.first_tick() + stray.hashes.len() as u64 - 1;
        // As `tick.count()` was in the `update` that did it.
        let (tick, what) = (ticks.saturating_sub(1), self.difference(&stray, ticks)?);
        Ok(Some(format!("tick {tick}: {what}\n{cause}")))
    }

    fn try_every_way(&self, hashes: &[u64]) -> Result<Option<Stray>> {
        // Later, and with the statics as the first run left them.
        let mut stray = self.repeat(hashes, |run| {
            if run.count() == self.tape.first_tick() {
                std::thread::sleep(PAUSE);
            }
        })?;
        // Once a run has strayed, only one that does so sooner is news.
        let agreed = |stray: &Option<Account>| match stray {
            Some(stray) => &hashes[..stray.hashes.len() - 1],
            None => hashes,
        };
        let deadline = platform::clock() + REPEAT_TIME;
        for _ in (1..REPEATS).take_while(|_| platform::clock() < deadline) {
            stray = self.repeat(agreed(&stray), |_| {})?.or(stray);
        }
        stray = self.ask(self.program, agreed(&stray))?.or(stray);
        // Such a fault would show in the other ways too, and be blamed on them.
        if let Some(stray) = stray {
            return Ok(Some((stray, OUTSIDE)));
        }
        let copied = self.repeat(hashes, |run| run.become_snapshot())?;
        let built = self.ask(self.against, agreed(&copied))?;
        Ok((built.map(|it| (it, BUILDS))).or(copied.map(|it| (it, SNAPSHOT))))
    }

    /// `refusal` gets the first reason why the state could not be read back.
    fn try_resuming(
        &self,
        hashes: &[u64],
        refusal: &mut Option<String>,
    ) -> Result<Option<Account>> {
        if !(self.start)()?.resumes_from_state() {
            return Ok(None);
        }
        self.repeat(hashes, |run| {
            if run.count() % RESUME_EVERY == 1
                && let Err(why) = run.become_resumed()
            {
                let tick = run.count();
                refusal.get_or_insert(format!("tick {tick}: the state cannot be resumed: {why}"));
            }
        })
    }

    /// A run in this process, if it leaves `hashes`.
    fn repeat(
        &self,
        hashes: &[u64],
        mut before_tick: impl FnMut(&mut dyn Run),
    ) -> Result<Option<Account>> {
        if hashes.is_empty() {
            return Ok(None);
        }
        let account = witness::play(&mut *(self.start)()?, self.tape, |run, hash| {
            let count = (run.count() - self.tape.first_tick()) as usize;
            let goes_on = hash == hashes[count] && count + 1 < hashes.len();
            if goes_on {
                before_tick(run);
            }
            goes_on
        });
        Ok((account.hashes != hashes).then_some(account))
    }

    /// A run in another process, if it leaves `hashes`.
    fn ask(&self, program: Option<&Path>, hashes: &[u64]) -> Result<Option<Account>> {
        let Some((program, ticks)) = program.zip(hashes.len().checked_sub(1)) else {
            return Ok(None);
        };
        let first = self.tape.first_tick();
        let mut theirs = witness::ask(program, self.tape, first + ticks as u64)?.hashes;
        let Some(count) = theirs.iter().zip(hashes).position(|(a, b)| a != b) else {
            return Ok(None);
        };
        theirs.truncate(count + 1);
        let tree = witness::ask(program, self.tape, first + count as u64)?.tree;
        Ok(Some(Account {
            hashes: theirs,
            tree,
        }))
    }

    fn play_here(&self, ticks: u64) -> Result<Account> {
        let run = &mut *(self.start)()?;
        Ok(witness::play(run, self.tape, |run, _| run.count() < ticks))
    }

    /// The first run is over, so a fresh one stands in for it. By chance that can go the way of
    /// the `stray`, and is then tried again.
    fn difference(&self, stray: &Account, ticks: u64) -> Result<String> {
        for attempt in 0..REPEATS {
            let fresh = match self.program {
                Some(program) => witness::ask(program, self.tape, ticks)?,
                None => self.play_here(ticks)?,
            };
            let trees = fresh.tree.as_ref().zip(stray.tree.as_ref());
            if let Some(difference) = trees.and_then(|(was, then)| was.first_difference(then)) {
                return Ok(difference.to_string());
            } else if attempt == 0 {
                std::thread::sleep(PAUSE);
            }
        }
        Ok("the hashes differ, but no field that `Game::hash` passes to `hash` was seen to".into())
    }
}
