//! Controls as a player knows them. Settings store `Control`'s `Display`, which cannot change.

use super::action::Action;
use super::bindings::Bindings;
use super::control::{Button, Control, Device};
use super::controller::{Controller, Scheme};
use super::seats::Seats;
use macroquad::input::{KeyCode, MouseButton};

impl Control {
    /// Its name for a player: "Left Shift", "7", "Right click", "LB". Keys are named as on a US
    /// keyboard, and buttons as on an Xbox pad.
    pub fn name(self) -> String {
        match self {
            Self::Key(key) => key_name(key),
            Self::Mouse(MouseButton::Left) => "Click".into(),
            Self::Mouse(button) => format!("{button:?} click"),
            Self::Pad(button) => button_name(button).into(),
        }
    }
}

impl Bindings {
    /// The [name](Control::name) of the first control that does `action` on `device`, to go
    /// after "Press". The keyboard and the mouse stand in for each other.
    pub fn prompt(&self, action: Action, device: Device) -> Option<String> {
        self.prompt_among(&Seats::default(), action, device)
    }

    /// The same for the seat of `action`'s player. `device` is what anyone used last.
    #[doc(hidden)]
    pub fn prompt_among(&self, seats: &Seats, action: Action, device: Device) -> Option<String> {
        if !self.has_seats() {
            return self.first_control(action, device);
        }
        let (player, action) = (action.player.max(1), action.player(1));
        let controller = seats.controller(player);
        let device = match controller.and_then(Controller::device) {
            Some(own) if seats.lone_player().is_none() => own,
            _ => device,
        };
        let schemes: &[Scheme] = match (device, controller) {
            (Device::Touch, _) => return self.first_control(action, device),
            (Device::Pad, _) => &[Scheme::Pad(player)],
            (Device::Keyboard, Some(Controller::RightKeys)) => &[Scheme::RightKeys],
            _ => &[Scheme::LeftKeys, Scheme::RightKeys],
        };
        (schemes.iter()).find_map(|&scheme| self.of(scheme).first_control(action, device))
    }

    fn first_control(&self, action: Action, device: Device) -> Option<String> {
        let controls = self.controls(action).iter().copied();
        let key = controls.clone().find(|c| matches!(c, Control::Key(_)));
        let click = controls.clone().find(|c| matches!(c, Control::Mouse(_)));
        match device {
            Device::Keyboard => key.or(click).map(Control::name),
            Device::Mouse => click.or(key).map(Control::name),
            Device::Pad => controls.clone().find(|c| c.is_pad()).map(Control::name),
            Device::Touch => match self.touch_button(action) {
                Some(button) => Some(button.touch_label().into()),
                None => self.is_tapped(action).then(|| "Tap".into()),
            },
        }
    }
}

impl Button {
    /// What its twin on the on-screen pad says.
    #[doc(hidden)]
    pub fn touch_label(self) -> &'static str {
        match self {
            Self::Start => "II",
            Self::Select => "Sel",
            Self::Up | Self::StickUp => "Up",
            Self::Down | Self::StickDown => "Down",
            Self::Left | Self::StickLeft => "Left",
            Self::Right | Self::StickRight => "Right",
            _ => button_name(self),
        }
    }
}

fn key_name(key: KeyCode) -> String {
    use KeyCode::*;
    let name = match key {
        Apostrophe => "'",
        Comma => ",",
        Minus => "-",
        Period => ".",
        Slash => "/",
        Semicolon => ";",
        Equal => "=",
        LeftBracket => "[",
        Backslash => "\\",
        RightBracket => "]",
        GraveAccent => "`",
        World1 | World2 => "<",
        Escape => "Esc",
        LeftControl => "Left Ctrl",
        RightControl => "Right Ctrl",
        LeftSuper => "Left Win/Cmd",
        RightSuper => "Right Win/Cmd",
        KpDecimal => "Num .",
        KpDivide => "Num /",
        KpMultiply => "Num *",
        KpSubtract => "Num -",
        KpAdd => "Num +",
        KpEqual => "Num =",
        _ => {
            let name = format!("{key:?}").replace("Key", "").replace("Kp", "Num");
            return spaced(&name);
        }
    };
    name.into()
}

/// "PageUp" as "Page Up", and "Num7" as "Num 7".
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if !letter.is_lowercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

fn button_name(button: Button) -> &'static str {
    use Button::*;
    match button {
        South => "A",
        East => "B",
        West => "X",
        North => "Y",
        LeftBumper => "LB",
        RightBumper => "RB",
        LeftTrigger => "LT",
        RightTrigger => "RT",
        Select => "Select",
        Start => "Start",
        LeftStick => "L3",
        RightStick => "R3",
        Up => "D-pad up",
        Down => "D-pad down",
        Left => "D-pad left",
        Right => "D-pad right",
        Home => "Home",
        StickLeft => "Stick left",
        StickRight => "Stick right",
        StickUp => "Stick up",
        StickDown => "Stick down",
        RightStickLeft => "R-stick left",
        RightStickRight => "R-stick right",
        RightStickUp => "R-stick up",
        RightStickDown => "R-stick down",
    }
}
