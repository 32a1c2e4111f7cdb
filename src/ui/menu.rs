use super::panel::{PADDING, inside, panel};
use crate::game::{Frame, Tick};
use macroquad::prelude::{Rect, Vec2, draw_rectangle, draw_triangle, vec2};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use tickquad_graphics::Font;
use tickquad_record::input::{Action, Device, Input};

/// The room left of the labels, for the cursor.
const GUTTER: f32 = 8.0;
/// A row for fingers, as a share of the canvas's longer side: 24 pixels of 320.
const FINGER: f32 = 0.075;

/// A list in a panel, which every player can work by keys, pad, mouse and touch. It scrolls if its
/// area is too small.
///
/// It holds only the cursor; the labels are handed to [`draw`](Self::draw).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Menu {
    #[serde(with = "tickquad_record::storage::serde_rect")]
    area: Rect,
    len: usize,
    cursor: usize,
    /// The first item in view.
    scroll: usize,
    row_height: f32,
    /// The only player who can work it.
    player: Option<u8>,
    /// The tick after the last one in which it was open.
    open_until: Option<u64>,
    /// Whether the player was clicking on one spot when it opened, and has not stopped yet.
    is_new: bool,
}

/// What the player did with a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Confirmed or clicked this item.
    Picked(usize),
    /// Pressed left (-1) or right (1) on this item.
    Adjusted(usize, i32),
    /// Pressed Cancel, Pause or Escape.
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
            row_height: 0.0,
            player: None,
            open_until: None,
            is_new: true,
        }
    }

    /// Has it follow only the actions of one local player, counted from 1.
    #[must_use]
    pub fn for_player(mut self, player: u8) -> Self {
        self.player = Some(player);
        self
    }

    /// Lets every local player work it, as they can at first.
    #[must_use]
    pub fn for_every_player(mut self) -> Self {
        self.player = None;
        self
    }

    /// The height of a row that suits the device in use: a line of text, or more for a finger.
    pub fn row_height(tick: &Tick) -> f32 {
        let line = tick.font().line_height();
        match tick.input.device() {
            Device::Touch => line.max((tick.size().max_element() * FINGER).round()),
            _ => line,
        }
    }

    /// Moves the panel to `area`, with rows that are [`row_height`](Self::row_height) high. To
    /// follow the device in use, call it after each [`update`](Self::update).
    pub fn resize(&mut self, area: Rect, row_height: f32) {
        (self.area, self.row_height) = (area, row_height);
        let rows = self.rows_of(row_height);
        self.scroll = self.scroll.min(self.len.saturating_sub(rows));
        self.show_cursor(rows);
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
        self.is_new |= len != self.len;
        (self.len, self.scroll) = (len, 0);
        self.set_cursor(self.cursor);
    }

    fn pitch(&self, font: &Font) -> f32 {
        self.row_height.max(font.line_height())
    }

    fn rows(&self, font: &Font) -> usize {
        self.rows_of(self.pitch(font))
    }

    fn rows_of(&self, height: f32) -> usize {
        ((inside(self.area).h / height) as usize).max(1)
    }

    fn show_cursor(&mut self, rows: usize) {
        let lowest = (self.cursor + 1).saturating_sub(rows);
        self.scroll = self.scroll.clamp(lowest, self.cursor);
    }

    /// The strip whose halves scroll up and down, for fingers too large for the panel's edges.
    fn scroll_buttons(&self, font: &Font) -> Option<Rect> {
        let (area, side) = (inside(self.area), self.row_height);
        let is_needed = side > font.line_height() && self.rows(font) < self.len;
        is_needed.then(|| Rect::new(area.right() - side + PADDING, area.y, side, area.h))
    }

    /// Where `item` is, if it is in view.
    pub fn row(&self, font: &Font, item: usize) -> Option<Rect> {
        let (area, height) = (inside(self.area), self.pitch(font));
        let width = area.w - self.scroll_buttons(font).map_or(0.0, |strip| strip.w);
        let row = item.checked_sub(self.scroll)?;
        let shown = item < self.len && row < self.rows(font);
        shown.then(|| Rect::new(area.x, area.y + row as f32 * height, width, height))
    }

    /// Handles this tick's input.
    ///
    /// A menu can open under a player who is double-clicking, or clicking through text. Until they
    /// stop or move, those clicks can pick only the item that the cursor is already on.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Choice> {
        let was_open = self.open_until.replace(tick.count() + 1) >= Some(tick.count());
        self.is_new = (self.is_new || !was_open) && tick.input.is_clicking_on();
        let before = self.cursor;
        let choice = self.handle_input(tick);
        self.show_cursor(self.rows(tick.font()));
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
        let (input, player) = (&tick.input, self.player);
        let own = |action: Action| player.map_or(action.anyone(), |it| action.player(it));
        let pressed = |action| input.pressed(own(action));
        let repeated = |action| input.repeated(own(action));

        if input.is_idle() {
            return None;
        }
        // Escape belongs to player 1.
        let escaped = input.escaped() && player.is_none_or(|player| player == 1);
        if pressed(Action::CANCEL) || pressed(Action::PAUSE) || escaped {
            return Some(Choice::Cancelled);
        }
        if self.len == 0 {
            return None;
        }
        if let Some(item) = self.follow_pointer(input, tick.font()) {
            return Some(Choice::Picked(item));
        }
        self.set_cursor(self.cursor.saturating_add_signed(-input.wheel() as isize));
        if repeated(Action::UP) {
            self.cursor = (self.cursor + self.len - 1) % self.len;
        }
        if repeated(Action::DOWN) {
            self.cursor = (self.cursor + 1) % self.len;
        }
        if pressed(Action::CONFIRM) {
            return Some(Choice::Picked(self.cursor));
        }
        let step = i32::from(repeated(Action::RIGHT)) - i32::from(repeated(Action::LEFT));
        (step != 0).then_some(Choice::Adjusted(self.cursor, step))
    }

    /// Returns the item that was clicked, if one was.
    fn follow_pointer(&mut self, input: &Input, font: &Font) -> Option<usize> {
        let (pointer, clicked) = (input.pointer(), input.pressed(Action::CLICK));
        if !clicked && !input.pointer_moved() {
            return None;
        }
        let rows = self.rows(font);
        let end = self.scroll + rows;
        let is_under = |&item: &usize| self.row(font, item).is_some_and(|it| it.contains(pointer));
        if let Some(item) = (self.scroll..end).rfind(is_under) {
            if self.is_new && item != self.cursor {
                return None;
            }
            self.cursor = item;
            return clicked.then_some(item);
        }
        if !clicked || !self.area.contains(pointer) {
            return None;
        }
        let strip = self.scroll_buttons(font).filter(|it| pointer.x >= it.x);
        match strip {
            Some(strip) if pointer.y < strip.center().y => {
                self.set_cursor(self.scroll.saturating_sub(rows))
            }
            Some(_) => self.set_cursor(end + rows - 1),
            // The top and bottom edges carry the scroll arrows.
            None if pointer.y < inside(self.area).top() => {
                self.set_cursor(self.scroll.saturating_sub(1))
            }
            None if pointer.y > inside(self.area).bottom() => self.set_cursor(end),
            None => {}
        }
        None
    }

    /// Draws the panel, one label for each item, and the cursor.
    pub fn draw(&self, frame: &Frame, labels: impl IntoIterator<Item: Display>) {
        let (font, style, area) = (frame.font, frame.style, self.area);
        panel(frame, area);
        let arrow = |tip: Vec2, way: Vec2| {
            let (base, side) = (tip - way * 4.0, way.perp() * 4.0);
            draw_triangle(tip, base + side, base - side, style.highlight);
        };
        for (item, label) in labels.into_iter().enumerate().take(self.len) {
            let Some(row) = self.row(font, item) else {
                continue;
            };
            let mut color = style.text;
            if item == self.cursor {
                color = style.highlight;
                arrow(vec2(row.x + 4.0, row.center().y + 0.5), Vec2::X);
            }
            font.draw(label, vec2(row.x + GUTTER, text_top(font, row)), color);
        }

        let mut up = vec2(area.center().x, area.top() + 2.0);
        let mut down = vec2(area.center().x, area.bottom() - 2.0);
        if let Some(strip) = self.scroll_buttons(font) {
            draw_rectangle(strip.x, strip.y, 1.0, strip.h, style.dim.with_alpha(0.4));
            let reach = vec2(0.0, strip.h / 4.0 + 2.0);
            (up, down) = (strip.center() - reach, strip.center() + reach);
        }
        if self.scroll > 0 {
            arrow(up, Vec2::NEG_Y);
        }
        if self.scroll + self.rows(font) < self.len {
            arrow(down, Vec2::Y);
        }
    }

    /// After [`draw`](Self::draw), adds `value` at the right end of an item: a price, a count.
    pub fn draw_value(&self, frame: &Frame, item: usize, value: impl Display) {
        if let Some(row) = self.row(frame.font, item) {
            let corner = vec2(row.right(), text_top(frame.font, row));
            frame.font.draw_right(value, corner, frame.style.dim);
        }
    }
}

fn text_top(font: &Font, row: Rect) -> f32 {
    row.y + ((row.h - font.line_height()) / 2.0).floor()
}
