use super::layout::centered;
use super::list::List;
use super::row::Row;
use super::settings::SETTINGS;
use macroquad::prelude::{BLACK, Rect, vec2};
use tickquad::{Frame, Tick};

pub const CONTINUE: Row = Row::button("Continue");
pub const NEW_GAME: Row = Row::button("New game");
pub const CREDITS: Row = Row::button("Credits");
pub const QUIT: Row = Row::button("Quit");
/// How far down the canvas the game's name is.
const NAME_AT: f32 = 0.15;

/// `room` is the part of the canvas that the game has chosen for the rows.
pub fn lay_out(list: &mut List, tick: &Tick, can_continue: bool, own: &[Row], room: Option<Rect>) {
    let first = can_continue.then_some(CONTINUE);
    let last = tick.can_quit().then_some(QUIT);
    let (first, last) = (first.as_slice(), last.as_slice());
    let rows = [first, &[NEW_GAME], own, &[SETTINGS, CREDITS], last];
    let mut area = list.fit(tick, 7.0, &rows);
    let (height, row_height) = (tick.size().y, list.row_height);
    if let Some(room) = room {
        let count = rows.iter().map(|group| group.len()).sum();
        return list.place(tick, centered(tick, room, count, row_height));
    }

    let name_ends = height * NAME_AT + 1.7 * tick.style().widget_font().line_height();
    // A long list scrolls, rather than cover the name.
    while area.h > height - name_ends && area.h > 3.0 * row_height {
        area.h -= row_height;
    }
    area.y = area.y.max(name_ends.ceil()).min(height - area.h);
    area.y = area.y.max((height * 0.92 - area.h).floor());
    list.place(tick, area);
}

pub fn draw_name(frame: &Frame) {
    let (canvas, name) = (frame.canvas.size(), frame.translate(frame.title));
    let mut font = frame.style.widget_font();
    let large = font.with_size(font.size() * 2.0);
    if large.width(name) < canvas.x {
        font = large;
    }
    let mut top = vec2(canvas.x / 2.0, canvas.y * NAME_AT).floor();
    for line in font.wrap(name, canvas.x) {
        font.draw_centered(line, top + frame.style.skin.line, BLACK);
        font.draw_centered(line, top, frame.style.highlight);
        top.y += font.line_height();
    }
}
