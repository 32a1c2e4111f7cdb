//! A run as it is played: the player's choices, the pauses between steps, and the cards' movement.

use crate::data::Data;
use crate::keyword::Keyword;
use crate::layout::{self, DISCARD_PILE, DRAW_PILE, Place};
use crate::rules::{Card, Event, HERO, Phase, Run};
use crate::widgets::{self, Id};
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tickquad::ui::{Signal, Ui};
use tickquad::{Action, Interpolated, Lerp, Tick, Timer};

pub const END_TURN: Action = Action::new("End turn");
pub const UNDO: Action = Action::new("Undo");

#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    pub run: Run,
    /// The run before each card that was played in this turn.
    pub history: Vec<Run>,
    pub ui: Ui<Id>,
    /// Where each card is now, by its id.
    pub places: BTreeMap<u32, Interpolated<Place>>,
    /// What has just happened, and is still being shown.
    pub shown: Vec<(Event, Timer)>,
    /// Until the run's next step.
    pause: Timer,
    /// Whether the player has chosen anything. Until then, a new game leaves the old save alone.
    pub has_begun: bool,
}

impl Table {
    pub fn new(run: Run) -> Self {
        Self {
            run,
            history: Vec::new(),
            ui: Ui::default(),
            places: BTreeMap::new(),
            shown: Vec::new(),
            pause: Timer::default(),
            has_begun: false,
        }
    }

    /// Returns whether the run changed.
    pub fn update(&mut self, data: &Data, tick: &mut Tick) -> bool {
        self.pause.tick();
        self.shown.retain_mut(|(_, timer)| !timer.tick());
        let chose = self.follow_player(data, tick);
        self.has_begun |= chose;
        let steps = self.run.is_busy() && !self.pause.is_running();
        let is_new_turn = steps && self.step(data, tick) || self.places.is_empty();

        let carried = self.ui.carried().and_then(|id| self.card(id));
        self.ui.set(widgets::all(
            &self.run,
            carried,
            !self.history.is_empty(),
            data,
        ));
        if is_new_turn && let Some(first) = self.run.hand.iter().chain(&self.run.rewards).next() {
            self.ui.set_focus(Id::Card(first.id));
        }
        self.move_cards(tick);
        chose || steps
    }

    /// The card that a widget stands for.
    pub fn card(&self, id: Id) -> Option<&Card> {
        let mut cards = self.run.hand.iter().chain(&self.run.rewards);
        cards.find(|card| Id::Card(card.id) == id)
    }

    /// Returns whether the player chose something.
    fn follow_player(&mut self, data: &Data, tick: &mut Tick) -> bool {
        let mut signal = self.ui.update(tick);
        for (action, id) in [(END_TURN, Id::EndTurn), (UNDO, Id::Undo)] {
            if tick.input.pressed(action) && self.run.is_players_turn() {
                self.ui.put_back();
                signal = Some(Signal::Picked(id));
            }
        }
        match signal {
            Some(Signal::Picked(id)) if self.run.phase == Phase::Reward => {
                self.run.take_reward(self.card(id).cloned(), data);
                self.pause = Timer::new(tick.ticks_in(0.6));
            }
            Some(Signal::Dropped(id, Id::Fighter(target))) => {
                return self.play(id, target, data, tick);
            }
            Some(Signal::Picked(Id::EndTurn)) => {
                self.history.clear();
                self.run.end_turn(HERO);
                self.ui.set_focus(Id::EndTurn);
                self.pause = Timer::new(tick.ticks_in(0.3));
            }
            Some(Signal::Picked(Id::Undo)) if !self.history.is_empty() => {
                self.run = self.history.pop().unwrap();
                self.shown.clear();
            }
            // A tap picks a card up, and a second tap plays it.
            Some(Signal::Picked(id @ Id::Card(_))) => {
                self.ui.grab(id);
                return false;
            }
            _ => return false,
        }
        true
    }

    fn play(&mut self, id: Id, target: usize, data: &Data, tick: &mut Tick) -> bool {
        // A very quick drag ends before the widgets know what is carried.
        let suits = |card: &&Card| data.card(&card.name).is_attack() == (target != HERO);
        let Some(card) = self.card(id).filter(suits).cloned() else {
            return false;
        };
        self.history.push(self.run.clone());
        for event in self.run.play(&card, target, data) {
            self.show(event, data, tick);
        }
        let is_won = self.run.living_foes().is_empty();
        self.pause = Timer::new(tick.ticks_in(if is_won { 1.0 } else { 0.1 }));
        true
    }

    /// Takes the run's next step. Returns whether that gave the player a new hand or new rewards.
    fn step(&mut self, data: &Data, tick: &mut Tick) -> bool {
        let cards_before = self.run.hand.len();
        if let Some(event) = self.run.step(data) {
            self.show(event, data, tick);
            let is_lost = !self.run.fighters[HERO].is_alive();
            self.pause = Timer::new(tick.ticks_in(if is_lost { 1.2 } else { 0.65 }));
        } else if self.run.hand.len() > cards_before {
            let sound = &data.sounds.keywords[Keyword::Draw as usize];
            tick.audio.play_with(sound).vary_pitch(0.1);
            self.pause = Timer::new(tick.ticks_in(0.08));
        }
        match self.run.phase {
            Phase::Reward | Phase::Won => {
                self.history.clear();
                tick.audio.play_jingle(&data.sounds.win);
            }
            Phase::Lost => tick.audio.play_jingle(&data.sounds.lose),
            _ => {}
        }
        !self.run.is_busy() && self.history.is_empty()
    }

    fn show(&mut self, event: Event, data: &Data, tick: &mut Tick) {
        let sound = &data.sounds.keywords[event.keyword as usize];
        tick.audio.play_with(sound).vary_pitch(0.05);
        self.shown.push((event, Timer::new(tick.ticks_in(0.9))));
    }

    /// Every card glides towards where it belongs, so dealing, playing and undoing need no
    /// animations of their own.
    fn move_cards(&mut self, tick: &Tick) {
        let run = &self.run;
        let mut goals = Vec::new();
        goals.extend(run.draw_pile.iter().map(|card| (card.id, DRAW_PILE)));
        goals.extend(run.discard_pile.iter().map(|card| (card.id, DISCARD_PILE)));
        for (index, card) in run.hand.iter().enumerate() {
            let in_fan = layout::in_hand(index, run.hand.len());
            let id = Some(Id::Card(card.id));
            let goal = if self.ui.carried() == id && self.ui.drag().is_some() {
                // Small and low, so that it does not hide its target.
                Place::new(tick.input.pointer() + vec2(0.0, 90.0), 0.65)
            } else if self.ui.carried().or(self.ui.focus()) == id {
                Place::new(vec2(in_fan.at.x, 574.0), 1.1)
            } else {
                in_fan
            };
            goals.push((card.id, goal));
        }
        for (index, card) in run.rewards.iter().enumerate() {
            let mut goal = layout::reward(index, run.rewards.len());
            if self.ui.focus() == Some(Id::Card(card.id)) {
                goal.scale *= 1.1;
            }
            goals.push((card.id, goal));
        }
        // The same speed at any tick rate.
        let share = 1.0 - (-16.0 * tick.delta()).exp();
        for (id, goal) in goals {
            let unseen = Interpolated::new(Place::new(goal.at, 0.0));
            let place = self.places.entry(id).or_insert(unseen);
            place.set(place.get().lerp_to(goal, share));
        }
    }
}
