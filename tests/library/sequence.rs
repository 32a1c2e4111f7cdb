//! The recipe "One animation after another".

use macroquad::prelude::*;
use std::collections::VecDeque;
use tickquad::{Ease, Timer};

const DECK: Vec2 = vec2(0.0, 100.0);
const HAND: Vec2 = vec2(100.0, 100.0);
const ENEMY: Vec2 = vec2(100.0, 0.0);
const PILE: Vec2 = vec2(200.0, 100.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Draw,
    Attack,
    Discard,
}

#[derive(Default)]
struct Table {
    queue: VecDeque<(Move, Timer)>,
    enemy_health: i32,
}

impl Table {
    fn play(&mut self) {
        let moves = [(Move::Draw, 20), (Move::Attack, 12), (Move::Discard, 20)];
        self.queue = moves.map(|(it, ticks)| (it, Timer::new(ticks))).into();
    }

    fn update(&mut self) {
        if let Some((current, timer)) = self.queue.front_mut() {
            if timer.tick() && *current == Move::Attack {
                self.enemy_health -= 6; // a move takes effect when it ends
            }
            if !timer.is_running() {
                self.queue.pop_front();
            }
        }
    }

    fn card_at(&self, alpha: f32) -> Option<Vec2> {
        let (current, timer) = self.queue.front()?;
        let (from, to) = match current {
            Move::Draw => (DECK, HAND),
            Move::Attack => (HAND, ENEMY),
            Move::Discard => (ENEMY, PILE),
        };
        Some(from.lerp(to, Ease::InOut.apply(timer.at(alpha))))
    }
}

#[test]
fn the_card_moves_without_a_jump_and_hits_once() {
    let (mut table, mut last) = (Table::default(), DECK);
    table.play();
    for tick in 1..52 {
        table.update();
        assert_eq!(table.enemy_health, if tick < 32 { 0 } else { -6 });
        for alpha in [0.0, 0.25, 0.5, 0.75] {
            let at = table.card_at(alpha).unwrap();
            assert!(at.distance(std::mem::replace(&mut last, at)) < 4.0);
        }
    }
    table.update();
    assert!(table.card_at(0.0).is_none() && last.distance(PILE) < 2.0);
}
