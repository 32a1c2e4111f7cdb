//! What is said of a game that does not repeat itself.

use super::*;
use std::collections::HashMap;

/// Takes the first of a `HashMap` in tick 70. `HOOK` is whether it lets its state be hashed.
#[derive(serde::Serialize)]
struct Careless<const HOOK: bool> {
    target: u32,
}

impl<const HOOK: bool> Game for Careless<HOOK> {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }
    fn new(_: &(), _: &mut Tick) -> Self {
        Self { target: 0 }
    }
    fn update(&mut self, _: &(), tick: &mut Tick) {
        if tick.count() == 70 {
            let enemies = HashMap::<u32, ()>::from_iter((0..1000).map(|id| (id, ())));
            self.target = enemies.into_keys().next().unwrap();
        }
        if tick.count() == LEAK.get() {
            tick.rng.next_u32();
        }
    }
    fn draw(&self, _: &(), _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        HOOK.then(|| hash(self))
    }
}

#[test]
#[should_panic(expected = "tick 70: target was ")]
fn a_test_that_checks_fails_on_the_order_of_a_hash_map() {
    Harness::<Careless<true>>::new(CONFIG).wait(100).check();
}

#[test]
#[should_panic(expected = "needs the hook `Game::hash`")]
fn a_test_cannot_check_a_game_that_hides_its_state() {
    Harness::<Careless<false>>::new(CONFIG).wait(100).check();
}

#[test]
fn a_test_goes_on_after_a_check_whatever_it_set_by_hand() {
    let mut play = Harness::<Toy>::new(CONFIG);
    play.game_mut().dice = 7;
    let hash = play.monkey(300, |_, _| {}).hash();
    assert_eq!(play.check().hash(), hash);
}

#[test]
fn without_a_hash_hook_a_divergence_claims_nothing_of_the_state() {
    let mut first =
        start_any::<Careless<false>>(CONFIG, &["--headless", "--ticks", "200"]).unwrap();
    first.run_to_the_end().unwrap();
    LEAK.set(130);
    let second = replaying_any::<Careless<false>>(CONFIG, &first.simulation.replay_file());
    let error = second.unwrap().run_to_the_end().unwrap_err();
    let said = "at or before tick 180. The game has no `hash` hook";
    assert!(error.message().contains(said), "{error}");
}
