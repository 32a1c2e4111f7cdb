use super::{Screen, area, draw_heading};
use macroquad::prelude::{Rect, vec2};
use serde::Serialize;
use tickquad::{Action, Frame, Go, Tick, ui};

const WIDTH: f32 = 20.0;

/// Text shown a panel at a time: the credits, or a message.
#[derive(Clone, Debug, Serialize)]
pub struct Page {
    heading: String,
    text: String,
    #[serde(with = "tickquad::serde_rect")]
    area: Rect,
    first_line: usize,
    /// The ticks until input counts.
    deaf_for: u32,
}

pub(super) fn open(tick: &Tick, heading: &str, text: &str, deaf_for: u32) -> Screen {
    let width = ui::inside(area(tick, WIDTH, 1)).w;
    Screen::Page(Page {
        heading: heading.into(),
        text: text.into(),
        area: area(tick, WIDTH, tick.font().wrap(text, width).count()),
        first_line: 0,
        deaf_for,
    })
}

impl Page {
    pub(super) fn update(&mut self, tick: &Tick) -> Go<Screen> {
        let (input, inside) = (&tick.input, ui::inside(self.area));
        if self.deaf_for > 0 {
            self.deaf_for -= 1;
        } else if input.pressed(Action::CANCEL) || input.pressed(Action::PAUSE) {
            return Go::pop();
        } else if input.pressed(Action::CONFIRM) || input.pressed(Action::CLICK) {
            self.first_line += (inside.h / tick.font().line_height()) as usize;
            if tick.font().wrap(&self.text, inside.w).count() <= self.first_line {
                return Go::pop();
            }
        }
        Go::stay()
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, &self.heading, self.area);
        let (inside, height) = (ui::panel(frame, self.area), frame.font.line_height());
        let lines = frame.font.wrap(&self.text, inside.w).skip(self.first_line);
        for (row, line) in lines.take((inside.h / height) as usize).enumerate() {
            let top = vec2(inside.center().x, inside.y + row as f32 * height);
            frame.font.draw_centered(line, top, frame.style.text);
        }
    }
}
