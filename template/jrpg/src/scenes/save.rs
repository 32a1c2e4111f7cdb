//! Asks whether to save, and says what came of it.

use super::{Scene, dialogue::Dialogue, menus, text_box::TextBox};
use crate::data::Data;
use crate::rules::party::{Party, SAVE};
use macroquad::math::Rect;
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Frame, Go, Tick};

const ANSWERS: [&str; 2] = ["Save", "Don't save"];

#[derive(Clone, Serialize)]
pub struct Save {
    question: TextBox,
    pub menu: Menu,
    /// Whether the storage took the save, in the tick before this one.
    accepted: Option<bool>,
}

impl Save {
    pub fn open(tick: &mut Tick) -> Scene {
        let mut menu = Menu::new(Rect::default(), ANSWERS.len());
        let mut question = "Save the game?";
        if tick.storage.load::<Party>(SAVE).is_some() {
            question = "Save the game? That replaces your last save.";
            menu.set_cursor(1);
        }
        place(&mut menu, tick);
        Scene::Save(Self {
            question: TextBox::new("", &[question], tick),
            menu,
            accepted: None,
        })
    }

    pub fn update(&mut self, party: &Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        // A save is written between two ticks, so only now is it known how that went.
        if let Some(accepted) = self.accepted {
            let is_saved = accepted && !tick.storage.write_failed();
            let text = if is_saved {
                "Saved."
            } else {
                "The game could not be saved."
            };
            return Go::replace(Dialogue::message(text, tick));
        }
        self.question.update(data, tick);
        match menus::update_carefully(&mut self.menu, tick) {
            Some(Choice::Picked(0)) => self.accepted = Some(tick.storage.save(SAVE, party)),
            Some(Choice::Picked(_) | Choice::Cancelled) => return Go::pop(),
            _ => {}
        }
        place(&mut self.menu, tick);
        Go::stay()
    }

    pub fn draw(&self, frame: &Frame) {
        self.question.draw(frame);
        self.menu.draw(frame, ANSWERS);
    }
}

fn place(menu: &mut Menu, tick: &Tick) {
    let room = menus::room_above(TextBox::area(tick.size(), tick.font()), 84.0);
    menus::place(menu, ANSWERS.len(), room, tick);
}
