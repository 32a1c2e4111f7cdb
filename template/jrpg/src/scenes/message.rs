//! A line of text over the field, such as "It is locked."

use super::{next::Next, text_box::TextBox};
use crate::data::Data;
use serde::{Deserialize, Serialize};
use tickquad::{Frame, Tick};

#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    pub text: TextBox,
}

impl Message {
    pub fn new(text: &str, tick: &Tick) -> Self {
        let text = TextBox::new("", &[text], tick);
        Self { text }
    }

    pub fn update(&mut self, data: &Data, tick: &mut Tick) -> Option<Next> {
        if self.text.update(data, tick) || tick.input.escaped() {
            return Some(Next::Close);
        }
        None
    }

    pub fn draw(&self, frame: &Frame) {
        self.text.draw(frame);
        self.text.draw_arrow(frame);
    }
}
