//! What this game's menus have in common. Above all, a press or a click that was meant for what
//! came before must not spend anything.

use super::text_box::TextBox;
use macroquad::math::Rect;
use tickquad::ui::{self, Choice, Menu};
use tickquad::{Action, Device, Frame, Tick};

/// How far a new list of answers keeps from the pointer.
const CLEARANCE: f32 = 16.0;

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

/// The same for a menu of items. A finger cannot hover, so its first tap on an item only moves the
/// cursor there, which shows the description. The row after the `items` closes the menu at once.
pub fn browse(menu: &mut Menu, items: usize, tick: &mut Tick) -> Option<Choice> {
    let (before, is_finger) = (menu.cursor(), tick.input.device() == Device::Touch);
    match update_carefully(menu, tick)? {
        Choice::Picked(index) if index >= items => Some(Choice::Cancelled),
        Choice::Picked(index) if is_finger && index != before => None,
        choice => Some(choice),
    }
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

/// A menu of `len` answers above the text box, for labels that are up to `width` wide.
///
/// Whoever is skipping the text will press once too often. So the cursor starts on the answer that
/// is `harmless`, and the menu never opens under the pointer.
pub fn answers(len: usize, harmless: usize, width: f32, tick: &Tick) -> Menu {
    let below = TextBox::area(tick.size(), tick.font());
    // The last part leaves room for the buttons that scroll a finger's rows.
    let width = below.w.min(width + 10.0 + Menu::row_height(tick) * 1.5);
    let mut room = Rect::new(below.right() - width, 0.0, width, below.y);
    let pointer = tick.input.pointer();
    let is_pointing = matches!(tick.input.device(), Device::Mouse | Device::Touch);
    if is_pointing && pointer.x > room.x - CLEARANCE && pointer.y < room.bottom() + CLEARANCE {
        room.x = (pointer.x.min(below.right()) - CLEARANCE - width).max(below.x);
    }
    let mut menu = Menu::new(room, len);
    menu.set_cursor(harmless);
    place_answers(&mut menu, len, tick);
    menu
}

/// [`place`] for a menu from [`answers`], which stays where it opened.
pub fn place_answers(menu: &mut Menu, len: usize, tick: &Tick) {
    let area = menu.area();
    let room = Rect::new(area.x, 0.0, area.w, area.bottom());
    place(menu, len, room, tick);
}

/// Shows the hero's gold in a corner, beside a menu that has prices.
pub fn draw_purse(frame: &Frame, gold: u32) {
    let (font, text) = (frame.font, format!("{gold} gold"));
    let width = font.width(&text) + 2.0 * ui::PADDING;
    let inside = ui::panel(frame, Rect::new(4.0, 4.0, width, Menu::height(font, 1)));
    font.draw(&text, inside.point(), frame.style.text);
}
