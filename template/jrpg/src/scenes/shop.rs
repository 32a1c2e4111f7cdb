//! A villager's wares, over the field. It stays open until the player leaves.

use super::{menus, next::Next, text_box::TextBox};
use crate::data::Data;
use crate::rules::party::Party;
use serde::{Deserialize, Serialize};
use tickquad::ui::{Choice, Menu};
use tickquad::{Device, Frame, Tick};

/// The room for a name and a price.
const WIDTH: f32 = 84.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Shop {
    /// The entry in dialogue.toml whose `sell` lists the wares.
    id: String,
    greeting: TextBox,
    /// The wares, and then Leave.
    pub menu: Menu,
    /// What came of the last choice, until the cursor moves.
    note: Option<String>,
}

fn wares<'a>(id: &str, data: &'a Data) -> &'a [String] {
    data.dialogue.get(id).map_or(&[], |talk| talk.sell.names())
}

impl Shop {
    pub fn new(id: String, greeting: TextBox, data: &Data, tick: &Tick) -> Self {
        let leave = wares(&id, data).len();
        Self {
            id,
            greeting,
            menu: menus::answers(leave + 1, leave, WIDTH, tick),
            note: None,
        }
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Next> {
        let (wares, before) = (wares(&self.id, data), self.menu.cursor());
        match menus::browse(&mut self.menu, wares.len(), tick) {
            Some(Choice::Cancelled) => return Some(Next::Close),
            Some(Choice::Picked(index)) => self.sell(&wares[index], party, data, tick),
            _ if self.menu.cursor() != before => self.note = None,
            _ => {}
        }
        menus::place_answers(&mut self.menu, wares.len() + 1, tick);
        None
    }

    fn sell(&mut self, item: &str, party: &mut Party, data: &Data, tick: &mut Tick) {
        if party.buy(item, data) {
            tick.audio.play(&data.sounds.chest);
            self.note = Some("Thank you!".into());
        } else {
            tick.audio.play(&data.sounds.cancel);
            self.note = Some("You need more gold.".into());
        }
    }

    /// What is said of the item under the cursor.
    pub fn about(&self, party: &Party, data: &Data, device: Device) -> Option<String> {
        let item = wares(&self.id, data).get(self.menu.cursor())?;
        let hint = (device == Device::Touch).then_some("Tap it again to buy one.");
        let (about, count) = (&data.items[item].about, party.count(item));
        let note = self.note.as_deref().or(hint).unwrap_or("");
        Some(format!("{about}\nIn your bag: {count}. {note}"))
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        match self.about(party, data, frame.device) {
            Some(about) => self.greeting.draw_instead(frame, &about),
            None => self.greeting.draw(frame),
        }
        let items = wares(&self.id, data).iter().map(|id| &data.items[id]);
        let names = items.clone().map(|item| item.name.as_str());
        self.menu.draw(frame, names.chain(["Leave"]));
        for (index, item) in items.enumerate() {
            self.menu
                .draw_value(frame, index, format!("{} g", item.price));
        }
        menus::draw_purse(frame, party.gold);
    }
}
