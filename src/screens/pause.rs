use super::layout::draw_heading;
use super::list::List;
use super::row::Row;
use super::settings::SETTINGS;
use macroquad::prelude::{Rect, Vec2, draw_rectangle, vec2};
use tickquad::{Action, Device, Font, Frame, Settings, Tick, ui};

pub const RESUME: Row = Row::button("Resume");
pub const QUIT: Row = Row::button("Quit to title").asking("Unsaved progress will be lost.");

/// The pause button's side for a finger, as a share of the canvas's longer side.
const FINGER: f32 = 0.075;

pub fn lay_out(list: &mut List, tick: &Tick, own: &[Row]) {
    list.lay_out(tick, 8.0, &[&[RESUME], own, &[SETTINGS, QUIT]]);
}

pub fn draw(list: &List, frame: &Frame) {
    draw_heading(frame, "Paused", list.menu.area());
    list.draw(frame);
}

/// Where the button that pauses is. A finger needs none if the on-screen pad has one.
fn button(canvas: Vec2, font: &Font, device: Device, settings: &Settings) -> Option<Rect> {
    let mut side = font.line_height() + 4.0;
    if device == Device::Touch {
        if settings.bindings().prompt(Action::PAUSE, device).is_some() {
            return None;
        }
        side = side.max((canvas.max_element() * FINGER).round());
    }
    Some(Rect::new(canvas.x - side - 2.0, 2.0, side, side))
}

pub fn button_is_clicked(tick: &Tick) -> bool {
    let input = &tick.input;
    input.pressed(Action::CLICK)
        && button(tick.size(), tick.font(), input.device(), &tick.settings)
            .is_some_and(|area| area.contains(input.pointer()))
}

pub fn draw_button(frame: &Frame) {
    let (canvas, device) = (frame.canvas.size(), frame.device);
    let can_point = matches!(device, Device::Mouse | Device::Touch);
    let Some(area) = button(canvas, frame.font, device, frame.settings).filter(|_| can_point)
    else {
        return;
    };
    ui::panel(frame, area);
    let bar = (vec2(0.125, 0.375) * area.w).round();
    for left in [-1.5 * bar.x, 0.5 * bar.x] {
        let corner = area.center() + vec2(left, -bar.y / 2.0);
        draw_rectangle(corner.x, corner.y, bar.x, bar.y, frame.style.text);
    }
}
