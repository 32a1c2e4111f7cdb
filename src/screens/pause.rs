use super::{Outcome, Screen, area, draw_heading, settings, title};
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Frame, Go, Tick};

const ITEMS: [&str; 3] = ["Resume", "Settings", "Quit to title"];

#[derive(Clone, Debug, Serialize)]
pub struct Pause(Menu);

pub(super) fn open(tick: &Tick) -> Screen {
    Screen::Pause(Pause(Menu::new(area(tick, 8.0, ITEMS.len()), ITEMS.len())))
}

impl Pause {
    pub(super) fn update(&mut self, tick: &mut Tick, outcome: &mut Outcome) -> Go<Screen> {
        match self.0.update(tick) {
            Some(Choice::Picked(0) | Choice::Cancelled) => Go::pop(),
            Some(Choice::Picked(1)) => Go::push(settings::open(tick)),
            Some(Choice::Picked(2)) => {
                *outcome = Outcome::LeftGame;
                Go::reset(title::open(tick, false))
            }
            _ => Go::stay(),
        }
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, "Paused", self.0.area());
        self.0.draw(frame, ITEMS);
    }
}
