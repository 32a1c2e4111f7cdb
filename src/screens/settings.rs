use super::layout::draw_heading;
use super::list::{BACK, List};
use super::row::{Kind, Row};
use tickquad::{Frame, Tick};

/// The row that leads here.
pub const SETTINGS: Row = Row::button("Settings");
pub const FULLSCREEN: Row = Row::button("Fullscreen");
pub const CONTROLS: Row = Row::button("Controls");
const MUSIC: Row = Row::new("Music", Kind::Music, 0);
const EFFECTS: Row = Row::new("Effects", Kind::Effects, 0);

pub fn lay_out(list: &mut List, tick: &Tick, own: &[Row]) {
    let rows = [&[MUSIC, EFFECTS], own, &[FULLSCREEN, CONTROLS, BACK]];
    list.lay_out(tick, 13.0, &rows);
}

pub fn draw(list: &List, frame: &Frame) {
    draw_heading(frame, "Settings", list.area);
    list.draw(frame);
    // From the window and not from what was asked: a browser may refuse.
    let state = if frame.fullscreen { "On" } else { "Off" };
    list.draw_value(frame, FULLSCREEN, state);
}
