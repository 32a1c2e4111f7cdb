//! Tests that play the game, with no window. Only `story` quotes the story: the rest suit any,
//! or bring a small one of their own from `stage/`.

mod battle;
mod field;
mod files;
mod menus;
mod player;
mod saves;
mod stage;
mod story;

use crate::State;
use crate::scenes::Scene;
use player::Player;
use tickquad::{Action, Config, Device, Harness};

const DEVICES: [Device; 4] = [Device::Keyboard, Device::Pad, Device::Mouse, Device::Touch];

/// A new game, past the title and the introduction.
fn start(config: Config) -> Harness<State> {
    let mut play = Harness::<State>::new(config);
    play.press(Action::CONFIRM).finish_talking(&[]);
    play
}

// This fails, and names the field, if `update` acts on a clock or on the order of a `HashMap`.
#[test]
fn the_same_input_plays_the_same_way() {
    start(tickquad::config!()).monkey(5_000, |_, _| {}).check();
}

#[test]
fn walking_typing_and_fighting_take_as_long_at_any_tick_rate() {
    let seconds = |tick_rate| {
        let mut config = stage::config();
        config.tick_rate = tick_rate;
        let mut play = start(config);
        let mut time = |act: &dyn Fn(&mut Harness<State>)| {
            let began = play.tick().count();
            act(&mut play);
            (play.tick().count() - began) as f32 / tick_rate as f32
        };
        let is_lost = |game: &State| matches!(game.scenes.top(), Scene::Ending(_));
        let is_typing =
            |game: &State| matches!(game.scenes.top(), Scene::Dialogue(it) if it.text.is_typing());
        [
            time(&|play| _ = play.approach(|play| play.villager("Smith"))),
            time(&|play| {
                _ = play
                    .press(Action::CONFIRM)
                    .wait_until(999, |it| !is_typing(it))
            }),
            time(&|play| {
                _ = battle::fight(play.finish_talking(&[]), "Ogre").wait_until(9999, is_lost)
            }),
        ]
    };
    let usual = seconds(60);
    for tick_rate in [30, 144] {
        for (time, usual) in seconds(tick_rate).into_iter().zip(usual) {
            let is_close = (time / usual - 1.0).abs() < 0.06;
            assert!(is_close, "{time} s at {tick_rate}, and {usual} s at 60");
        }
    }
}

#[test]
fn a_million_monkey_ticks_never_leave_the_hero_in_a_wall_or_a_villager() {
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
                assert_eq!(world.villager_at(cell), None, "seed {seed}");
                assert!(data.places[&world.map].is_open(cell), "seed {seed}");
            }
        });
    }
}
