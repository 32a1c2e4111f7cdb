//! Tests that play the game, with no window.

mod battle;
mod field;
mod files;
mod player;

use crate::State;
use crate::scenes::Scene;
use player::Player;
use tickquad::{Action, Harness};

/// A new game, past the title and the introduction.
fn new_game() -> Harness<State> {
    let mut play = Harness::<State>::new(tickquad::config!());
    play.press(Action::CONFIRM).finish_talking(&[]);
    play
}

#[test]
fn plays_to_the_ending() {
    let mut play = new_game();
    play.go_through_door("town").talk_to("Elder Brönn", &[1, 0]);
    play.talk_to("Ines", &[0]);
    play.go_through_door("overworld").go_through_door("cave");
    play.open_chest("cave_north").open_chest("cave_pool");
    play.talk_to("Moth King", &[0]);
    assert!(matches!(play.game().scenes.top(), Scene::Ending(ending) if ending.won));
    assert!(play.game().party.flags.contains("boss_beaten"));

    play.wait(120).press(Action::CONFIRM).wait(60);
    assert!(play.game().screens.is_on_title());
}

#[test]
fn a_million_monkey_ticks_never_leave_the_hero_in_a_wall() {
    let mut fights = 0;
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
            match game.scenes.top() {
                Scene::Field(field) => {
                    let (world, cell) = (&field.world, field.world.hero.cell);
                    assert!(data.places[&world.map].is_open(cell), "seed {seed}");
                }
                Scene::Battle(_) => fights += 1,
                _ => {}
            }
        });
    }
    assert!(fights > 0, "the monkeys never reached a battle");
}
