//! A replay file as a test.

use super::{Harness, load};
use crate::game::Game;
use std::path::Path;
use tickquad_base::config::Config;
use tickquad_base::platform;
use tickquad_record::replay::Replay;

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
        let name = file.as_ref().display().to_string();
        let bytes = platform::read_replay(file.as_ref());
        let tape =
            match bytes.and_then(|bytes| Replay::open(&name, &bytes, config.id, &G::bindings())) {
                Ok(tape) => tape,
                Err(error) => panic!("{error}"),
            };
        let mut play = Self::start_from(config, load(&config), tape.start.clone());
        let mut divergence = None;
        for tick in 0..tape.ticks {
            play.events.extend(tape.events_at(tick));
            play.step();
            if divergence.is_none() {
                let ours = play.simulation.replay.borrow();
                divergence = tape.verify(&name, &ours, || play.hash()).err();
            }
        }
        if let Some(divergence) = divergence {
            eprintln!("warning: {divergence}");
            play.problems.push(divergence);
        }
        play
    }
}
