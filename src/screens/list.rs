//! A list of [`Row`]s: what the title, pause and settings screens are made of.

use super::layout::area;
use super::row::{Kind, NOTCHES, Row};
use macroquad::math::Rect;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Signal, Ui, Widget};
use tickquad::{Action, Frame, Tick};

/// Also what Cancel picks.
pub const BACK: Row = Row::button("Back");

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct List {
    /// Each is known by its position in `rows`.
    widgets: Ui<usize>,
    rows: Vec<Row>,
    #[serde(with = "tickquad::serde_rect")]
    pub area: Rect,
    pub row_height: f32,
}

impl List {
    /// Takes the rows of `groups`, and puts them where they [`fit`](Self::fit).
    pub fn lay_out(&mut self, tick: &Tick, ems: f32, groups: &[&[Row]]) {
        let area = self.fit(tick, ems, groups);
        self.place(tick, area);
    }

    /// Takes the rows of `groups`, and returns an area for them: `ems` pairs of digits wide, or
    /// more for long words.
    pub fn fit(&mut self, tick: &Tick, ems: f32, groups: &[&[Row]]) -> Rect {
        let (rows, style) = (groups.iter().copied().flatten(), tick.style());
        if !self.rows.iter().eq(rows.clone()) {
            let cursor = self.widgets.focus().unwrap_or(0);
            let under_cursor = self.rows.get(cursor).copied();
            self.rows = rows.copied().collect();
            self.widgets.set(self.rows.iter().enumerate().map(widget));
            let item = under_cursor.and_then(|row| self.position(row));
            let last = self.rows.len() - 1;
            self.widgets.set_focus(item.unwrap_or(cursor).min(last));
        }
        // Rows must not grow under the finger that has just touched them.
        let is_touched = tick.input.held(Action::CLICK) && !tick.input.released(Action::CLICK);
        if !is_touched || self.row_height == 0.0 {
            self.row_height = style.row_height(tick.input.device());
        }
        let widths = (self.rows.iter()).map(|&row| width(row, self.row_height, tick));
        let mut widest = widths.fold(0.0, f32::max) + 2.0 * style.skin.padding;
        if self.row_height >= style.skin.finger {
            widest += self.row_height; // tall rows look cramped without it
        }
        let width = widest.max(ems * style.widget_font().width("00"));
        area(tick, width, self.rows.len(), self.row_height)
    }

    /// Moves the panel to `area`, and has each widget show what its row is set to.
    pub fn place(&mut self, tick: &Tick, area: Rect) {
        self.area = area;
        let window = tick.style().skin.inside(area);
        self.widgets.stack(window, self.row_height);
        for (widget, row) in self.widgets.widgets_mut().iter_mut().zip(&self.rows) {
            match row.kind {
                Kind::Button => {}
                Kind::Language => tick.language().clone_into(&mut widget.value),
                Kind::Choice(options) => {
                    options[row.chosen(&tick.settings)].clone_into(&mut widget.value)
                }
                _ => widget.set_level(row.level(&tick.settings)),
            }
        }
    }

    fn position(&self, row: Row) -> Option<usize> {
        self.rows.iter().position(|&other| other == row)
    }

    pub fn enable(&mut self, row: Row, is_enabled: bool) {
        if let Some(item) = self.position(row) {
            self.widgets.widgets_mut()[item].is_enabled = is_enabled;
        }
    }

    /// Works the sliders and choices, and returns the button that was picked, if any.
    pub fn update(&mut self, tick: &mut Tick) -> Option<Row> {
        match self.widgets.update(tick)? {
            Signal::Cancelled => return Some(BACK),
            Signal::Slid(item, level) => {
                change(self.rows[item], (level * f32::from(NOTCHES)).round(), tick)
            }
            Signal::Adjusted(item, step) => {
                let row = self.rows[item];
                change(row, row.position(tick).0 as f32 + step as f32, tick);
            }
            Signal::Picked(item) => match self.rows[item] {
                Row::RESET_VOLUMES => tick.settings.reset_volumes(),
                row if row.kind == Kind::Button => return Some(row),
                row => {
                    let (position, count) = row.position(tick);
                    row.set(tick, ((position + 1) % count) as f32);
                }
            },
            _ => {}
        }
        None
    }

    pub fn draw(&self, frame: &Frame) {
        ui::panel(frame, self.area);
        self.widgets.draw(frame);
    }

    /// After [`draw`](Self::draw), adds a value that `update` cannot know.
    pub fn draw_value(&self, frame: &Frame, row: Row, value: &str) {
        if let Some(item) = self.position(row) {
            self.widgets.draw_value(frame, item, frame.translate(value));
        }
    }
}

fn widget((item, row): (usize, &Row)) -> Widget<usize> {
    if row.is_slider() {
        Widget::slider(item, row.label, Rect::default(), 0.0).notches(NOTCHES)
    } else {
        Widget::button(item, row.label, Rect::default())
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

/// The room that a row needs, whatever it is set to.
fn width(row: Row, height: f32, tick: &Tick) -> f32 {
    let (font, skin) = (tick.style().widget_font(), &tick.style().skin);
    let words = |text| font.width(tick.translate(text));
    let value = match row.kind {
        Kind::Button => None,
        Kind::Choice(options) => options.iter().copied().map(words).reduce(f32::max),
        Kind::Language => tick.style().languages().map(words).reduce(f32::max),
        _ => Some(skin.slider_in(height)),
    };
    let margins = 2.0 * (skin.cursor + skin.row_margin());
    margins + words(row.label) + value.map_or(0.0, |width| width + 2.0 * skin.gap)
}
