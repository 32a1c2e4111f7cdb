use super::layout::{area, draw_heading, draw_note};
use macroquad::prelude::{Rect, vec2};
use serde::{Deserialize, Serialize};
use tickquad::{Action, Frame, Tick, ui};

const WIDTH: f32 = 20.0;

/// Text shown a panel at a time: the credits, or a message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Page {
    heading: String,
    text: String,
    #[serde(with = "tickquad::serde_rect")]
    area: Rect,
    first_line: usize,
    /// The ticks until input counts.
    deaf_for: u32,
}

impl Page {
    pub fn new(tick: &Tick, heading: &str, text: &str, deaf_for: u32) -> Self {
        let (font, text) = (tick.style().widget_font(), tick.translate(text));
        let area = |rows| area(tick, WIDTH * font.width("00"), rows, font.line_height());
        let width = tick.style().skin.inside(area(1)).w;
        Self {
            heading: heading.into(),
            text: text.into(),
            area: area(font.wrap(text, width).count()),
            first_line: 0,
            deaf_for,
        }
    }

    /// Returns whether the player has left.
    pub fn update(&mut self, tick: &Tick) -> bool {
        if self.deaf_for > 0 {
            self.deaf_for -= 1;
            return false;
        }
        let pressed = |action: Action| tick.input.pressed(action.anyone());
        if pressed(Action::CONFIRM) || pressed(Action::CLICK) {
            let (inside, font) = (
                tick.style().skin.inside(self.area),
                tick.style().widget_font(),
            );
            self.first_line += (inside.h / font.line_height()).round() as usize;
            return font.wrap(&self.text, inside.w).count() <= self.first_line;
        }
        pressed(Action::CANCEL) || pressed(Action::PAUSE) || tick.input.escaped()
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, &self.heading, self.area);
        ui::panel(frame, self.area);
        let (inside, font) = (
            frame.style.skin.inside(self.area),
            frame.style.widget_font(),
        );
        let height = font.line_height();
        let lines = font.wrap(&self.text, inside.w).skip(self.first_line);
        for (row, line) in lines.take((inside.h / height).round() as usize).enumerate() {
            let top = vec2(inside.center().x, inside.y + row as f32 * height);
            font.draw_centered(line, top, frame.style.text);
        }
        if self.deaf_for == 0 {
            draw_note(frame, &ui::continue_prompt(frame), self.area);
        }
    }
}
