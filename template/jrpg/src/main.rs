//! The Last Lantern: a five-minute JRPG. `data` reads the files, `rules` plays the game and
//! never draws, and `scenes` turns input into rules and rules into pictures.

// No console window on Windows, except while developing.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod data;
mod rules;
mod scenes;
#[cfg(test)]
mod tests;

use data::Data;
use rules::party::{Party, SAVE};
use scenes::{Scene, bag::Bag, dialogue::Dialogue, field::Field, save::Save};
use serde::Serialize;
use tickquad::screens::{Outcome, Row, Screens};
use tickquad::ui::Style;
use tickquad::{Assets, Config, Frame, Game, Go, Result, Scenes, Tick, Timer};

const CONFIG: Config = tickquad::config!();
/// This game's rows of the pause screen.
const BAG_ROW: Row = Row::button("Bag");
const SAVE_ROW: Row = Row::button("Save");

/// Everything that changes.
#[derive(Clone, Serialize)]
struct State {
    /// The library's title, pause, settings and credits.
    screens: Screens,
    scenes: Scenes<Scene>,
    party: Party,
}

impl State {
    fn show_title(&mut self, data: &Data, tick: &mut Tick) {
        let can_continue = tick.storage.load::<Party>(SAVE).is_some();
        self.screens.show_title(tick, can_continue);
        self.scenes = Scenes::new(Scene::Title);
        data.play_music(tick, "field");
    }

    fn start(&mut self, party: Party, data: &Data, tick: &mut Tick) {
        self.party = party;
        self.party.fit_to(data);
        let mut field = Field::new(&self.party, data);
        field.help = Timer::new(tick.ticks_in(6.0));
        self.scenes = Scenes::new(Scene::Field(field));
        data.play_music(tick, &data.places[&self.party.map].music);
    }

    fn update_screens(&mut self, tick: &mut Tick) -> Outcome {
        if self.is_over() {
            return Outcome::Playing;
        }
        // A save holds only the party, so there is no saving in the middle of a talk or a fight.
        let is_walking = matches!(self.scenes.top(), Scene::Field(_)) && !self.scenes.is_fading();
        let rows: &[Row] = if is_walking {
            &[BAG_ROW, SAVE_ROW]
        } else {
            &[]
        };
        self.screens.set_pause_rows(rows);

        let outcome = self.screens.update(tick);
        let scene = match self.screens.picked() {
            Some(BAG_ROW) => Bag::open(&self.party, tick),
            Some(SAVE_ROW) => Save::open(tick),
            _ => return outcome,
        };
        self.screens.close();
        if let Some(Scene::Field(field)) = self.scenes.iter_mut().next() {
            field.help = Timer::default(); // it would show from behind the bag
        }
        self.scenes.go(Go::overlay(scene));
        outcome
    }

    /// An ending has nothing to pause.
    fn is_over(&self) -> bool {
        matches!(self.scenes.top(), Scene::Ending(_))
    }
}

impl Game for State {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        Data::load(assets).await
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let credits = format!("{}\n\n{}", CONFIG.title, data.credits);
        let mut screens = Screens::new(tick, &credits);
        screens.set_settings_rows(&[Row::RESET_VOLUMES]);
        screens.ask_before_quitting(true);
        screens.show_pause_button(true);
        let mut state = Self {
            screens,
            scenes: Scenes::new(Scene::Title),
            party: Party::new(data),
        };
        state.show_title(data, tick);
        state
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        match self.update_screens(tick) {
            Outcome::NewGame => {
                self.start(Party::new(data), data, tick);
                let intro = Dialogue::open("intro", "", &self.party, data, tick);
                self.scenes.go(intro.map_or(Go::stay(), Go::overlay));
            }
            Outcome::Continue => {
                let saved = tick.storage.load(SAVE);
                self.start(saved.unwrap_or_else(|| Party::new(data)), data, tick);
            }
            Outcome::LeftGame => self.show_title(data, tick),
            Outcome::Playing if matches!(self.scenes.top(), Scene::Title) => {
                self.show_title(data, tick)
            }
            Outcome::Playing => self
                .scenes
                .update(|scene| scene.update(&mut self.party, data, tick)),
            _ => {}
        }
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        self.scenes
            .draw(frame, |scene, frame| scene.draw(&self.party, data, frame));
        if !self.is_over() {
            self.screens.draw(frame);
        }
    }

    fn style(data: &Data, style: &mut Style) {
        style.panel.a = 1.0; // one panel can lie on another
        style.move_sound = Some(data.sounds.cursor.clone());
        style.confirm_sound = Some(data.sounds.confirm.clone());
        style.cancel_sound = Some(data.sounds.cancel.clone());
    }

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    /// A file was saved: put the villagers where the map now has them.
    fn reloaded(&mut self, data: &Data, _: &mut Tick) {
        self.party.fit_to(data);
        for scene in self.scenes.iter_mut() {
            if let Scene::Field(field) = scene {
                *field = Field::new(&self.party, data);
            }
        }
    }
}

fn main() {
    tickquad::run::<State>(CONFIG);
}
