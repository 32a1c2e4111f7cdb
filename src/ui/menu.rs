use super::panel::{PADDING, panel};
use crate::game::{Frame, Tick};
use macroquad::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use tickquad_graphics::Font;
use tickquad_record::input::Device;
use tickquad_ui::{Scroll, Signal, Ui, Widget, layout::inset, paint};

/// A list in a panel, which every player can work by keys, pad, mouse and touch. It scrolls if its
/// area is too small.
///
/// It is a [`Ui`] of numbered rows, whose labels are handed to [`draw`](Self::draw).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Menu {
    #[serde(with = "tickquad_record::storage::serde_rect")]
    area: Rect,
    len: usize,
    row_height: f32,
    /// The skin's, once [`place`](Self::place) has made room for it.
    padding: Option<f32>,
    rows: Ui<usize>,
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
        let mut menu = Self {
            area,
            len: 0,
            row_height: 0.0,
            padding: None,
            rows: Ui::default(),
        };
        menu.set_len(len);
        menu
    }

    /// Has it follow only the actions of one local player, counted from 1. With seats, it follows
    /// the pointer only if that is theirs.
    #[must_use]
    pub fn for_player(mut self, player: u8) -> Self {
        self.rows.set_player(Some(player));
        self
    }

    /// Lets every local player work it, as they can at first.
    #[must_use]
    pub fn for_every_player(mut self) -> Self {
        self.rows.set_player(None);
        self
    }

    /// Centres it in `room`, with the skin's font and sizes, and rows that suit the device in use.
    /// To follow the device, call it after each [`update`](Self::update).
    pub fn place(&mut self, tick: &Tick, room: Rect) {
        let (padding, pitch) = (
            tick.style.skin.padding,
            tick.style.row_height(tick.input.device()),
        );
        let fitting = ((room.h - 2.0 * padding) / pitch) as usize;
        let h = fitting.min(self.len).max(1) as f32 * pitch + 2.0 * padding;
        let y = (room.center().y - h / 2.0).floor();
        self.padding = Some(padding);
        self.resize(Rect { y, h, ..room }, pitch);
    }

    /// The height of a row that suits the device in use: a line of text, or more for a finger.
    pub fn row_height(tick: &Tick) -> f32 {
        let line = tick.font().line_height();
        match tick.input.device() {
            Device::Touch => line.max(tick.style.skin.finger),
            _ => line,
        }
    }

    /// Moves the panel to `area`, with rows that are [`row_height`](Self::row_height) high. To
    /// follow the device in use, call it after each [`update`](Self::update).
    pub fn resize(&mut self, area: Rect, row_height: f32) {
        if (area, row_height) != (self.area, self.row_height) {
            (self.area, self.row_height) = (area, row_height);
            self.rows.stack(self.window(row_height), row_height);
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
        self.rows.focus().unwrap_or(0)
    }

    /// Moves the cursor to `item`, or as near as there is one.
    pub fn set_cursor(&mut self, item: usize) {
        self.rows.set_focus(item.min(self.len.saturating_sub(1)));
    }

    /// Changes the number of items.
    pub fn set_len(&mut self, len: usize) {
        if std::mem::replace(&mut self.len, len) != len {
            let cursor = self.cursor();
            let row = |item| Widget::button(item, "", Rect::default());
            self.rows.set((0..len).map(row));
            self.rows
                .stack(self.window(self.row_height), self.row_height);
            self.rows.is_new = true;
            self.set_cursor(cursor);
        }
    }

    /// Names the items, so that a test can [find](crate::Harness::find) them.
    pub fn set_labels(&mut self, labels: impl IntoIterator<Item: AsRef<str>>) {
        for (row, label) in self.rows.widgets_mut().iter_mut().zip(labels) {
            label.as_ref().clone_into(&mut row.label);
        }
    }

    fn pitch(&self, font: &Font) -> f32 {
        match self.padding {
            Some(_) => self.row_height,
            None => self.row_height.max(font.line_height()),
        }
    }

    /// Where the rows show: as many whole ones as fit.
    fn window(&self, pitch: f32) -> Rect {
        let padding = self.padding.unwrap_or(PADDING);
        let inside = inset(self.area, padding, padding);
        let rows = (inside.h / pitch.max(1.0) + 0.001).floor().max(1.0);
        let h = rows * pitch;
        Rect { h, ..inside }
    }

    /// Where `item` is, if any of it is in view.
    pub fn row(&self, font: &Font, item: usize) -> Option<Rect> {
        let pitch = self.pitch(font);
        let window = self.window(pitch);
        let offset = self.rows.scroll().map_or(Vec2::ZERO, Scroll::offset);
        let top = item as f32 * pitch - offset.y;
        let shows = item < self.len && top + pitch > 1.0 && top < window.h - 1.0;
        shows.then(|| Rect::new(window.x, window.y + top, window.w, pitch))
    }

    /// Handles this tick's input. A swipe scrolls, and an item is picked when the pointer lifts.
    ///
    /// A menu can open under a player who is double-clicking, or clicking through text. Until they
    /// stop or move, those clicks can pick only the item that the cursor is already on.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Choice> {
        let pitch = self.pitch(tick.font());
        self.rows.stack(self.window(pitch), pitch);
        match self.rows.update(tick)? {
            Signal::Picked(item) => Some(Choice::Picked(item)),
            Signal::Adjusted(item, step) => Some(Choice::Adjusted(item, step)),
            Signal::Cancelled => Some(Choice::Cancelled),
            _ => None,
        }
    }

    /// The font of its rows, and the length of its cursor.
    fn lettering(&self, frame: &Frame) -> (Font, f32) {
        let font = match self.padding {
            Some(_) => frame.style.widget_font(),
            None => frame.font.clone(),
        };
        let cursor = frame.style.skin.cursor.min(font.line_height() / 2.0);
        (font, cursor)
    }

    /// Draws the panel, one label for each item, and the cursor.
    pub fn draw(&self, frame: &Frame, labels: impl IntoIterator<Item: Display>) {
        let ((font, cursor), style) = (self.lettering(frame), frame.style);
        panel(frame, self.area);
        for (item, label) in labels.into_iter().enumerate().take(self.len) {
            self.draw_in_row(frame, item, |row| {
                paint::row(frame, row, cursor, item == self.cursor());
                let is_lit = item == self.cursor() || self.rows.is_held(item);
                let color = if is_lit { style.highlight } else { style.text };
                let left = paint::row_contents(&style.skin, row, cursor).x;
                font.draw(label, paint::text_at(&font, left, row), color);
            });
        }
        if let Some(scroll) = self.rows.scroll() {
            let room = self.padding.unwrap_or(PADDING) - 2.0;
            scroll.draw_arrows_of(frame, frame.style.skin.cursor.min(room));
        }
    }

    /// After [`draw`](Self::draw), adds `value` at the right end of an item: a price, a count.
    pub fn draw_value(&self, frame: &Frame, item: usize, value: impl Display) {
        let (font, cursor) = self.lettering(frame);
        self.draw_in_row(frame, item, |row| {
            let right = paint::row_contents(&frame.style.skin, row, cursor).right();
            font.draw_right(value, paint::text_at(&font, right, row), frame.style.dim);
        });
    }

    fn draw_in_row(&self, frame: &Frame, item: usize, draw: impl FnOnce(Rect)) {
        if let Some(row) = self.row(frame.font, item) {
            paint::within(frame, self.window(row.h), row, || draw(row));
        }
    }
}
