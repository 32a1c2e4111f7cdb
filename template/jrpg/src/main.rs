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
use rules::party::Party;
use scenes::save::{SAVE, Save, Slot};
use scenes::{Scene, field::Field, next::Next};
use serde::{Deserialize, Serialize};
use tickquad::screens::{Outcome, Row, Screens};
use tickquad::ui::Style;
use tickquad::{Assets, Config, Frame, Game, Go, Result, Resume, Scenes, Tick, Timer};

const CONFIG: Config = tickquad::config!();
/// This game's rows of the pause screen.
const BAG_ROW: Row = Row::button("Bag");
const SAVE_ROW: Row = Row::button("Save");

/// Everything that changes.
#[derive(Clone, Serialize, Deserialize)]
struct State {
    /// The library's title, pause, settings and credits.
    screens: Screens,
    scenes: Scenes<Scene>,
    party: Party,
    slot: Slot,
}

impl State {
    fn show_title(&mut self, data: &Data, tick: &mut Tick) {
        let can_continue = tick.storage.load::<Party>(SAVE).is_some();
        self.screens.show_title(tick, can_continue);
        self.scenes = Scenes::new(Scene::Title);
        data.play_music(tick, "field");
    }

    fn start(&mut self, party: Party, slot: Slot, data: &Data, tick: &mut Tick) {
        (self.party, self.slot) = (party, slot);
        self.party.fit_to(data);
        let mut field = Field::new(&self.party, data, tick);
        field.help = Timer::new(tick.ticks_in(6.0));
        self.scenes = Scenes::new(Scene::Field(field));
        data.play_music(tick, &data.places[&self.party.map].music);
    }

    /// Another tab or copy of the game has saved.
    fn notice_save(&mut self, tick: &mut Tick) {
        let can_continue = tick.storage.load::<Party>(SAVE).is_some();
        self.screens.set_can_continue(can_continue);
        self.slot = Slot::as_found(tick);
        if matches!(self.scenes.top(), Scene::Save(_)) {
            let question = Scene::Save(Save::new(self.slot, tick));
            self.scenes.go(Go::replace(question));
        }
    }

    /// Goes to `next`, as if the scene on top had asked for it.
    fn open(&mut self, next: Next, data: &Data, tick: &mut Tick) {
        let top = self.scenes.top();
        let go = top.go(next, &self.party, self.slot, data, tick);
        self.scenes.go(go);
    }

    fn update_screens(&mut self, data: &Data, tick: &mut Tick) -> Outcome {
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
        let takes_escape = self.scenes.top().takes_escape();
        self.screens.pause_on_escape(!takes_escape);

        let outcome = self.screens.update(tick);
        let next = match self.screens.picked() {
            Some(BAG_ROW) => Next::Bag,
            Some(SAVE_ROW) => Next::Save,
            _ => return outcome,
        };
        self.screens.close();
        if let Some(Scene::Field(field)) = self.scenes.iter_mut().next() {
            field.help = Timer::default(); // it would show from behind the bag
        }
        self.open(next, data, tick);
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
        let data = Data::load(assets).await?;
        data::check::references(&data)?;
        Ok(data)
    }

    fn new(data: &Data, tick: &mut Tick) -> Self {
        let credits = format!("{}\n\n{}", CONFIG.title, data.credits);
        let mut screens = Screens::new(tick, &credits);
        screens.set_settings_rows(&[Row::RESET_VOLUMES]);
        let mut state = Self {
            screens,
            scenes: Scenes::new(Scene::Title),
            party: Party::new(data),
            slot: Slot::as_found(tick),
        };
        state.show_title(data, tick);
        state
    }

    fn update(&mut self, data: &Data, tick: &mut Tick) {
        if tick.storage.changed_elsewhere(SAVE) {
            self.notice_save(tick);
        }
        match self.update_screens(data, tick) {
            Outcome::NewGame => {
                self.start(Party::new(data), Slot::as_found(tick), data, tick);
                self.open(Next::talk("intro", ""), data, tick);
            }
            Outcome::Continue => match tick.storage.load(SAVE) {
                Some(party) => self.start(party, Slot::Ours, data, tick),
                None => self.show_title(data, tick),
            },
            Outcome::LeftGame => self.show_title(data, tick),
            Outcome::Playing if matches!(self.scenes.top(), Scene::Title) => {
                self.show_title(data, tick)
            }
            Outcome::Playing => self
                .scenes
                .update(|scene| scene.update(&mut self.party, &mut self.slot, data, tick)),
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

    fn resume() -> Resume<Self> {
        Resume::from_state()
    }

    /// A file was saved: put the villagers where the map now has them.
    fn reloaded(&mut self, data: &Data, tick: &mut Tick) {
        self.party.fit_to(data);
        for scene in self.scenes.iter_mut() {
            if let Scene::Field(field) = scene {
                *field = Field::new(&self.party, data, tick);
            }
        }
    }
}

fn main() {
    tickquad::run::<State>(CONFIG);
}
