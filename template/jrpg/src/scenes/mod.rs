//! One file for each scene. To add one, copy `ending.rs` and give it a variant here.

pub mod bag;
pub mod battle;
pub mod dialogue;
pub mod ending;
pub mod field;
mod menus;
pub mod save;
mod text_box;

use crate::{data::Data, rules::party::Party};
use macroquad::math::Vec2;
use serde::Serialize;
use tickquad::{Frame, Go, Tick};

/// The ticks that a fade takes each way.
const FADE: u32 = 14;

#[derive(Clone, Serialize)]
pub enum Scene {
    /// Only the picture behind the library's title screen.
    Title,
    Field(field::Field),
    Dialogue(dialogue::Dialogue),
    Bag(bag::Bag),
    Save(save::Save),
    Battle(Box<battle::Battle>),
    Ending(ending::Ending),
}

impl Scene {
    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Self> {
        match self {
            Self::Title => Go::stay(),
            Self::Field(field) => field.update(party, data, tick),
            Self::Dialogue(dialogue) => dialogue.update(party, data, tick),
            Self::Bag(bag) => bag.update(party, data, tick),
            Self::Save(save) => save.update(party, data, tick),
            Self::Battle(battle) => battle.update(party, data, tick),
            Self::Ending(ending) => ending.update(data, tick),
        }
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        match self {
            Self::Title => data.art.title.draw(Vec2::ZERO),
            Self::Field(field) => field.draw(party, data, frame),
            Self::Dialogue(dialogue) => dialogue.draw(party, data, frame),
            Self::Bag(bag) => bag.draw(party, data, frame),
            Self::Save(save) => save.draw(frame),
            Self::Battle(battle) => battle.draw(party, data, frame),
            Self::Ending(ending) => ending.draw(data, frame),
        }
    }
}
