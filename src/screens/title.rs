use super::list::List;
use super::row::Row;
use super::settings::SETTINGS;
use macroquad::prelude::{BLACK, Vec2, vec2};
use tickquad::ui::Menu;
use tickquad::{Frame, Tick};

pub const CONTINUE: Row = Row::button("Continue");
pub const NEW_GAME: Row = Row::button("New game");
pub const CREDITS: Row = Row::button("Credits");
pub const QUIT: Row = Row::button("Quit");
/// How far down the canvas the game's name is.
const NAME_AT: f32 = 0.15;

pub fn lay_out(list: &mut List, tick: &Tick, can_continue: bool, own: &[Row]) {
    let first = can_continue.then_some(CONTINUE);
    let last = tick.can_quit().then_some(QUIT);
    let (first, last) = (first.as_slice(), last.as_slice());
    let rows = [first, &[NEW_GAME], own, &[SETTINGS, CREDITS], last];
    let mut area = list.fit(tick, 7.0, &rows);

    let (height, row_height) = (tick.size().y, Menu::row_height(tick));
    let name_ends = height * NAME_AT + 1.7 * tick.font().line_height();
    // A long list scrolls, rather than cover the name.
    while area.h > height - name_ends && area.h > 3.0 * row_height {
        area.h -= row_height;
    }
    area.y = area.y.max(name_ends.ceil()).min(height - area.h);
    area.y = area.y.max((height * 0.92 - area.h).floor());
    list.menu.resize(area, row_height);
}

pub fn draw(list: &List, frame: &Frame) {
    let (canvas, name) = (frame.canvas.size(), frame.translate(frame.title));
    let large = frame.font.with_size(frame.font.size() * 2.0);
    let font = if large.width(name) < canvas.x {
        &large
    } else {
        frame.font
    };
    let mut top = vec2(canvas.x / 2.0, canvas.y * NAME_AT).floor();
    for line in font.wrap(name, canvas.x) {
        font.draw_centered(line, top + Vec2::ONE, BLACK);
        font.draw_centered(line, top, frame.style.highlight);
        top.y += font.line_height();
    }
    list.draw(frame);
}
