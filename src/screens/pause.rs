use super::layout::{draw_heading, draw_note};
use super::list::{BACK, List};
use super::settings::{self, SETTINGS};
use super::{Options, Outcome, Row, Screen, title};
use macroquad::prelude::{Rect, Vec2, draw_rectangle, vec2};
use serde::Serialize;
use tickquad::{Action, Device, Font, Frame, Go, Tick, ui};

const RESUME: Row = Row::button("Resume");
const QUIT: Row = Row::button("Quit to title");

#[derive(Clone, Debug, Serialize)]
pub struct Pause(List);

/// The question before quitting to the title.
#[derive(Clone, Debug, Serialize)]
pub struct Quit(List);

pub(super) fn open(tick: &Tick) -> Screen {
    Screen::Pause(Pause(List::new(tick)))
}

impl Pause {
    pub(super) fn lay_out(&mut self, tick: &Tick, own: &[Row]) {
        let rows = [&[RESUME], own, &[SETTINGS, QUIT]];
        self.0.lay_out(tick, 8.0, &rows);
    }

    pub(super) fn update(
        &mut self,
        tick: &mut Tick,
        options: &mut Options,
        outcome: &mut Outcome,
    ) -> Go<Screen> {
        match self.0.update(tick) {
            Some(RESUME | BACK) => return Go::pop(),
            Some(SETTINGS) => return Go::push(settings::open(tick)),
            Some(QUIT) if options.asks_before_quitting => {
                return Go::push(Screen::Quit(Quit(List::new(tick))));
            }
            Some(QUIT) => return leave(tick, outcome),
            own => options.picked = own,
        }
        Go::stay()
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, "Paused", self.0.menu.area());
        self.0.draw(frame);
    }
}

impl Quit {
    pub(super) fn lay_out(&mut self, tick: &Tick) {
        self.0.lay_out(tick, 8.0, &[&[BACK, QUIT]]);
    }

    pub(super) fn update(&mut self, tick: &mut Tick, outcome: &mut Outcome) -> Go<Screen> {
        match self.0.update(tick) {
            Some(QUIT) => leave(tick, outcome),
            Some(_) => Go::pop(),
            None => Go::stay(),
        }
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, "Really quit?", self.0.menu.area());
        self.0.draw(frame);
        draw_note(frame, "Unsaved progress will be lost.", self.0.menu.area());
    }
}

fn leave(tick: &Tick, outcome: &mut Outcome) -> Go<Screen> {
    *outcome = Outcome::LeftGame;
    Go::reset(title::open(tick, false))
}

// The button that pauses is for the mouse: fingers have one on the on-screen pad.

fn button(canvas: Vec2, font: &Font) -> Rect {
    let side = font.line_height() + 4.0;
    Rect::new(canvas.x - side - 2.0, 2.0, side, side)
}

pub fn button_is_clicked(tick: &Tick) -> bool {
    tick.input.pressed(Action::CLICK)
        && tick.input.device() != Device::Touch
        && button(tick.size(), tick.font()).contains(tick.input.pointer())
}

pub fn draw_button(frame: &Frame) {
    if frame.device != Device::Mouse {
        return;
    }
    let area = button(frame.canvas.size(), frame.font);
    ui::panel(frame, area);
    let bar = (vec2(0.125, 0.375) * area.w).round();
    for left in [-1.5 * bar.x, 0.5 * bar.x] {
        let corner = area.center() + vec2(left, -bar.y / 2.0);
        draw_rectangle(corner.x, corner.y, bar.x, bar.y, frame.style.text);
    }
}
