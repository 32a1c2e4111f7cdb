//! A menu of [`Row`]s: what the title, pause and settings screens are made of.

use super::layout::area;
use super::row::{Kind, NOTCHES, Row};
use macroquad::prelude::{Rect, draw_rectangle};
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Choice, Menu};
use tickquad::{Action, Font, Frame, Tick};

/// Also what Cancel picks.
pub const BACK: Row = Row::button("Back");
/// The width of a row's cursor, and the least gap between its label and its value.
const GAP: f32 = 8.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct List {
    pub menu: Menu,
    rows: Vec<Row>,
    /// Whether the click that is held began on the bar of the row under the cursor.
    dragging: bool,
}

impl List {
    /// It has no rows until it is [laid out](Self::lay_out).
    pub fn new() -> Self {
        Self {
            menu: Menu::new(Rect::default(), 0),
            rows: Vec::new(),
            dragging: false,
        }
    }

    /// Takes the rows of `groups`, and puts them where they [`fit`](Self::fit).
    pub fn lay_out(&mut self, tick: &Tick, ems: f32, groups: &[&[Row]]) {
        let area = self.fit(tick, ems, groups);
        self.menu.resize(area, Menu::row_height(tick));
    }

    /// Takes the rows of `groups`, and returns an area for them: `ems` pairs of digits wide, or
    /// more for long words.
    pub fn fit(&mut self, tick: &Tick, ems: f32, groups: &[&[Row]]) -> Rect {
        let rows = groups.iter().copied().flatten();
        if !self.rows.iter().eq(rows.clone()) {
            let under_cursor = self.rows.get(self.menu.cursor()).copied();
            self.rows = rows.copied().collect();
            self.menu.set_len(self.rows.len());
            if let Some(item) = under_cursor.and_then(|row| self.position(row)) {
                self.menu.set_cursor(item);
            }
        }
        let widths = self.rows.iter().map(|&row| width(row, tick));
        let mut widest = widths.fold(0.0, f32::max) + 2.0 * ui::PADDING;
        let row_height = Menu::row_height(tick);
        if row_height > tick.font().line_height() {
            widest += row_height; // for the scroll buttons
        }
        let width = widest.max(ems * tick.font().width("00"));
        area(tick, width, self.rows.len(), row_height)
    }

    pub fn position(&self, row: Row) -> Option<usize> {
        self.rows.iter().position(|&other| other == row)
    }

    /// Works the sliders and choices, and returns the button that was picked, if any.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Row> {
        let clicked = tick.input.pressed(Action::CLICK);
        self.dragging &= tick.input.held(Action::CLICK) && !clicked;
        if self.dragging {
            self.slide(tick);
            return None;
        }
        let choice = self.menu.update(tick)?;
        let row = self.rows[self.menu.cursor()];
        let (position, count) = row.position(tick);
        match choice {
            Choice::Cancelled => return Some(BACK),
            Choice::Adjusted(_, step) => change(row, position as f32 + step as f32, tick),
            _ if row == Row::RESET_VOLUMES => tick.settings.reset_volumes(),
            _ if row.kind == Kind::Button => return Some(row),
            _ if clicked && row.is_slider() => {
                let bar = self.bar(tick.font(), self.menu.cursor())?;
                self.dragging = bar.contains(tick.input.pointer());
                if self.dragging {
                    self.slide(tick);
                }
            }
            _ if !row.is_slider() => row.set(tick, ((position + 1) % count) as f32),
            _ => {}
        }
        None
    }

    fn slide(&self, tick: &mut Tick) {
        let item = self.menu.cursor();
        if let Some(bar) = self.bar(tick.font(), item) {
            let notch = (tick.input.pointer().x - bar.x) / (bar.w / f32::from(NOTCHES));
            change(self.rows[item], notch.ceil(), tick);
        }
    }

    fn bar(&self, font: &Font, item: usize) -> Option<Rect> {
        let row = self.menu.row(font, item)?;
        let width = bar_width(font, row.h);
        Some(Rect::new(row.right() - width, row.y, width, row.h))
    }

    pub fn draw(&self, frame: &Frame) {
        let labels = self.rows.iter().map(|row| frame.translate(row.label));
        self.menu.draw(frame, labels);
        for (item, row) in self.rows.iter().enumerate() {
            let chosen = row.chosen(frame.settings);
            match row.kind {
                Kind::Button => {}
                Kind::Language => self.menu.draw_value(frame, item, frame.language()),
                Kind::Choice(options) => {
                    let value = frame.translate(options[chosen]);
                    self.menu.draw_value(frame, item, value);
                }
                _ => self.draw_bar(frame, item, chosen),
            }
        }
    }

    fn draw_bar(&self, frame: &Frame, item: usize, filled: usize) {
        let Some(bar) = self.bar(frame.font, item) else {
            return;
        };
        let (step, margin) = (bar.w / f32::from(NOTCHES), (bar.h / 4.0).floor());
        for notch in 0..NOTCHES {
            let color = if usize::from(notch) < filled {
                frame.style.highlight
            } else {
                frame.style.dim.with_alpha(0.4)
            };
            let (x, height) = (bar.x + f32::from(notch) * step, bar.h - 2.0 * margin + 1.0);
            draw_rectangle(x, bar.y + margin, step - 1.0, height, color);
        }
    }
}

/// Whether this tick has the second half of a double press of Confirm, or of a double click.
pub fn is_doubled(tick: &Tick) -> bool {
    tick.input.doubled(Action::CONFIRM.anyone()) || tick.input.doubled(Action::CLICK)
}

/// Sets a row, with a sound to hear a new volume by.
fn change(row: Row, position: f32, tick: &mut Tick) {
    let (before, count) = row.position(tick);
    if (position as usize).min(count - 1) == before {
        return;
    }
    row.set(tick, position);
    if let Some(sound) = tick.style().move_sound.clone() {
        tick.audio.play(&sound);
    }
}

fn bar_width(font: &Font, row_height: f32) -> f32 {
    let is_for_fingers = row_height > font.line_height();
    let notch = if is_for_fingers {
        row_height * 0.4
    } else {
        6.0
    };
    notch.round().max(6.0) * f32::from(NOTCHES)
}

/// The room that a row needs, whatever it is set to.
fn width(row: Row, tick: &Tick) -> f32 {
    let font = tick.font();
    let words = |text| GAP + font.width(tick.translate(text));
    let value = match row.kind {
        Kind::Button => 0.0,
        Kind::Choice(options) => options.iter().copied().map(words).fold(0.0, f32::max),
        Kind::Language => tick.style().languages().map(words).fold(0.0, f32::max),
        _ => GAP + bar_width(font, Menu::row_height(tick)),
    };
    words(row.label) + value
}
