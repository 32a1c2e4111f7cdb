//! The hero's status and items, over the field.

use super::{menus, next::Next};
use crate::data::Data;
use crate::rules::party::Party;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Choice, Menu};
use tickquad::{Frame, Tick};

/// Where the list of items may go, and how many rows it has if they fit.
const ROOM: Rect = Rect::new(142.0, 4.0, 148.0, 132.0);
const ROWS: usize = 7;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bag {
    /// The items, and then Close.
    pub menu: Menu,
    /// What came of the last choice, and the entry that it was about.
    note: Option<(usize, String)>,
}

impl Bag {
    pub fn new(party: &Party, tick: &Tick) -> Self {
        let mut menu = Menu::new(ROOM, party.bag.len() + 1);
        menus::place(&mut menu, ROWS, ROOM, tick);
        Self { menu, note: None }
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Next> {
        let choice = menus::browse(&mut self.menu, party.bag.len(), tick);
        menus::place(&mut self.menu, ROWS, ROOM, tick);
        let index = match choice {
            Some(Choice::Picked(index)) => index,
            Some(Choice::Cancelled) => return Some(Next::Close),
            _ => return None,
        };
        let items: Vec<String> = party.bag.keys().cloned().collect();
        if party.use_item(&items[index], data) {
            tick.audio.play(&data.sounds.heal);
            self.menu.set_len(party.bag.len() + 1);
            self.note = Some((index, "That's better.".into()));
        } else {
            self.note = Some((index, "That would do nothing now.".into()));
        }
        None
    }

    /// The line below the panels.
    pub fn about<'a>(&'a self, party: &Party, data: &'a Data) -> &'a str {
        match (&self.note, party.bag.keys().nth(self.menu.cursor())) {
            (Some((index, note)), _) if *index == self.menu.cursor() => note,
            (_, Some(item)) => &data.items[item].about,
            _ if party.bag.is_empty() => "The bag is empty.",
            _ => "",
        }
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        let (font, style, area) = (frame.font, frame.style, self.menu.area());
        let inside = ui::panel(frame, Rect::new(30.0, area.y, 110.0, area.h));
        font.draw(&data.hero.name, inside.point(), style.highlight);
        let rows = [
            ("Level", party.level().to_string()),
            ("Next level", format!("{} XP", party.xp_to_next_level())),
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

        let names = party.bag.keys().map(|id| data.items[id].name.as_str());
        self.menu.draw(frame, names.chain(["Close"]));
        for (index, count) in party.bag.values().enumerate() {
            self.menu.draw_value(frame, index, format_args!("×{count}"));
        }
        let below = Rect::new(30.0, area.bottom() + 2.0, 260.0, Menu::height(font, 1));
        let inside = ui::panel(frame, below);
        font.draw_wrapped(self.about(party, data), inside, style.text);
    }
}
