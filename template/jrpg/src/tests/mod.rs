//! Tests that play the game, with no window. Only `story` quotes the story: the rest suit any,
//! or bring a small one of their own from `stage/`.

mod battle;
mod field;
mod files;
mod player;
mod saves;
mod stage;
mod story;

use crate::State;
use crate::scenes::Scene;
use player::Player;
use tickquad::{Action, Config, Harness};

/// A new game, past the title and the introduction.
fn start(config: Config) -> Harness<State> {
    let mut play = Harness::<State>::new(config);
    play.press(Action::CONFIRM).finish_talking(&[]);
    play
}

#[test]
fn a_million_monkey_ticks_never_leave_the_hero_in_a_wall() {
    for seed in 0..20 {
        let mut play = Harness::<State>::with_seed(tickquad::config!(), seed);
        play.press(Action::CONFIRM);
        // A monkey would not get far by itself, so start each on another spawn.
        let spawns =
            play.data().places.iter().flat_map(|(map, place)| {
                place.spawns.values().map(move |&cell| (map.clone(), cell))
            });
        let (map, cell) = spawns.cycle().nth(seed as usize).unwrap();
        play.warp(&map, cell).monkey(50_000, |game, data| {
            let party = &game.party;
            assert!(data.places[&party.map].is_open(party.cell), "seed {seed}");
            if let Scene::Field(field) = game.scenes.top() {
                let (world, cell) = (&field.world, field.world.hero.cell);
                assert!(data.places[&world.map].is_open(cell), "seed {seed}");
            }
        });
    }
}
