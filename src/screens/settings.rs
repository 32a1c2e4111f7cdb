use super::layout::draw_heading;
use super::list::{BACK, List};
use super::row::Kind;
use super::{Options, Row, Screen, controls};
use serde::Serialize;
use tickquad::{Frame, Go, Tick};

/// The row that leads here.
pub const SETTINGS: Row = Row::button("Settings");
const MUSIC: Row = Row::new("Music", Kind::Music, 0);
const EFFECTS: Row = Row::new("Effects", Kind::Effects, 0);
const FULLSCREEN: Row = Row::button("Fullscreen");
const CONTROLS: Row = Row::button("Controls");

#[derive(Clone, Debug, Serialize)]
pub struct Settings(List);

pub(super) fn open(tick: &Tick) -> Screen {
    Screen::Settings(Settings(List::new(tick)))
}

impl Settings {
    pub(super) fn lay_out(&mut self, tick: &Tick, own: &[Row]) {
        let rows = [&[MUSIC, EFFECTS], own, &[FULLSCREEN, CONTROLS, BACK]];
        self.0.lay_out(tick, 13.0, &rows);
    }

    pub(super) fn update(&mut self, tick: &mut Tick, options: &mut Options) -> Go<Screen> {
        match self.0.update(tick) {
            Some(FULLSCREEN) => tick.toggle_fullscreen(),
            Some(CONTROLS) => return Go::push(controls::open(tick)),
            Some(BACK) => return Go::pop(),
            own => options.picked = own,
        }
        Go::stay()
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, "Settings", self.0.menu.area());
        self.0.draw(frame);
        if let Some(item) = self.0.position(FULLSCREEN) {
            // From the window and not from what was asked: a browser may refuse.
            let state = if frame.fullscreen { "On" } else { "Off" };
            self.0.menu.draw_value(frame, item, frame.translate(state));
        }
    }
}
