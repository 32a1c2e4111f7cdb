//! One file for each scene. To add one, copy `message.rs`, and give it a variant here and in
//! `next.rs`. The compiler then shows each `match` that needs an arm.

pub mod bag;
pub mod battle;
pub mod dialogue;
pub mod ending;
pub mod field;
mod menus;
pub mod message;
pub mod next;
pub mod save;
pub mod shop;
mod text_box;

use self::{bag::Bag, battle::Battle, dialogue::Dialogue, ending::Ending, field::Field};
use self::{message::Message, next::Next, save::Save, save::Slot, shop::Shop};
use crate::data::Data;
use crate::rules::{party::Party, story};
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};
use tickquad::{Frame, Go, Tick};

/// The seconds that a fade takes each way.
const FADE: f32 = 0.23;

#[derive(Clone, Serialize, Deserialize)]
pub enum Scene {
    /// Only the picture behind the library's title screen.
    Title,
    Field(Field),
    Dialogue(Dialogue),
    Message(Message),
    Bag(Bag),
    Shop(Shop),
    Save(Save),
    Battle(Box<Battle>),
    Ending(Ending),
}

impl Scene {
    pub fn update(
        &mut self,
        party: &mut Party,
        slot: &mut Slot,
        data: &Data,
        tick: &mut Tick,
    ) -> Go<Self> {
        let next = match self {
            Self::Title => None,
            Self::Field(field) => field.update(party, data, tick),
            Self::Dialogue(dialogue) => dialogue.update(party, data, tick),
            Self::Message(message) => message.update(data, tick),
            Self::Bag(bag) => bag.update(party, data, tick),
            Self::Shop(shop) => shop.update(party, data, tick),
            Self::Save(save) => save.update(party, slot, data, tick),
            Self::Battle(battle) => battle.update(party, data, tick),
            Self::Ending(ending) => ending.update(data, tick),
        };
        match next {
            Some(next) => self.go(next, party, *slot, data, tick),
            None => Go::stay(),
        }
    }

    /// The way from this scene to `next`.
    pub fn go(
        &self,
        next: Next,
        party: &Party,
        slot: Slot,
        data: &Data,
        tick: &mut Tick,
    ) -> Go<Self> {
        let fade = tick.ticks_in(FADE);
        // The field stays below whatever opens. Any other scene makes way for it.
        let is_field = matches!(self, Self::Field(_));
        let open = if is_field { Go::overlay } else { Go::replace };
        match next {
            Next::Close => Go::pop(),
            Next::Title => Go::reset(Self::Title).fade(2 * fade),
            Next::Field => Go::replace(Self::Field(Field::new(party, data, tick))).fade(fade),
            Next::Talk { id, villager } => match story::resolve(&id, party, data) {
                Ok(id) => open(Self::Dialogue(Dialogue::new(id, &villager, data, tick))),
                Err(why) => open(Self::Message(Message::new(&why, tick))),
            },
            Next::Message(text) => open(Self::Message(Message::new(&text, tick))),
            Next::Bag => open(Self::Bag(Bag::new(party, tick))),
            Next::Shop { id, greeting } => open(Self::Shop(Shop::new(id, greeting, data, tick))),
            // A talk at an inn goes on afterwards.
            Next::Save => Go::overlay(Self::Save(Save::new(slot, tick))),
            Next::Battle {
                enemies,
                after_victory,
            } => {
                let battle = Battle::new(&enemies, *after_victory, party, data, tick);
                let open = if is_field { Go::push } else { Go::replace };
                open(Self::Battle(Box::new(battle))).fade(fade)
            }
            Next::Ending { won } => Go::reset(Self::Ending(Ending::new(won, tick))).fade(3 * fade),
        }
    }

    /// Whether Escape closes this scene, or its menu. Anywhere else it pauses.
    pub fn takes_escape(&self) -> bool {
        match self {
            Self::Message(_) | Self::Bag(_) | Self::Shop(_) | Self::Save(_) => true,
            Self::Dialogue(dialogue) => dialogue.choices.is_some(),
            Self::Battle(battle) => battle.can_go_back(),
            Self::Title | Self::Field(_) | Self::Ending(_) => false,
        }
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        match self {
            Self::Title => data.art.title.draw(Vec2::ZERO),
            Self::Field(field) => field.draw(party, data, frame),
            Self::Dialogue(dialogue) => dialogue.draw(party, data, frame),
            Self::Message(message) => message.draw(frame),
            Self::Bag(bag) => bag.draw(party, data, frame),
            Self::Shop(shop) => shop.draw(party, data, frame),
            Self::Save(save) => save.draw(frame),
            Self::Battle(battle) => battle.draw(party, data, frame),
            Self::Ending(ending) => ending.draw(data, frame),
        }
    }
}
