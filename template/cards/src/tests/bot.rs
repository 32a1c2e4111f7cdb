//! A player for the tests. It thinks with copies of the run, and acts only through a device.

use crate::State;
use crate::data::Data;
use crate::rules::{Card, HERO, Phase, Run};
use crate::table::Table;
use crate::widgets::Id;
use macroquad::prelude::KeyCode;
use tickquad::Control::{Key, Pad};
use tickquad::{Button, Device, Harness};

pub type Play = Harness<State>;

pub fn table(play: &Play) -> &Table {
    play.game().table.as_ref().expect("a run has started")
}

/// Waits until the player can choose, or the run is over.
pub fn settle(play: &mut Play) -> &mut Play {
    play.wait(1).wait_until(2000, |game| {
        game.table.as_ref().is_none_or(|it| !it.run.is_busy())
    })
}

/// How good it would be to end the turn now.
fn worth(run: &Run, data: &Data) -> i32 {
    let mut run = run.clone();
    if run.is_players_turn() {
        run.end_turn(HERO);
    }
    while run.is_busy() && run.phase != Phase::Acting(HERO) {
        run.step(data);
    }
    let hero = &run.fighters[HERO];
    let foes = run.living_foes().into_iter().map(|foe| &run.fighters[foe]);
    let threat: i32 = foes
        .map(|foe| 10 + foe.health - 2 * foe.burn - foe.weak)
        .sum();
    hero.health + 4 * hero.might - threat
}

/// The card and target that gain the most for their cost.
pub fn choose(run: &Run, data: &Data) -> Option<(Card, usize)> {
    let mut choices = Vec::new();
    for card in run.hand.iter().filter(|card| run.can_play(card, data)) {
        let kind = data.card(&card.name);
        let targets = if kind.is_attack() {
            run.living_foes()
        } else {
            vec![HERO]
        };
        for target in targets {
            let mut after = run.clone();
            after.play(card, target, data);
            let gain = worth(&after, data) - worth(run, data);
            let value = if kind.cost == 0 {
                i32::MAX
            } else {
                gain / kind.cost
            };
            choices.push((value, card.clone(), target));
        }
    }
    let (_, card, target) = choices.into_iter().max_by_key(|choice| choice.0)?;
    Some((card, target))
}

/// Plays from a new hand until the run is won or lost, and returns which.
pub fn finish(play: &mut Play, device: Device) -> Phase {
    let points = matches!(device, Device::Mouse | Device::Touch);
    for _ in 0..500 {
        let run = table(settle(play)).run.clone();
        match (run.phase, choose(&run, play.data())) {
            (Phase::Won | Phase::Lost, _) => return run.phase,
            (Phase::Reward, _) if points => drop(play.click_on(&run.rewards[0].name)),
            (Phase::Reward, _) => pick(play, Id::Card(run.rewards[0].id), device),
            (_, Some((card, target))) if points => {
                let name = &run.fighters[target].name;
                play.drag_onto(&card.name, name);
            }
            (_, Some((card, target))) => {
                pick(play, Id::Card(card.id), device);
                pick(play, Id::Fighter(target), device);
            }
            (_, None) if points => drop(play.click_on("End turn")),
            (_, None) => pick(play, Id::EndTurn, device),
        }
    }
    panic!("the run does not end");
}

pub fn confirm(play: &mut Play, device: Device) {
    press(play, device, KeyCode::Enter, Button::South);
}

fn press(play: &mut Play, device: Device, key: KeyCode, button: Button) {
    play.tap(if device == Device::Pad {
        Pad(button)
    } else {
        Key(key)
    });
}

/// Moves the focus to `id` with the arrows, and confirms.
fn pick(play: &mut Play, id: Id, device: Device) {
    for _ in 0..20 {
        let ui = &table(play).ui;
        if ui.focus() == Some(id) {
            return confirm(play, device);
        }
        let center = |id| ui.hitbox(id).unwrap().area.center();
        let way = center(id) - ui.focus().map_or(center(id), center);
        let (key, button) = match (way.x.abs() > 1.0, way.x > 0.0) {
            (true, true) => (KeyCode::Right, Button::Right),
            (true, false) => (KeyCode::Left, Button::Left),
            (false, _) => (KeyCode::Up, Button::Up),
        };
        press(play, device, key, button);
    }
    panic!("the arrows do not lead to {id:?}");
}
