//! Lantern Wood: a deck-builder in three fights. `data` reads the files, `rules` is the game
//! itself, `table` lets the player play it, and `draw` shows it. This file has the title, the save
//! and the ending.

// No console window on Windows, except while developing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod data;
mod draw;
mod fighter;
mod keyword;
mod layout;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod widgets;

use data::Data;
use macroquad::prelude::*;
use rules::{HERO, Phase, Run};
use serde::{Deserialize, Serialize};
use table::{END_TURN, Table, UNDO};
use tickquad::Control::{Key, Pad};
use tickquad::screens::{Outcome, Screens};
use tickquad::ui::Style;
use tickquad::{Assets, Bindings, Button, Frame, Game, Result, Resume, Tick};

/// The key that the run is saved under.
const SAVE: &str = "run";

/// Everything that changes.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    /// The library's title, pause, settings and credits.
    screens: Screens,
    /// There is none on the title.
    table: Option<Table>,
}

impl State {
    fn show_title(&mut self, tick: &Tick) {
        self.table = None;
        self.screens.show_title(tick, tick.storage.contains(SAVE));
    }

    fn start(&mut self, run: Run) {
        self.table = Some(Table::new(run));
        self.screens.close();
    }

    fn play(&mut self, data: &Data, tick: &mut Tick) {
        let Some(table) = &mut self.table else { return };
        if matches!(table.run.phase, Phase::Won | Phase::Lost) {
            return self.show_title(tick); // the ending has been read
        }
        let has_changed = table.update(data, tick);
        let (run, health) = (&table.run, table.run.fighters[HERO].health);
        let (heading, text) = match run.phase {
            Phase::Won => (
                "Dawn at last!",
                format!("The wood is safe, and you have {health} health left."),
            ),
            Phase::Lost => (
                "Your lantern goes out",
                format!("You fell in fight {}.", run.fight + 1),
            ),
            _ => {
                if has_changed && table.has_begun {
                    tick.storage.save(SAVE, run);
                }
                return;
            }
        };
        tick.storage.remove(SAVE);
        self.screens.show_message(tick, heading, &text);
    }
}

impl Game for State {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        Data::load(assets).await
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let mut screens = Screens::new(tick, "Made with tickquad and macroquad");
        screens.show_title(tick, tick.storage.contains(SAVE));
        screens.set_title_area(tick, Rect::new(460.0, 230.0, 360.0, 470.0));
        // Every move is saved, and nothing happens until the player moves.
        screens.ask_before_quitting(false);
        screens.pause_on_focus_loss(false);
        tick.audio.play_music(&data.sounds.music);
        Self {
            screens,
            table: None,
        }
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        if tick.storage.changed_elsewhere(SAVE) {
            self.screens.set_can_continue(tick.storage.contains(SAVE));
        }
        // While a card is carried, Escape puts it back.
        let carried = self.table.as_ref().and_then(|table| table.ui.carried());
        self.screens.pause_on_escape(carried.is_none());
        match self.screens.update(tick) {
            Outcome::NewGame => self.start(Run::new(data, tick.rng.next_u32().into())),
            Outcome::Continue => match tick.storage.load(SAVE) {
                Some(run) => self.start(run),
                None => self.screens.show_title(tick, false),
            },
            Outcome::LeftGame => self.show_title(tick),
            Outcome::Playing => self.play(data, tick),
            _ => {}
        }
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        match &self.table {
            Some(table) => draw::table(table, data, frame),
            None => draw::title(data, frame),
        }
        self.screens.draw_with_title(frame, draw::name);
    }

    fn bindings() -> Bindings {
        Bindings::default()
            .bind(END_TURN, [Key(KeyCode::E), Pad(Button::North)])
            .bind(UNDO, [Key(KeyCode::U), Pad(Button::West)])
            .keep_from_monkey([END_TURN]) // or it would end every turn at once
            .without_touch_pad()
    }

    fn style(data: &Data, style: &mut Style) {
        draw::style(data, style);
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn resume() -> Resume<Self> {
        Resume::from_state()
    }
}

fn main() {
    tickquad::run::<State>(tickquad::config!());
}
