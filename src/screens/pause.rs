use super::layout::{draw_heading, draw_note};
use super::list::List;
use super::row::Row;
use super::settings::SETTINGS;
use macroquad::prelude::{Rect, Vec2, draw_rectangle, vec2};
use tickquad::ui::{self, Style};
use tickquad::{Action, Device, Frame, Settings, Tick};

pub const RESUME: Row = Row::button("Resume");
pub const QUIT: Row = Row::button("Quit to title").asking("Unsaved progress will be lost.");
pub const GO_ON: Row = Row::button("Go on without them");

/// `missing` is a player whose pad has gone, and whom the game waits for.
pub fn lay_out(list: &mut List, tick: &Tick, own: &[Row], missing: Option<u8>) {
    let go_on = (missing.is_some() && tick.input.seats.count() > 1).then_some(GO_ON);
    list.lay_out(
        tick,
        8.0,
        &[&[RESUME], go_on.as_slice(), own, &[SETTINGS, QUIT]],
    );
    list.enable(RESUME, missing.is_none());
}

pub fn draw(list: &List, frame: &Frame, stops_world: bool, missing: Option<u8>) {
    let Some(player) = missing else {
        draw_heading(
            frame,
            if stops_world { "Paused" } else { "Menu" },
            list.area,
        );
        return list.draw(frame);
    };
    let heading = frame.translate("Player {} has no pad");
    draw_heading(
        frame,
        &heading.replace("{}", &player.to_string()),
        list.area,
    );
    list.draw(frame);
    draw_note(
        frame,
        "Plug it in, or press a button on another.",
        list.area,
    );
}

/// Where the button that pauses is. A finger needs none if the on-screen pad has one.
fn button(canvas: Vec2, style: &Style, device: Device, settings: &Settings) -> Option<Rect> {
    let mut side = style.widget_font().line_height() + style.skin.gap;
    if device == Device::Touch {
        if settings.bindings().prompt(Action::PAUSE, device).is_some() {
            return None;
        }
        side = side.max(style.skin.finger);
    }
    let margin = style.skin.gap / 2.0;
    Some(Rect::new(canvas.x - side - margin, margin, side, side))
}

pub fn button_is_clicked(tick: &Tick) -> bool {
    let input = &tick.input;
    input.pressed(Action::CLICK)
        && button(tick.size(), tick.style(), input.device(), &tick.settings)
            .is_some_and(|area| area.contains(input.pointer()))
}

pub fn draw_button(frame: &Frame) {
    let (canvas, device) = (frame.canvas.size(), frame.device);
    let can_point = matches!(device, Device::Mouse | Device::Touch);
    let Some(area) = button(canvas, frame.style, device, frame.settings).filter(|_| can_point)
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
