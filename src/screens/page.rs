use super::layout::{area, draw_heading, draw_note};
use super::{Screen, pressed_by_anyone};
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
    let (font, text) = (tick.font(), tick.translate(text));
    let area = |rows| area(tick, WIDTH * font.width("00"), rows, font.line_height());
    let width = ui::inside(area(1)).w;
    Screen::Page(Page {
        heading: heading.into(),
        text: text.into(),
        area: area(font.wrap(text, width).count()),
        first_line: 0,
        deaf_for,
    })
}

impl Page {
    pub(super) fn update(&mut self, tick: &Tick) -> Go<Screen> {
        let inside = ui::inside(self.area);
        let pressed = |action| pressed_by_anyone(tick, action);
        if self.deaf_for > 0 {
            self.deaf_for -= 1;
        } else if pressed(Action::CANCEL) || pressed(Action::PAUSE) {
            return Go::pop();
        } else if pressed(Action::CONFIRM) || pressed(Action::CLICK) {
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
        if self.deaf_for == 0 {
            draw_note(frame, &ui::continue_prompt(frame), self.area);
        }
    }
}
