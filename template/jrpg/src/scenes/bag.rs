//! The hero's status, items and the Save command, over the field.

use super::Scene;
use crate::data::Data;
use crate::rules::party::{Party, SAVE};
use macroquad::prelude::*;
use serde::Serialize;
use tickquad::ui::{self, Choice, Menu};
use tickquad::{Frame, Go, Tick};

/// The menu's entries after the items.
const COMMANDS: [&str; 2] = ["Save", "Close"];

#[derive(Clone, Serialize)]
pub struct Bag {
    pub menu: Menu,
    /// What came of the last choice, and the entry that it was about.
    note: Option<(usize, &'static str)>,
}

impl Bag {
    pub fn open(party: &Party, tick: &Tick) -> Scene {
        let area = Rect::new(160.0, 24.0, 120.0, Menu::height(tick.font(), 6));
        let menu = Menu::new(area, party.bag.len() + COMMANDS.len());
        Scene::Bag(Self { menu, note: None })
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        let index = match self.menu.update(tick) {
            Some(Choice::Picked(index)) => index,
            Some(Choice::Cancelled) => return Go::pop(),
            _ => return Go::stay(),
        };
        let note = match party.bag.keys().nth(index).cloned() {
            Some(item) if party.use_item(&item, data) => {
                tick.audio.play(&data.sounds.heal);
                self.menu.set_len(party.bag.len() + COMMANDS.len());
                "That's better."
            }
            Some(_) => "That would do nothing now.",
            None if index > party.bag.len() => return Go::pop(),
            None if tick.storage.save(SAVE, party) => "Saved.",
            None => "Not saved.",
        };
        self.note = Some((index, note));
        Go::stay()
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        let (font, style, area) = (frame.font, frame.style, self.menu.area());
        let inside = ui::panel(frame, Rect::new(40.0, area.y, 118.0, area.h));
        font.draw(&data.hero.name, inside.point(), style.highlight);
        let rows = [
            ("Level", party.level().to_string()),
            ("HP", format!("{}/{}", party.hp, party.max_hp(data))),
            ("MP", format!("{}/{}", party.mp, party.max_mp(data))),
            ("Attack", party.attack(data).to_string()),
            ("Gold", party.gold.to_string()),
        ];
        let mut y = inside.y;
        for (label, value) in rows {
            y += font.line_height();
            font.draw(label, vec2(inside.x, y), style.dim);
            font.draw_right(value, vec2(inside.right(), y), style.text);
        }

        let items = || party.bag.keys().map(|id| &data.items[id]);
        self.menu.draw(
            frame,
            items().map(|item| item.name.as_str()).chain(COMMANDS),
        );
        for (index, count) in party.bag.values().enumerate() {
            self.menu.draw_value(frame, index, format_args!("×{count}"));
        }
        let text = match self.note {
            Some((index, note)) if index == self.menu.cursor() => note,
            _ => items()
                .nth(self.menu.cursor())
                .map_or("", |item| &item.about),
        };
        let below = Rect::new(40.0, area.bottom() + 2.0, 240.0, Menu::height(font, 1));
        font.draw_wrapped(text, ui::panel(frame, below), style.text);
    }
}
