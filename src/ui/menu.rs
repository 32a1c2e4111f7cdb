use super::{PADDING, inside, panel};
use crate::game::{Frame, Tick};
use crate::graphics::Font;
use crate::input::Action;
use macroquad::prelude::{Rect, Vec2, draw_triangle, vec2};
use serde::Serialize;
use std::fmt::Display;

/// The room left of the labels, for the cursor.
const GUTTER: f32 = 8.0;

/// A list in a panel, worked by keys, pad, mouse and touch. It scrolls if its area is too small.
///
/// It holds only the cursor; the labels are handed to [`draw`](Self::draw).
#[derive(Clone, Debug, Serialize)]
pub struct Menu {
    #[serde(with = "crate::storage::serde_rect")]
    area: Rect,
    len: usize,
    cursor: usize,
    /// The first item in view.
    scroll: usize,
}

/// What the player did with a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Confirmed or clicked this item.
    Picked(usize),
    /// Pressed left (-1) or right (1) on this item.
    Adjusted(usize, i32),
    /// Pressed Cancel or Pause.
    Cancelled,
}

impl Menu {
    /// A menu of `len` items whose panel covers `area`.
    pub fn new(area: Rect, len: usize) -> Self {
        Self {
            area,
            len,
            cursor: 0,
            scroll: 0,
        }
    }

    /// The height of a panel that shows `rows` items.
    pub fn height(font: &Font, rows: usize) -> f32 {
        rows as f32 * font.line_height() + 2.0 * PADDING
    }

    /// The panel's area.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The item under the cursor.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Moves the cursor to `item`, or as near as there is one.
    pub fn set_cursor(&mut self, item: usize) {
        self.cursor = item.min(self.len.saturating_sub(1));
    }

    /// Changes the number of items.
    pub fn set_len(&mut self, len: usize) {
        (self.len, self.scroll) = (len, 0);
        self.set_cursor(self.cursor);
    }

    fn rows(&self, font: &Font) -> usize {
        ((inside(self.area).h / font.line_height()) as usize).max(1)
    }

    /// Where `item` is, if it is in view.
    pub fn row(&self, font: &Font, item: usize) -> Option<Rect> {
        let (area, height) = (inside(self.area), font.line_height());
        let row = item.checked_sub(self.scroll)?;
        let shown = item < self.len && row < self.rows(font);
        shown.then(|| Rect::new(area.x, area.y + row as f32 * height, area.w, height))
    }

    /// Handles this tick's input.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Choice> {
        let before = self.cursor;
        let choice = self.handle_input(tick);
        let rows = self.rows(tick.font());
        self.scroll = self
            .scroll
            .clamp((self.cursor + 1).saturating_sub(rows), self.cursor);
        let sound = match choice {
            Some(Choice::Picked(_)) => &tick.style.confirm_sound,
            Some(Choice::Cancelled) => &tick.style.cancel_sound,
            _ if self.cursor != before => &tick.style.move_sound,
            _ => &None,
        };
        if let Some(sound) = sound {
            tick.audio.play(sound);
        }
        choice
    }

    fn handle_input(&mut self, tick: &Tick) -> Option<Choice> {
        let (input, font) = (&tick.input, tick.font());
        if input.pressed(Action::CANCEL) || input.pressed(Action::PAUSE) {
            return Some(Choice::Cancelled);
        }
        if self.len == 0 {
            return None;
        }
        let (pointer, clicked) = (input.pointer(), input.pressed(Action::CLICK));
        let end = self.scroll + self.rows(font);
        if clicked || input.pointer_moved() {
            let under = |&item: &usize| {
                self.row(font, item)
                    .is_some_and(|row| row.contains(pointer))
            };
            if let Some(item) = (self.scroll..end).rfind(under) {
                self.cursor = item;
                if clicked {
                    return Some(Choice::Picked(item));
                }
            } else if clicked && self.area.contains(pointer) {
                // The top and bottom edges carry the scroll arrows.
                if pointer.y < inside(self.area).top() {
                    self.set_cursor(self.scroll.saturating_sub(1));
                } else if pointer.y > inside(self.area).bottom() {
                    self.set_cursor(end);
                }
            }
        }
        self.set_cursor(self.cursor.saturating_add_signed(-input.wheel() as isize));
        if input.repeated(Action::UP) {
            self.cursor = (self.cursor + self.len - 1) % self.len;
        }
        if input.repeated(Action::DOWN) {
            self.cursor = (self.cursor + 1) % self.len;
        }
        if input.pressed(Action::CONFIRM) {
            return Some(Choice::Picked(self.cursor));
        }
        let step =
            i32::from(input.repeated(Action::RIGHT)) - i32::from(input.repeated(Action::LEFT));
        (step != 0).then_some(Choice::Adjusted(self.cursor, step))
    }

    /// Draws the panel, one label for each item, and the cursor.
    pub fn draw(&self, frame: &Frame, labels: impl IntoIterator<Item: Display>) {
        let (style, area) = (frame.style, self.area);
        panel(frame, area);
        let arrow = |tip: Vec2, way: Vec2| {
            let (base, side) = (tip - way * 4.0, way.perp() * 4.0);
            draw_triangle(tip, base + side, base - side, style.highlight);
        };
        for (item, label) in labels.into_iter().enumerate().take(self.len) {
            let Some(row) = self.row(frame.font, item) else {
                continue;
            };
            let mut color = style.text;
            if item == self.cursor {
                color = style.highlight;
                arrow(vec2(row.x + 4.0, row.center().y + 0.5), Vec2::X);
            }
            frame
                .font
                .draw(label, row.point() + vec2(GUTTER, 0.0), color);
        }
        if self.scroll > 0 {
            arrow(vec2(area.center().x, area.top() + 2.0), Vec2::NEG_Y);
        }
        if self.scroll + self.rows(frame.font) < self.len {
            arrow(vec2(area.center().x, area.bottom() - 2.0), Vec2::Y);
        }
    }

    /// After [`draw`](Self::draw), adds `value` at the right end of an item: a price, a count.
    pub fn draw_value(&self, frame: &Frame, item: usize, value: impl Display) {
        if let Some(row) = self.row(frame.font, item) {
            (frame.font).draw_right(value, vec2(row.right(), row.y), frame.style.dim);
        }
    }
}
