//! Recordings in tests: playing a file, and checking that a run repeats.

use super::{Harness, load};
use crate::game::Game;
use crate::sim::{Loaded, Playback, Simulation};
use std::path::Path;
use tickquad_base::config::Config;
use tickquad_base::error::Result;
use tickquad_tools::{Run, check::Check};

impl<G: Game> Harness<G> {
    /// Starts the game as the replay in `file` did, and plays it to its end. So a player's crash
    /// report fails as a test until the fault is mended, and a test can go on from any recording.
    ///
    /// A mended game may well play differently, so that is only among the
    /// [`problems`](Self::problems).
    ///
    /// # Panics
    /// If the file is not a replay of this game.
    #[track_caller]
    pub fn replay(config: Config, file: impl AsRef<Path>) -> Self {
        let loaded = load::<G>(&config);
        let mut playback = match Playback::open(file.as_ref(), &loaded) {
            Ok(playback) => playback,
            Err(error) => panic!("{error}"),
        };
        let mut play = Self::start_from(loaded, &playback.tape);
        while play.simulation.tick.count < playback.tape.ticks {
            play.simulation.step_along(&playback.tape);
            play.after_tick();
            if let Err(difference) = playback.compare(&mut play.simulation) {
                eprintln!("warning: {difference}");
                play.problems.push(difference);
            }
        }
        play.events.clear(); // the replay had its own answers to a paste
        play
    }

    /// Plays all the input so far again, several times and through a `snapshot` in every tick, as
    /// the flag `--check` does. That takes a second or more, so that a clock shows too.
    ///
    /// ```ignore
    /// Harness::<MyGame>::new(tickquad::config!()).monkey(2000, |_, _| {}).check();
    /// ```
    ///
    /// # Panics
    /// With the tick and the field, if two runs differ: for example because `update` acts in the
    /// order of a `HashMap`. Also if the game has no [`hash`](Game::hash) hook to compare them by.
    #[track_caller]
    pub fn check(&mut self) -> &mut Self {
        let has_hook = self.simulation.hashes_state();
        assert!(
            has_hook,
            "`check` needs the hook `Game::hash` to see the state"
        );
        match finding(&self.simulation) {
            Ok(None) => self,
            Ok(Some(finding)) => panic!("the game is not repeatable\n{finding}"),
            Err(error) => panic!("{error}"),
        }
    }
}

pub(super) fn finding(simulation: &Simulation) -> Result<Option<String>> {
    let (tape, game) = (simulation.replay.borrow().clone(), &simulation.loaded);
    let start = || -> Result<Box<dyn Run>> {
        let loaded = Loaded::load_now(game.hooks, &game.config)?;
        Ok(Box::new(Simulation::new(loaded, &tape, Default::default())))
    };
    let check = Check {
        tape: &tape,
        start: &start,
        program: None,
        against: None,
    };
    // Not the test's own run, which `game_mut` may have changed.
    check.finding(&check.first_run()?)
}
