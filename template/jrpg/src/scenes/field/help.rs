//! Says how to play, with the controls of the device in use.

use macroquad::prelude::*;
use tickquad::ui::{self, Menu};
use tickquad::{Action, Bindings, Device, Frame};

pub fn text(bindings: &Bindings, device: Device) -> String {
    let is_at_desk = matches!(device, Device::Keyboard | Device::Mouse);
    let named_for = if is_at_desk { Device::Keyboard } else { device };
    let name = |action| bindings.prompt(action, named_for).unwrap_or_default();
    let keys = [Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT].map(name);
    let walk = keys.join(" ").replace("Up Left Down Right", "Arrows");
    let (talk, pause) = (name(Action::CONFIRM), name(Action::PAUSE));
    let how = match device {
        Device::Touch => "Tap a place to walk, or a person to talk".into(),
        Device::Pad => format!("Stick: walk   {talk}: talk"),
        _ => format!("Click a place to walk, or a person to talk\n{walk}: walk   {talk}: talk"),
    };
    let button = if device == Device::Mouse {
        " or II"
    } else {
        ""
    };
    format!("{how}\n{pause}{button}: bag and save")
}

pub fn draw(frame: &Frame) {
    let (font, text) = (frame.font, text(frame.settings.bindings(), frame.device));
    let width = font.width(&text) + 2.0 * ui::PADDING;
    let height = Menu::height(font, text.lines().count());
    let panel = Rect::new(4.0, frame.canvas.size().y - height - 4.0, width, height);
    font.draw(&text, ui::panel(frame, panel).point(), frame.style.text);
}
