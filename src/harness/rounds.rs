//! Rounds in tests: finding a way through one, and playing a run's code by its keys.

use super::Harness;
use crate::game::Game;
use serde::Serialize;
use tickquad_record::input::{Action, Analog, Side};
use tickquad_record::round::{Intent, Intents, Run};
use tickquad_tools::explore::{Found, explore};
use tickquad_tools::rules::Table;

/// A test counts ticks where the flag counts seconds, so that it ends alike on every machine.
const PATIENCE_TICKS: u64 = 3_000_000;

impl<G: Game> Harness<G> {
    /// Searches for a way to win the round of that `setup` and `seed`, as `--explore` does, and
    /// returns the run's code. The game itself does not move.
    ///
    /// # Panics
    /// If it finds no way in 3,000,000 ticks, or if the round panics.
    #[track_caller]
    pub fn explore(&self, setup: impl Serialize, seed: u64) -> String {
        let table = self.table();
        let setup = serde_json::to_string(&setup).expect("a round's setup must be plain data");
        let name = table.rules.name(table.data, &setup);
        match explore(table, &setup, seed, |ticks| ticks < PATIENCE_TICKS) {
            Ok(Found::Way(run)) => run.code(table.id),
            Ok(Found::Panic(run)) => panic!("{name} panics. Watch: --run {}", run.code(table.id)),
            Ok(Found::Nothing(reached)) => panic!("{name} is unfinished. {}", reached.summary()),
            Err(_) => panic!("{setup} is not one of the round's `setups`"),
        }
    }

    /// Presses the buttons and moves the sticks of a run's `code`, tick by tick. Call it when the
    /// game is about to run the first tick of the same round. It makes no choices in menus.
    ///
    /// # Panics
    /// If the code cannot be read.
    #[track_caller]
    pub fn follow(&mut self, code: &str) -> &mut Self {
        let table = self.table();
        let run = Run::first_in(code, table.id).unwrap_or_else(|why| panic!("{why}"));
        let (actions, mut last) = (table.rules.actions(), Default::default());
        for intents in run.past.iter() {
            self.change(actions, std::mem::replace(&mut last, intents), intents);
            self.wait(1);
        }
        self.change(actions, last, Default::default());
        self
    }

    fn change(&mut self, actions: &[Action], before: Intents, now: Intents) {
        for (player, (before, now)) in (1..).zip(before.into_iter().zip(now)) {
            for (bit, action) in actions.iter().enumerate() {
                match [before, now].map(|intent: Intent| intent.held >> bit & 1 == 1) {
                    [false, true] => _ = self.down(action.player(player)),
                    [true, false] => _ = self.up(action.player(player)),
                    _ => {}
                }
            }
            let sticks = now.sticks;
            for side in [Side::Left, Side::Right] {
                if sticks[side as usize] != before.sticks[side as usize] {
                    let triggers = [0; 2];
                    self.stick_of(player, side, Analog { sticks, triggers }.stick(side));
                }
            }
        }
    }

    #[track_caller]
    fn table(&self) -> Table<'_> {
        let table = self.simulation.loaded.table("Harness");
        table.unwrap_or_else(|error| panic!("{error}"))
    }
}
