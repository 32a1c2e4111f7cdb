use super::{Screen, area, draw_heading};
use macroquad::prelude::{Rect, Vec2, vec2};
use serde::Serialize;
use tickquad::{Action, Frame, Go, Tick, ui};

const WIDTH: f32 = 20.0;

/// Shows the text a page at a time.
#[derive(Clone, Debug, Serialize)]
pub struct Credits {
    corner: Vec2,
    size: Vec2,
    first_line: usize,
}

pub(super) fn open(tick: &Tick, text: &str) -> Screen {
    let width = ui::inside(area(tick, WIDTH, 1)).w;
    let area = area(tick, WIDTH, tick.font().wrap(text, width).count());
    Screen::Credits(Credits {
        corner: area.point(),
        size: area.size(),
        first_line: 0,
    })
}

impl Credits {
    fn area(&self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, self.size.x, self.size.y)
    }

    pub(super) fn update(&mut self, tick: &Tick, text: &str) -> Go<Screen> {
        let (input, inside) = (&tick.input, ui::inside(self.area()));
        if input.pressed(Action::CONFIRM) || input.pressed(Action::CLICK) {
            self.first_line += (inside.h / tick.font().line_height()) as usize;
        }
        let over = tick
            .font()
            .wrap(text, inside.w)
            .nth(self.first_line)
            .is_none();
        match over || input.pressed(Action::CANCEL) || input.pressed(Action::PAUSE) {
            true => Go::pop(),
            false => Go::stay(),
        }
    }

    pub fn draw(&self, frame: &Frame, text: &str) {
        draw_heading(frame, "Credits", self.area());
        let (inside, height) = (ui::panel(frame, self.area()), frame.font.line_height());
        let lines = frame.font.wrap(text, inside.w).skip(self.first_line);
        for (row, line) in lines.take((inside.h / height) as usize).enumerate() {
            let top = vec2(inside.center().x, inside.y + row as f32 * height);
            frame.font.draw_centered(line, top, frame.style.text);
        }
    }
}
