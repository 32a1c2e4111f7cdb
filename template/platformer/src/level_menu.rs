//! The choice of level, which shows in place of the title.

use crate::best_times::BestTimes;
use crate::data::Data;
use crate::draw::label;
use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{Choice, Menu, PADDING};
use tickquad::{Frame, Tick};

const WIDTH: f32 = 180.0;

/// The levels, and then Back.
#[derive(Clone, Serialize, Deserialize)]
pub struct LevelMenu(pub Menu);

impl LevelMenu {
    pub fn new(data: &Data, tick: &Tick) -> Self {
        let mut menu = Self(Menu::new(Rect::default(), data.levels.len() + 1));
        menu.place(data, tick);
        menu
    }

    /// Returns `Picked` for a level that is unlocked, and `Cancelled` for going back.
    pub fn update(&mut self, times: &BestTimes, data: &Data, tick: &mut Tick) -> Option<Choice> {
        let choice = self.0.update(tick);
        self.place(data, tick);
        match choice? {
            Choice::Picked(row) if row >= data.levels.len() => Some(Choice::Cancelled),
            Choice::Picked(level) if !times.is_unlocked(level, data) => None,
            choice => Some(choice),
        }
    }

    /// Centres it, with rows that suit the device in use. What does not fit scrolls.
    fn place(&mut self, data: &Data, tick: &Tick) {
        let row_height = Menu::row_height(tick);
        let fitting = (tick.size().y * 0.7 / row_height).floor();
        let rows = fitting.min(data.levels.len() as f32 + 1.0);
        let size = vec2(WIDTH, rows * row_height + 2.0 * PADDING);
        let corner = ((tick.size() - size) / 2.0).floor();
        let area = Rect::new(corner.x, corner.y, size.x, size.y);
        self.0.resize(area, row_height);
    }

    pub fn draw(&self, times: &BestTimes, data: &Data, frame: &Frame) {
        let area = self.0.area();
        let above = vec2(area.center().x, area.y - frame.font.line_height() - 2.0);
        label("Choose a level", above, 0.5, frame);
        let names = data.levels.iter().map(|level| level.title());
        self.0.draw(frame, names.chain(["Back".into()]));
        for (index, level) in data.levels.iter().enumerate() {
            match times.of(level) {
                Some(best) => self.0.draw_value(frame, index, format!("{best:.2}")),
                None if times.is_unlocked(index, data) => self.0.draw_value(frame, index, "new"),
                None => self.0.draw_value(frame, index, "locked"),
            }
        }
    }
}
