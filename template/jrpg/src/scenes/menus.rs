//! What this game's menus have in common.

use macroquad::math::{Rect, Vec2};
use tickquad::ui::{self, Choice, Menu};
use tickquad::{Action, Tick};

/// Whether this tick's press is the second half of a double press or a double click.
pub fn is_doubled(tick: &Tick) -> bool {
    tick.input.doubled(Action::CONFIRM) || tick.input.doubled(Action::CLICK)
}

/// Updates a menu whose entries spend something, so that a double press does not pick one.
pub fn update_carefully(menu: &mut Menu, tick: &mut Tick) -> Option<Choice> {
    if is_doubled(tick) {
        return None;
    }
    menu.update(tick)
}

/// Stands `menu` in the bottom of `room`, with `rows` rows that suit the device in use, or as many
/// as fit. Call it in every tick, since the player may change device.
pub fn place(menu: &mut Menu, rows: usize, room: Rect, tick: &Tick) {
    let row_height = Menu::row_height(tick);
    let fitting = (ui::inside(room).h / row_height).floor();
    let height = fitting.min(rows as f32) * row_height + 2.0 * ui::PADDING;
    let area = Rect::new(room.x, room.bottom() - height, room.w, height);
    menu.resize(area, row_height);
}

/// The room above the right end of `below`, for a menu that is `width` wide.
pub fn room_above(below: Rect, width: f32) -> Rect {
    let size = Vec2::new(width.min(below.w), below.y);
    Rect::new(below.right() - size.x, 0.0, size.x, size.y)
}
