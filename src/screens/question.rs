use super::layout::{draw_heading, draw_note};
use super::list::{BACK, List};
use super::row::Row;
use serde::{Deserialize, Serialize};
use tickquad::{Frame, Tick};

/// Shows a button's warning, and offers Back or the button again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    heading: String,
    row: Row,
    list: List,
}

impl Question {
    pub fn new(heading: &str, row: Row) -> Self {
        let (heading, list) = (heading.into(), List::default());
        Self { heading, row, list }
    }

    pub fn lay_out(&mut self, tick: &Tick) {
        self.list.lay_out(tick, 8.0, &[&[BACK, self.row]]);
    }

    /// Returns the answer, once there is one.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Row> {
        self.list.update(tick)
    }

    pub fn draw(&self, frame: &Frame) {
        let area = self.list.area;
        draw_heading(frame, &self.heading, area);
        self.list.draw(frame);
        draw_note(frame, self.row.warning.unwrap_or_default(), area);
    }
}
